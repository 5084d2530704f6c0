"""An index of decision records lists each one, with its status, title and date."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from sessionlint import globs
from sessionlint.adr import records, statuses
from sessionlint.adr.protected_words import WORD
from sessionlint.adr.records import Record
from sessionlint.document import names, timestamps
from sessionlint.document.document import Document
from sessionlint.kinds.index import listing
from sessionlint.kinds.index.listing import IN_A_LIST, Listed
from sessionlint.kinds.index.new_cells import StatusWords, value_of
from sessionlint.model.context import Context, resolve
from sessionlint.model.issue import Issue, Options
from sessionlint.wording import quoted

_DEFAULT = ("unlisted", "missing", "status")
_FEWEST_LIST_ITEMS = 3
_LONGEST_TITLE = 10  # Words. A longer cell is a summary.
_SAME_DATE = 7 * timestamps.DAY  # An index may give the day of the merge.
_DATE = r"\d{4}-\d\d-\d\d"
_RANGE = r"(\d{3,5})\W{0,2} ?(?:[–—…]|-|to|\.{2,3}) ?\W{0,2}(?:[A-Za-z]+-)?(\d{3,5})"


def compare(options: Options, context: Context, index: Document) -> Iterator[Issue]:
    return _RecordIndex(options, context, index).issues()


class _RecordIndex:
    def __init__(self, options: Options, context: Context, index: Document) -> None:
        self._options, self._context, self._index = options, context, index
        self._vocabulary = context.vocabulary["records"]
        self._is_required = options.get("always", False)  # Otherwise the page may be anything, and gets the doubt.
        self._found = records.read_all(context, options, options["items"])
        self._by_path = {record.path: record for record in self._found}
        self._by_number: dict[int | None, list[Record]] = defaultdict(list)
        for record in self._found:
            self._by_number[record.number].append(record)
        rows, self._layouts = listing.read(index, self._vocabulary)
        self._counted = self._counted_tables(rows)
        rows = [_by_its_file(row) if row.table in self._counted else row for row in rows]
        self._rows = self._about_records([row for row in rows if row.link or row.digits])

    def _counted_tables(self, rows: list[Listed]) -> set[int]:
        """Those whose numbers only count the rows, since the titles suit each row's file and not its number."""

        def suits(row: Listed) -> bool:
            title = _words(row.text("title"))
            return any(len(title & _words(record.title)) > len(title) / 2 for record in self._records_of(row))

        def is_counted(table: list[Listed]) -> bool:
            counts = sorted(int(row.digits) for row in table if row.digits and not row.prefix)
            votes = (suits(_by_its_file(row)) - suits(row) for row in table)
            return counts == [*range(1, len(table) + 1)] and sum(votes) > 0

        tables = {row.table for row in rows if row.file}
        return {table for table in tables if is_counted([row for row in rows if row.table == table])}

    def _about_records(self, rows: list[Listed]) -> list[Listed]:
        """Less the rows that count something else, such as "Phase 2" or a numbered list of open questions."""
        series = {"", *(record.id.series for record in self._found)}
        linked_tables = {row.table for row in rows if row.link}

        def is_about_record(row: Listed) -> bool:
            looks_like_id = bool(row.prefix) or row.digits.startswith("0")
            return row.id.series in series and (looks_like_id or not linked_tables or row.table in linked_tables)

        return [row for row in rows if row.link or is_about_record(row)]

    def issues(self) -> Iterator[Issue]:
        wanted = self._options.get("report", _DEFAULT)
        matched = [(row, self._records_of(row)) for row in self._rows]
        listed = {record.path for _, named in matched for record in named}
        has_table = any(named and row.table != IN_A_LIST for row, named in matched)
        # A page that points at one record of many is an introduction, not an index.
        has_list = bool(listed) and len(listed) >= min(_FEWEST_LIST_ITEMS, len(self._found) / 2)
        if not (has_table or has_list or self._is_required):
            return
        for row, named in matched:
            if len(named) == 1:
                yield from (
                    self._difference(row, named[0], role) for role in wanted if self._differs(row, named[0], role)
                )
            if "missing" in wanted and (name := self._missing(row, named)):
                message = f"{name} is listed, but there is no such record"
                yield Issue(message, row.line, path=self._index.path, cause=self._cause("missing"))
        if "unlisted" in wanted and (absent := self._unlisted(listed)):
            from sessionlint.kinds.index.new_rows import NewRows

            new_rows = NewRows(self._index, matched, self._layouts, self._status_words)
            fixes = {} if self._counted else new_rows.edits(absent)
            line = self._rows[-1].line if self._rows else 1
            for record in absent:
                fix = fixes.get(record.path)
                yield Issue(
                    f"{record.name} is not listed",
                    line,
                    path=self._index.path,
                    absent=True,
                    fix=fix,
                    cause=self._cause("unlisted"),
                )

    def _cause(self, what: str) -> str:
        return f"{self._index.path} {what}"

    @cached_property
    def _status_words(self) -> StatusWords:
        return StatusWords(self._rows, self._vocabulary, self._options)

    def _paths_of(self, row: Listed) -> list[str]:
        """Where a link may lead, on a forge or on a site that is built from the folder."""
        stem = row.link.strip("/").removesuffix(".html")
        pages = (f"{stem}/{name}" for name in self._vocabulary["folder_pages"])
        spellings = (stem, stem + ".md", *pages) if row.link else ()
        folders = (globs.parent(self._index.path), "")
        return [path for folder in folders for spelling in spellings if (path := resolve(folder, spelling))]

    def _leads_elsewhere(self, row: Listed) -> bool:
        """To a file that is none of this log's records, or out of the repository."""
        is_outside = resolve(globs.parent(self._index.path), row.link.lstrip("/")) is None
        return is_outside or any(map(self._context.subject.may_hold, self._paths_of(row)))

    def _records_of(self, row: Listed) -> list[Record]:
        if linked := [self._by_path[path] for path in self._paths_of(row) if path in self._by_path]:
            return linked[:1]
        if row.link.endswith(".md") and self._leads_elsewhere(row):
            return []
        if row.link and not (row.is_hyperlink or row.prefix or row.text("id")):
            return []  # The name of a file that is planned, or an example.
        if row.id.number is None:
            return [record for record in self._by_number[None] if record.name == globs.basename(row.link)]
        if span := re.search(_RANGE, names.plain(row.text("id"))):
            numbers = range(int(span[1]), int(span[2]) + 1)
            return [record for record in self._found if record.number in numbers]
        same = self._by_number[row.id.number]
        exact = [record for record in same if record.id == row.id]
        return exact or [record for record in same if not row.id.series and record.id.part == row.id.part]

    def _missing(self, row: Listed, named: list[Record]) -> str | None:
        """How the row names a record that is not there."""
        status = statuses.read(row.text("status"), self._vocabulary, self._options)
        line = self._index.line(row.line)
        is_struck_out = re.match(r"[\s|*+-]*~~", line)
        if is_struck_out or (row.link and self._leads_elsewhere(row)):
            return None
        if row.link and named:
            is_route = not row.link.endswith(".md") or row.link.startswith("/")
            has_moved = any(globs.basename(row.link) == record.name for record in named)
            return None if is_route or has_moved or not row.is_hyperlink else quoted(row.link, 120)
        # A row may reserve a number for a record that is yet to be written, or was withdrawn.
        is_promise = self._is_required or status.stage == "accepted"
        if row.link:
            is_planned = status.name is not None and status.stage is None
            return quoted(row.link, 120) if is_promise or (row.is_hyperlink and not is_planned) else None
        paths = self._context.engine.files_in(self._context.subject, self._options["items"])
        is_kept_elsewhere = "://" in line or "](" in row.text("id") + row.text("title")
        if named or is_kept_elsewhere or not is_promise:
            return None
        return None if row.id.number in map(records.number_in_name, paths) else f"number {row.id.number}"

    def _unlisted(self, listed: set[str]) -> list[Record]:
        shown = [self._by_path[path] for path in listed]
        logs = {globs.parent(self._index.path), *(record.log for record in shown)}
        expected = [record for record in self._found if record.log in logs]
        if not self._is_required:
            # Dated notes beside numbered records, or a second series, may have no place in this index.
            kinds = {(record.id.series, record.number is None) for record in shown}
            expected = [record for record in expected if (record.id.series, record.number is None) in kinds]
        absent = [record for record in expected if record.path not in listed and not self._is_companion(record, listed)]
        if self._is_required or not absent:
            return absent
        text = self._text_beside_statuses()
        absent = [record for record in absent if record.name.removesuffix(".md").partition("/")[0] not in text]
        return [] if _is_selection(shown, absent) else absent

    def _is_companion(self, record: Record, listed: set[str]) -> bool:
        sharing = self._by_number[record.number]
        mains = [
            other
            for other in sharing
            if other.path in listed or (len(other.name), other.name) < (len(record.name), record.name)
        ]
        return any(records.is_companion(record, main, self._vocabulary) for main in mains)

    def _text_beside_statuses(self) -> str:
        """A page may list records in forms that are not read as rows. "Superseded by" in a status lists none."""
        lines = list(self._index.lines)
        for row in self._rows:
            lines[row.line - 1] = lines[row.line - 1].replace(row.text("status"), "")
        return "\n".join(lines)

    def _differs(self, row: Listed, record: Record, role: str) -> bool:
        text = row.text(role)
        if not text:
            return False
        if role == "date":
            return self._date_differs(text, record.head.dates)
        if role == "status":
            return self._status_differs(text, record)
        is_title = self._is_required or not self._layouts[row.table].may_summarise
        return is_title and self._title_differs(text, record)

    def _date_differs(self, text: str, dates: list[str]) -> bool:
        stamp = timestamps.find(text)
        if not (stamp and dates) or any(date in text for date in dates):
            return False
        own = timestamps.find(dates[0])
        return self._is_required or own is None or abs(own.seconds - stamp.seconds) > _SAME_DATE

    def _status_differs(self, text: str, record: Record) -> bool:
        theirs = statuses.stages_meant(text, self._vocabulary, self._options)
        ours = statuses.stages_meant(record.head.status_text, self._vocabulary, self._options)
        if not ours or not (theirs or self._is_required):
            return False
        successors = [_numbered_successors(status, self._vocabulary) for status in (text, record.head.status_text)]
        if all(successors) and successors[0].isdisjoint(successors[1]):
            return True
        alike = self._vocabulary["alike_stages"]
        return not any(
            stage == other or [stage, other] in alike or [other, stage] in alike for stage in ours for other in theirs
        )

    def _title_differs(self, text: str, record: Record) -> bool:
        """An index often shortens a title, so only part of the words must agree."""
        ours, theirs = _words(record.title), _words(text)
        if not ours or not theirs:
            return False
        needed: float = self._options.get("title_overlap", 1) * min(len(ours), len(theirs))
        if self._is_required:
            return len(ours & theirs) < needed
        is_translated = record.title.isascii() != names.plain(text).isascii() and not ours & theirs
        if is_translated or len(theirs) > _LONGEST_TITLE:
            return False
        return len((ours | _words(record.name)) & theirs) < needed

    def _difference(self, row: Listed, record: Record, role: str) -> Issue:
        text, column = row.cells[role]
        place = (row.line, column, row.line, column + len(text))
        # With a dead link, the record that has its number may be another one.
        replacement = None if self._missing(row, [record]) else self._replacement(text, record, role)
        fix = (self._index.path, *place, replacement.replace("|", "\\|")) if replacement else None
        actual, stated = quoted(value_of(record, role)), quoted(names.plain(text))
        message = f"the {role} of {record.name} is {actual}, but the index says {stated}"
        cause = "" if role == "title" else self._cause(role)  # Statuses and dates fall behind together.
        return Issue(message, *place, path=self._index.path, fix=fix, cause=cause)

    def _replacement(self, text: str, record: Record, role: str) -> str | None:
        """None where the cell says more than the record does, or may be the one that is right."""
        value = value_of(record, role)
        if role == "date":
            return value if self._is_required and re.fullmatch(_DATE, text) else None
        if role == "title":
            link = re.fullmatch(r"\[[^\[\]]*\](\(\S+\))", text)
            has_more = re.search(r"\]\(|\d{3}", names.plain(text) if link else text)
            return None if has_more else f"[{value}]{link[1]}" if link else value
        stage = statuses.read(text, self._vocabulary, self._options).stage
        is_ahead = stage in self._vocabulary["transitions"].get(record.stage, ())
        if (is_ahead and not self._is_required) or not self._status_words.is_bare(text):
            return None
        return self._status_words.cell(record)


def _by_its_file(row: Listed) -> Listed:
    cells = {role: cell for role, cell in row.cells.items() if role != "id"}
    return row._replace(link=row.link or row.file, digits="", part="", cells=cells)


def _numbered_successors(status: str, vocabulary: Options) -> set[int]:
    replaced = re.search(vocabulary["replaced_by"], status)
    rest = status[replaced.end() :] if replaced else ""
    return {int(digits) for digits in re.findall(r"(?:[A-Z]{2}-|(?<![\w-])(?=0))(\d{1,5})\b", rest)}


def _words(text: str) -> set[str]:
    return set(re.findall(WORD, " ".join(names.words(text))))


def _is_selection(shown: list[Record], absent: list[Record]) -> bool:
    """A few records picked from many. An index that fell behind has the oldest ones instead."""
    last_shown = max((record.name for record in shown), default="")
    skipped = [record for record in absent if record.name < last_shown]
    return len(skipped) > len(shown)
