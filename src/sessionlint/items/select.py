"""The items of one workspace in one snapshot. What a file holds is cached with its content."""

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice

from sessionlint import globs
from sessionlint.detectors import tokens
from sessionlint.detectors.searching import MASK
from sessionlint.document import data, data_syntax
from sessionlint.document.document import Document
from sessionlint.items import definitions, in_text, jsonpath, sources
from sessionlint.items.conditions import Condition, Tester
from sessionlint.items.fields import Reader
from sessionlint.items.item import Fields, Item, Row, as_list
from sessionlint.items.sources import Candidate, Source, given
from sessionlint.model.context import Context, resolve
from sessionlint.model.issue import Options, syntax_issue
from sessionlint.patterns import Pattern
from sessionlint.snapshot.base import Snapshot

MAX_ITEMS = 200_000  # Of one type in one file.

Files = Callable[[Snapshot, list[str]], list[str]]
Found = tuple[Candidate, int]  # With the position of its parent among those in the file, or -1.


class Selector:
    def __init__(
        self, types: Options, context: Context, snapshot: Snapshot | None = None, files: Files | None = None
    ) -> None:
        self.types, self.context, self.snapshot = types, context, snapshot or context.subject
        self._files = files or context.engine.files_in
        self.tester = Tester(self._exists)
        self.unread: set[str] = set()  # Files whose items are not known.
        self._items: dict[str, list[Item]] = {}
        self._holders: dict[str, dict[str, list[Item]]] = {}
        self._around: dict[Item, Item | None] = {}  # The item of its own type that each lies in.

    def select(self, names: Iterable[str], where: Condition | None = None) -> list[Item]:
        return [item for name in names for item in self._of(name) if self.tester.meets(item, where)]

    def _of(self, name: str) -> list[Item]:
        if name not in self._items:
            definition = self.types[name]
            found = self._folders(name) if definition["from"] == "folder" else self._in_files(name)
            self._items[name] = [item for item in found if self.tester.meets(item, definition.get("where"))]
        return self._items[name]

    def paths(self, name: str) -> list[str]:
        return self._files(self.snapshot, definitions.globs_of(self.types, name))

    def _folders(self, name: str) -> Iterator[Item]:
        """Those that hold a file of the workspace."""
        definition, places = self.types[name], definitions.places_of(self.types, name)
        first_files: dict[str, str] = {}
        for path in sorted(self.paths(name), key=lambda path: (path.count("/"), path)):
            first_files |= {folder: path for folder in globs.ancestors([path]) if folder not in first_files}
        for folder, first in sorted(first_files.items()):
            parent = self.holder([definition["in"]], globs.parent(folder) + "/", 0) if "in" in definition else None
            if folder and self.context.engine.selects(places, folder) and (parent or "in" not in definition):
                named = (globs.join(folder, file) for file in definition.get("at", ()))
                document = self.context.document(next(filter(self.snapshot.is_file, named), first), self.snapshot)
                whole = Candidate(0, 0, 0, {"name": given(globs.basename(folder), 0)})
                source = Source(self.context.store.of_bytes(document.path, b""))
                for row, _ in self._rows(
                    name, source, folder, [parent] if parent else [], [(whole, 0 if parent else -1)]
                ):
                    yield Item(name, document, self.context.shown(folder), row, parent, folder)

    def _in_files(self, name: str) -> Iterator[Item]:
        outer = self.types[name].get("in")
        for path in self.paths(name):
            if outer and self.types[outer]["from"] == "folder":
                parents = [*filter(None, [self.holder([outer], path, 0)])]
            else:
                parents = self._by_place(outer).get(path, []) if outer else []
            if parents or not outer:
                yield from self._in_file(name, self.context.document(path, self.snapshot), parents)

    def _in_file(self, name: str, document: Document, parents: list[Item]) -> Iterator[Item]:
        path, shown = document.path, self.context.shown(document.path)

        def compute() -> tuple[list[tuple[Row, int]], int, str, int]:
            """Or else why there are none, with the line and column of a mistake."""
            try:
                source = self._source(document)
                rows = self._rows(name, source, path, parents, self._candidates(name, source, parents))
                if "\\" in document.text:
                    _mask_unescaped_tokens([row[4] for row, _ in rows])
                return rows, 0, "", 0
            except data.Unparsable as error:
                return [], *error.mistake
            except data_syntax.OverLimit as error:
                return [], 0, str(error), 0

        if document.problem and not (document.has_text and data_syntax.format_of(path)):
            rows, line, cause, column = list[tuple[Row, int]](), 0, document.problem[1], 0
        elif any(tokens.find(path)):  # Its name may become a field, and must not be stored.
            rows, line, cause, column = compute()
        else:
            # `where` may have dropped some parents for what lies outside the file.
            key = f"items {definitions.chain(self.types, name)} {shown} {hash(tuple(item.start for item in parents))}"
            rows, line, cause, column = document.cached(key, compute)
        if cause:
            self._give_up(path, line, cause, column)
        return (Item(name, document, shown, row, parents[parent] if parent >= 0 else None) for row, parent in rows)

    def _source(self, document: Document) -> Source:
        """The last few are kept, since each type and each rule asks for the same files."""
        recent: dict[Document, Source] = self.context.comparison.shared.setdefault("item sources", {})
        if document not in recent and len(recent) >= 3:
            del recent[next(iter(recent))]
        return recent.setdefault(document, Source(document))

    def _give_up(self, path: str, line: int, cause: str, column: int) -> None:
        self.unread.add(path)
        context = self.context
        if self.snapshot is not context.subject:
            return
        context.engine.skip(path, "the file does not parse" if line else cause)
        if line and not context.only_history:
            context.engine.unparsable(syntax_issue(path, data_syntax.format_of(path) or "YAML", line, cause, column))

    def _candidates(self, name: str, source: Source, parents: list[Item]) -> list[Found]:
        definition, text = self.types[name], source.document.text
        outer = self.types[definition["in"]]["from"] if "in" in definition else None
        if definition["from"] == "data":
            if outer != "data":
                return [(found, 0 if outer else -1) for found in _nodes(definition, source.tree)]
            nodes = {(node.start, node.end): node for node in self._all_nodes(definition["in"], source)}
            roots = enumerate(nodes[parent.start, parent.end] for parent in parents)
            return _at_most((found, position) for position, root in roots for found in _nodes(definition, root))
        candidates: Iterable[Candidate]
        if definition["from"] == "file":
            candidates = [Candidate(0, len(text), 0, {"name": given(globs.basename(source.document.path), 0)})]
        else:
            candidates = in_text.candidates(definition, source)
        if outer is None or outer in definitions.PLACES:
            return _at_most((found, 0 if outer else -1) for found in candidates)
        return _at_most(_inside(candidates, parents, may_start_it=outer != definition["from"]))

    def _all_nodes(self, name: str, source: Source) -> list[data.Node]:
        definition = self.types[name]
        is_nested = "in" in definition and self.types[definition["in"]]["from"] == "data"
        roots = self._all_nodes(definition["in"], source) if is_nested else [source.tree]
        unique = {id(root): root for root in roots}.values()
        return [node for root in unique for path in definition.get("at", ["$"]) for node in jsonpath.find(path, root)]

    def _rows(
        self, name: str, source: Source, path: str, parents: list[Item], found: list[Found]
    ) -> list[tuple[Row, int]]:
        definition = self.types[name]
        if "match" in definition and definition["from"] != "match":
            pattern = Pattern(definition["match"], 4 * len(source.document.text))
            found = [pair for pair in found if in_text.takes_groups(pattern, pair[0])]
        readers = {
            field: [Reader(one, source) for one in as_list(several)]
            for field, several in definition.get("fields", {}).items()
        }
        rows = []
        for position, (candidate, parent) in enumerate(found, 1):
            start, end, at, fields = candidate.start, candidate.end, candidate.at, candidate.fields
            following = found[position][0].start if position < len(found) else end
            row = (start, end, following if start < following < end else end, at, fields)
            item = Item(name, source.document, self.context.shown(path), row, parents[parent] if parent >= 0 else None)
            for field, several in readers.items():
                fields[field] = [value for reader in several for value in reader.values(item, candidate)]
            rows.append((row, parent))
        return rows

    def _by_place(self, name: str) -> dict[str, list[Item]]:
        """By file, or by folder, in the order in which they start."""
        if name not in self._holders:
            places: dict[str, list[Item]] = {}
            for item in sorted(self._of(name), key=lambda item: item.start):
                earlier = places.setdefault(item.folder or item.path, [])
                outer = earlier[-1] if earlier else None
                while outer and outer.end <= item.start:
                    outer = self._around[outer]
                self._around[item] = outer
                earlier.append(item)
            self._holders[name] = places
        return self._holders[name]

    def holder(self, names: Iterable[str], path: str, offset: int) -> Item | None:
        """The innermost item of these types around a place."""
        for name in names:
            places = self._by_place(name)
            if self.types[name]["from"] == "folder":
                above = sorted(globs.ancestors([path]) & places.keys(), key=len)
                found = places[above[-1]][0] if above else None
            else:
                items = places.get(path, [])
                last = bisect_right(items, offset, key=lambda item: item.start)
                found = items[last - 1] if last else None
                while found and offset >= max(found.end, 1):
                    found = self._around.get(found)
            if found:
                return found
        return None

    def scope(self, per: list[str] | None, item: Item) -> Hashable | None:
        """What `per` puts an item in: an item, a path, or for the workspace "". None if it lies in no such thing."""
        above: Item | None = item
        while above and above.type not in (per or ()):
            above = above.parent
        return above or self.scope_at(per, item.folder or item.path, item.at)

    def scope_at(self, per: list[str] | None, path: str, offset: int) -> Hashable | None:
        if not per:
            return ""
        if per[0] not in self.types:
            return path if per[0] == "file" else globs.parent(path)
        return self.holder(per, path, offset)

    def lasting_scope(self, per: list[str] | None, item: Item) -> Hashable | None:
        """Like `scope`, but the same in another snapshot."""
        return lasting(self.scope(per, item))

    def _exists(self, item: Item, target: str) -> bool:
        """From the item's folder, the workspace or the project. A URL is taken on trust."""
        from urllib.parse import unquote

        if re.match(r"[A-Za-z][\w+.-]+:|#", target):
            return True
        workspace = self.context.workspace
        starts = [item.folder or globs.parent(item.path), workspace.root, workspace.project_dir]
        paths = (
            resolve(start, spelling.lstrip("/"))
            for start in (starts[2:] if target.startswith("/") else starts)
            for spelling in (target, unquote(target.partition("#")[0]))
        )
        return any(path is not None and self.snapshot.may_hold(path) for path in paths)


