"""A decided record keeps its words and is never deleted."""

from collections import Counter
from collections.abc import Iterator

from sessionlint.adr import corrections, protected_words, records, versions
from sessionlint.adr.drafts import Review
from sessionlint.adr.protected_words import Replacement
from sessionlint.adr.renaming import Renames
from sessionlint.adr.versions import Change, Version
from sessionlint.document.timestamps import DAY
from sessionlint.history.protected_text import Line
from sessionlint.logs.diff import is_subsequence, shared_start
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.model.kind import Kind
from sessionlint.snapshot.commit import Commit
from sessionlint.wording import counted, quoted, shell_word

_FEWEST_TRANSLATED = 3  # One or two such records may as well be new decisions.
_EDITED_IN_PLACE = "edited in place"  # In a history, the cause of them all is how the project treats its records.


def describe(options: Options) -> Kind:
    return Kind(
        runs=["check"],
        about="content",
        depends_on="workspace",
        other_files=[],
        needs=["aliases"],
        history=True,
        protects="record",
        can_baseline=True,
        tell_agent={
            "before write": "error",
            "after write": "warning",
            "after command": "warning",
            "stop": "error",
            "start": "warning",
        },
        instead="Leave the record's text as it is. To change the decision, write a new record that supersedes it.",
        no_effect=[],
    )


def check(options: Options, context: Context) -> Iterator[Issue]:
    if not context.only_history:
        records.skip_without("status", lambda record: record.stage is not None, context, options)
    changes = list(versions.changes(options, context))
    rewrites = _Rewrites(options, context, changes)
    by_path: dict[str, Issue] = {}  # One finding for a record, however many parents a merge has.
    for change in changes:
        review = Review(options, context, change) if options.get("corrections") else None
        if issue := rewrites.check(change, review):
            if context.is_audit and review and change.new:
                issue = issue._replace(cause=_EDITED_IN_PLACE, weight=0 if review.age < DAY else issue.weight)
            by_path.setdefault(issue.path, issue._replace(remedy=_remedy(change), binding=True))
    translated = rewrites.like_translations if len(rewrites.like_translations) >= _FEWEST_TRANSLATED else ()
    yield from (issue._replace(at_most="note") if path in translated else issue for path, issue in by_path.items())


