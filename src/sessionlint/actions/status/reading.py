"""What a workspace's files say, read where its pack's `briefing` points."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain, zip_longest

from sessionlint import globs
from sessionlint.actions.status.ages import Ages
from sessionlint.actions.status.model import Progress, Quote
from sessionlint.actions.status.passages import Passages, Statement, unmarked
from sessionlint.config.packs import SHARED, Data
from sessionlint.document.document import Document
from sessionlint.engine import finished
from sessionlint.engine.masking import Masker
from sessionlint.engine.runner import Runner
from sessionlint.engine.workspaces import Workspace
from sessionlint.items import definitions
from sessionlint.items.item import Item
from sessionlint.items.select import Selector
from sessionlint.logs import order, shape
from sessionlint.snapshot.base import Snapshot

_FILES_TRIED = 10
_LEFT_BEHIND = 100  # Commits by which a file may lag the workspace's newest one, and still speak for it.
_NOT_BEGUN = 2  # Commits for which a plan may stand without a tick.
_FEWEST_WORDS = 3


class Reader:
    def __init__(self, runner: Runner, workspace: Workspace, ages: Ages, masker: Masker) -> None:
        self.runner, self.workspace, self.ages, self.masker = runner, workspace, ages, masker
        self.subject, self.words = runner.comparison.subject, runner.policy.vocabulary["briefing"]
        self._defaults = runner.policy.packs[SHARED].settings
        self._own = workspace.pack.settings.get("briefing", {})
        self._passages: dict[Document, Passages] = {}

    def sources(self, part: str) -> list[Data]:
        """Each with the item types that it may name."""
        settings = self.workspace.pack.settings if part in self._own else self._defaults
        return [source | {"types": settings.get("items", {})} for source in settings["briefing"][part]]

    @cached_property
    def unfinished(self) -> list[str]:
        """Newest first."""
        paths = self.ages.newest_first(self.workspace.files(self.subject))
        return [path for path in paths if not finished.is_finished_in(self.runner, self.workspace, path)]

    @cached_property
    def pieces(self) -> dict[str, list[str]]:
        """The unfinished pieces of work with their files, newest first. One is finished when its task lists are."""
        lists = set(self.workspace.files(self.subject, ["role:tasks"]))
        is_open = {self._piece_of(path) for path in lists.intersection(self.unfinished)}
        closed = {*map(self._piece_of, lists)} - is_open
        pieces: dict[str, list[str]] = {}
        for path in self.unfinished:
            if (piece := self._piece_of(path)) and piece not in closed:
                pieces.setdefault(piece, []).append(path)
        return pieces

    def _piece_of(self, path: str) -> str:
        inner = globs.relative(path, self.workspace.root)
        places = globs.select(self._own.get("work", ()), sorted(globs.ancestors([inner]) - {""}))
        return globs.join(self.workspace.root, places[0]) if places else ""

    @cached_property
    def current(self) -> list[str]:
        """The files that speak for the workspace, newest first."""
        paths = next(iter(self.pieces.values()), []) if "work" in self._own else self.unfinished
        if not paths or not self.workspace.pack.is_fallback:
            return paths
        # Nothing ties these files together, and most were written for work that ended long ago.
        newest = min(self.ages.of(path).commits or 0 for path in paths)
        return [path for path in paths if (self.ages.of(path).commits or 0) <= newest + _LEFT_BEHIND]

    def _newest(self, patterns: list[str]) -> list[str]:
        chosen = set(self.workspace.files(self.subject, patterns))
        return [path for path in self.current if path in chosen]

    def says_finished(self) -> bool:
        pattern = self.runner.policy.vocabulary["snapshots"]["finished"]
        return any(re.search(pattern, self.runner.open(path).head) for path in self._newest(["role:snapshot"])[:1])

    def quotes(self, part: str) -> list[Quote]:
        """Blockers and questions are gathered from all sources. Of the others, the first that says something counts."""
        found: dict[str, Quote] = {}
        for source in self.sources(part):
            quotes = self._of_text(source, part) if "files" in source else self._of_items(source)
            found = found | {quote.text: quote for quote in quotes if quote.text not in found}
            if found and part in ("state", "next"):
                break
        return [*found.values()]

    def opening(self) -> list[Quote]:
        """How the newest snapshot begins, for one with none of the usual headings."""
        for path in self._newest(["role:snapshot"])[:1] if "state" not in self._own else ():
            document = self.runner.open(path)
            passages = self.passages(document)
            for one in passages.statements(range(document.front_matter_lines + 1, len(document.lines) + 1)):
                is_preface = re.search(self.words["preface"], one.text)
                if len(one.text.split()) >= _FEWEST_WORDS and self.is_said(one.text) and not is_preface:
                    return [self.quote(one.text, path, one.line)]
        return []

    def quote(self, text: str, path: str, line: int) -> Quote:
        return Quote(text, path, line, self.ages.of(path).commits)

    def is_said(self, text: str) -> bool:
        return not re.search(self.words["nothing"], text)

    def passages(self, document: Document) -> Passages:
        if document not in self._passages:
            self._passages[document] = Passages(document, self.masker.text)
        return self._passages[document]

    def _of_text(self, source: Data, part: str) -> Iterator[Quote]:
        """Where several writers speak, each one's first statement comes before anyone's second."""
        names, writers = source.get("under", self.words[part]), []
        for path in self._files_of(source):
            document = self.runner.open(path)
            each = self.passages(document).under_each(names) if source.get("all_headings") else []
            for statements in each or [self._statements(document, names, part)]:
                writers.append([self.quote(one.text, path, one.line) for one in self._in_force(statements, part)])
        return filter(None, chain.from_iterable(zip_longest(*writers)))

    def _files_of(self, source: Data) -> list[str]:
        paths = self._newest(source["files"])
        if "of" not in source:
            return paths[:1]
        folders = {globs.join(self.workspace.root, quote.text) for quote in self._of_items(source)}
        return [path for path in paths if globs.parent(path) in folders]

    def _in_force(self, statements: list[Statement], part: str) -> list[Statement]:
        if part != "state":
            statements = [one for one in statements if not one.is_done and not re.search(self.words["over"], one.text)]
        # What follows a first "None" explains it.
        if not statements or re.search(self.words["none"], statements[0].text):
            return []
        return [one for one in statements if self.is_said(one.text)]

    def _statements(self, document: Document, names: list[str], part: str) -> list[Statement]:
        """Of a log, only what lies outside its entries or in the newest."""
        passages, role = self.passages(document), self.workspace.role_of(document.path)
        entries = entries_of(self.runner, document) if role == "log" else []
        dated = {line.number for entry in entries for line in entry.lines}
        any_label = role in ("snapshot", "log") and part != "state"
        found = passages.under(names, lambda line: line not in dated, any_label=any_label)
        if part == "state" and found and len(found) == 1 and len(found[0].text.split()) < 3:
            # A bare "Complete" says nothing without its subject.
            line = unmarked(self.masker.text(document.line(found[0].line))).lstrip("#-> ")
            is_figure = not re.search(r"[^\W\d_]", found[0].text)
            heading = passages.heading_above(found[0].line)
            subject = "" if heading.lower() == part else heading  # The row has that label already.
            words = [line] if is_figure else filter(None, [subject, found[0].text])
            return [found[0]._replace(text=": ".join(words))] if self.is_said(found[0].text) else []
        if found or not entries:
            return found or []
        if part == "state":
            return [title_of(entries[-1], document, self.masker)]
        newest = {line.number for line in entries[-1].lines}
        return passages.under(names, newest.__contains__, any_label=True) or []

    def selector(self, source: Data, snapshot: Snapshot, paths: Collection[str] | None) -> Selector:
        def files(snapshot: Snapshot, patterns: list[str]) -> list[str]:
            return [path for path in self.workspace.files(snapshot, patterns) if paths is None or path in paths]

        context = self.runner.context(self.workspace, self.runner.policy.rule("core/unreadable"))
        return Selector(source["types"], context, snapshot, files)

    def _list_of(self, source: Data) -> Selector | None:
        """Over the newest file that has such items, unless they are spread over all."""
        if source.get("all_files"):
            return self.selector(source, self.subject, None)
        paths = self._newest(definitions.globs_of(source["types"], source["of"]))[:_FILES_TRIED]
        selectors = (self.selector(source, self.subject, [path]) for path in paths)
        selector = next((selector for selector in selectors if selector.select([source["of"]])), None)
        return None if selector and self._is_never_ticked(selector.select([source["of"]])) else selector

    def _is_never_ticked(self, items: list[Item]) -> bool:
        """Many plans have boxes that nobody ticks as the work is done, so their first is no next step."""
        path = items[0].path
        is_list = "work" in self._own or self.workspace.role_of(path) == "tasks"
        is_old = (self.ages.of(path).commits or 0) > _NOT_BEGUN
        return is_old and not is_list and all(item.text("checked") == "false" for item in items)

    def _of_items(self, source: Data) -> Iterator[Quote]:
        selector = self._list_of(source)
        items = selector.select([source["of"]], source.get("where")) if selector else []
        return (quote for item in items if self.is_said((quote := self.quote_of(item, source)).text))

    def quote_of(self, item: Item, source: Data) -> Quote:
        text = " ".join(filter(None, map(item.text, source.get("quote", ["name"]))))
        return self.quote(unmarked(self.masker.text(text)), item.path, item.document.position(item.at)[0])

    def progress(self) -> Progress | None:
        for source in self.sources("progress"):
            selector = self._list_of(source)
            if selector and (items := selector.select([source["of"]], source.get("where"))):
                done = sum(selector.tester.meets(item, source["done"]) for item in items)
                is_one_file = len({item.path for item in items}) == 1
                return Progress(done, len(items), items[0].path if is_one_file else self.workspace.root or ".")
        return None


def entries_of(runner: Runner, document: Document, *, records: bool = False) -> list[shape.Entry]:
    """Oldest first."""
    if document.problem or shape.is_json_lines(document):
        return []
    entries = shape.entries(document, runner.policy.vocabulary["logs"], records=records)
    stamps = [*filter(None, (order.stamp(" ".join(entry.texts[: entry.head])) for entry in entries))]
    grows_at_end = (rule := runner.log_rule(document.path)) and order.grows(rule.options) == "end"
    return entries[::-1] if order.trend(stamps) < 0 and not grows_at_end else entries


def title_of(entry: shape.Entry, document: Document, masker: Masker) -> Statement:
    """With its first line of text, if the title is little more than a date."""
    texts = [unmarked(masker.text(document.line(line.number))).strip("#=-*|> ") for line in entry.lines[:6]]
    title, *rest = [text for text in texts if text] or [""]
    is_bare = len(re.findall(r"[^\W\d_]{3,}", title)) < 2
    return Statement(entry.lines[0].number, ": ".join([title.rstrip(":"), *(rest[:1] if is_bare else ())]))