def lasting(scope: Hashable | None) -> Hashable | None:
    return (scope.folder or scope.path, scope.lineage) if isinstance(scope, Item) else scope


def _mask_unescaped_tokens(items: list[Fields]) -> None:
    """An escape can hide a token in the file, but not in a value, which goes into the cache."""
    texts = "\n".join({text for fields in items for values in fields.values() for text, _ in values})
    if found := {texts[start:end] for start, end, _ in tokens.find(texts)}:
        pattern = re.compile("|".join(map(re.escape, sorted(found, key=len, reverse=True))))
        for values in (values for fields in items for values in fields.values()):
            values[:] = [(pattern.sub(lambda token: MASK * len(token[0]), text), at) for text, at in values]


def _at_most(found: Iterable[Found]) -> list[Found]:
    kept = list(islice(found, MAX_ITEMS + 1))
    if len(kept) > MAX_ITEMS:
        raise data_syntax.OverLimit(f"it has over {MAX_ITEMS:,} items of one type")
    return kept


def _nodes(definition: Options, root: data.Node) -> Iterator[Candidate]:
    for path in definition.get("at", ["$"]):
        nodes = jsonpath.find(path, root)
        if len(nodes) > MAX_ITEMS:
            raise data_syntax.OverLimit(f"it has over {MAX_ITEMS:,} items of one type")
        yield from (sources.of_node(node, position) for position, node in enumerate(nodes, 1))


def _inside(candidates: Iterable[Candidate], parents: list[Item], *, may_start_it: bool) -> Iterator[Found]:
    """Each with the innermost parent around it. Both are in the order in which they start."""
    above: list[int] = []
    following = 0
    for candidate in candidates:
        while following < len(parents) and parents[following].start < candidate.start + may_start_it:
            above.append(following)
            following += 1
        while above and parents[above[-1]].end <= candidate.start:
            above.pop()
        if above:
            yield candidate, above[-1]