class _Rewrites:
    def __init__(self, options: Options, context: Context, changes: list[Change]) -> None:
        self._options, self._context = options, context
        self._decided = context.vocabulary["records"]["decided"]
        self._renames = {base: Renames(context, base) for base in context.bases}
        self.like_translations: set[str] = set()
        # Cross-references may follow a record to its new number. Each number leads to the lowest that it is linked to.
        self._renumbered: dict[int, int] = {}
        for _, old, new in changes:
            was, now = old.record.number, new and new.record.number
            if was is not None and now is not None and was != now:
                linked = {self._renumbered.get(number, number) for number in (was, now)}
                others = [number for number, lowest in self._renumbered.items() if lowest in linked]
                self._renumbered |= dict.fromkeys([was, now, *others], min(linked))

    def check(self, change: Change, review: Review | None) -> Issue | None:
        _, old, new = change
        old = old._replace(record=versions.with_last_known_status(self._options, self._context, change))
        is_decided = old.record.stage in self._decided
        if new is None and is_decided and review and review.published is None:
            return None
        if new is None and is_decided:
            message = f"the record was deleted or emptied, though it was {old.record.status}"
            cause = f"deleted after {change.base.info.id}" if review and isinstance(change.base, Commit) else ""
            return Issue(message, path=old.record.path, cause=cause)
        if new is None and old.record.stage:
            message = f"the record was deleted while it was {old.record.status}"
            return Issue(message, path=old.record.path, at_most="note")
        if new is None or not is_decided:
            return None
        before, after = self._words(old, new)
        was, now = _texts(before), _texts(after)
        is_kept = is_subsequence(was, now)
        may_add, vocabulary = self._options.get("additions"), self._context.vocabulary["records"]
        negation = corrections.negation(before, after, new, vocabulary) if may_add else None
        if was == now or (is_kept and may_add and not negation):
            return None
        if self._comes_from_other_parents(change, new) or self._is_put_back(change, new):
            return None
        if review and review.published is not change.old and self._keeps(review.published, new):
            return None
        if negation:
            message = f"'{negation.text}' was put into a sentence of the {old.record.status} decision"
            return Issue(message, negation.number, path=new.record.path)
        passages = list(protected_words.changed_passages(before, after))
        edits = self._less_renames(change, new, passages)
        if not edits:
            return None
        if is_kept:
            message = f"{counted(len(now) - len(was), 'word')} added to the {old.record.status} record"
            return Issue(message, after[shared_start(was, now)].number, path=new.record.path)
        issue = _rewritten(old, new, before, after, passages)
        if review is None:
            return issue
        facts = edits, old, len(before), vocabulary, lambda: review.age
        if corrections.are_small(*facts) or (
            self._context.is_audit and not corrections.change_the_decision(*facts, new)
        ):
            return issue._replace(at_most="note")
        if corrections.is_like_a_translation(old, new, was, now):
            self.like_translations.add(issue.path)
            if corrections.has_another_script(new, was, now):
                return issue._replace(at_most="note")
        return issue

    def _keeps(self, published: Version | None, new: Version) -> bool:
        """Whether all that is lost was written on this branch."""
        return published is None or is_subsequence(*map(_texts, self._words(published, new)))

    def _less_renames(self, change: Change, new: Version, passages: list[Replacement]) -> list[Replacement]:
        renames, may_add = self._renames[change.base], self._options.get("additions")
        return [
            edit
            for passage in passages
            for edit in protected_words.replaced_words(passage)
            if not (renames.explain(edit, change.old, new) if edit.was else may_add)
        ]

    def _words(self, old: Version, new: Version) -> tuple[list[Line], list[Line]]:
        moved = {path for renames in self._renames.values() for path in renames.moved_paths(old, new)}
        return protected_words.of_both(self._options, self._context, old, new, self._renumbered, moved)

    def _is_put_back(self, change: Change, new: Version) -> bool:
        for version in versions.earlier_versions(self._options, self._context, change):
            if version.record.stage in self._decided and version.document.key != change.old.document.key:
                before, after = self._words(version, new)
                if _texts(before) == _texts(after):
                    return True
        return False

    def _comes_from_other_parents(self, change: Change, new: Version) -> bool:
        """Whether a merge only takes in edits that were made, and checked, on another branch."""
        options, context = self._options, self._context
        others = versions.in_other_parents(options, context, change)
        others = [other for other in others if other.record.stage in self._decided]
        if not others:
            return False
        ancestor = versions.version_in(options, context, context.comparison.ancestor, change.old.record.path)
        lost, added = self._difference(change.old, new)
        for other in others:
            lost_there, added_there = self._difference(ancestor or change.old, other)
            lost, added = lost - lost_there, added - added_there
        return not lost and (not added or bool(options.get("additions")))

    def _difference(self, old: Version, new: Version) -> tuple[Counter[str], Counter[str]]:
        """The words that were lost, and those that were added."""
        was, now = (Counter(_texts(words)) for words in self._words(old, new))
        return was - now, now - was


def _texts(words: list[Line]) -> list[str]:
    return [word.text for word in words]


def _rewritten(old: Version, new: Version, before: list[Line], after: list[Line], changed: list[Replacement]) -> Issue:
    """Counts within each changed passage, since a lost word may well occur elsewhere in the record."""
    passages = [(was, now) for was, now in changed if not is_subsequence(_texts(was), _texts(now))]
    lost = sum((Counter(_texts(was)) - Counter(_texts(now))).total() or len(was) for was, now in passages)
    change = "was reordered" if Counter(_texts(before)) == Counter(_texts(after)) else f"lost {counted(lost, 'word')}"
    was, now = passages[0]
    same = shared_start(_texts(was), _texts(now))
    first_lost = was[same]
    in_its_place = now[min(same, len(now) - 1)].number if now else min(first_lost.number, len(new.document.lines))
    sample = quoted(old.document.line(first_lost.number), 60)
    message = f"the {old.record.status} record {change}, starting in {sample}"
    return Issue(message, in_its_place, path=new.record.path, weight=lost)


def _remedy(change: Change) -> str:
    show = ""
    if isinstance(change.base, Commit):
        old_file = shell_word(f"{change.base.info.id[:12]}:{change.old.record.path}")
        show = f" (`git show {old_file}` prints it)"
    return f"Put the old text back{show}. To change the decision, write a new record and mark this one superseded."
