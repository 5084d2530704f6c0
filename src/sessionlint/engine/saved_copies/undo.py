"""Saving each new version of a state file that git does not have, and noting which passed and which were lost."""

from contextlib import suppress
from typing import TYPE_CHECKING

from sessionlint import globs
from sessionlint.config.packs import LOCAL, Rule
from sessionlint.document.document import MAX_READ_BYTES, Document
from sessionlint.document.encoding import plain_text
from sessionlint.engine.pipeline import Pipeline
from sessionlint.engine.runner import OUT_OF_TIME
from sessionlint.engine.saved_copies import texts
from sessionlint.engine.saved_copies.recall import blob_in, is_gone, signature_of
from sessionlint.engine.saved_copies.store import BadCopy
from sessionlint.engine.saved_copies.versions import MOST_BYTES_EACH, Index, Record, VersionStore
from sessionlint.engine.workspaces import Workspace
from sessionlint.findings import Skipped
from sessionlint.snapshot.base import Unreadable

if TYPE_CHECKING:
    from sessionlint.snapshot.repository import Repository

_RULE = "core/unreadable"
_SECONDS_HELD = 24 * 3600  # After that, a gutted file that no rule minds is taken as meant.


class NotSaved(Exception):
    """The argument is the reason."""


class _Seen:
    def __init__(self, text_id: str, text: str, data: bytes | None) -> None:
        self.id = text_id  # Empty for a file that is gone.
        self.text = text
        self.data = data  # What to save, if anything.


def save(pipeline: Pipeline, repository: "Repository") -> list[Skipped]:
    saver = _Saver(pipeline, repository)
    index, changed, skipped = pipeline.saved.versions, {}, []
    for path, workspace in _files(pipeline).items():
        try:
            if (record := saver.updated(workspace, path)) != index.records.get(path) and record:
                changed[path] = record
        except (NotSaved, Unreadable) as reason:
            skipped.append(Skipped(_RULE, path, f"no copy is saved, since {reason}"))
    if changed or (index.records and not _patterns(pipeline) <= {*index.patterns}):
        try:
            with saver.store.editing() as current:
                _take_in(pipeline, saver.store, current, changed)
        except (OSError, BadCopy) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            skipped.append(Skipped(_RULE, ".", f"no copies of state files could be saved: {cause}"))
    return skipped


def text_to_save(pipeline: Pipeline, document: Document) -> bytes | None:
    """Of a file on disk."""
    try:
        data = pipeline.comparison.disk.read(document.path, MAX_READ_BYTES)
    except Unreadable:
        return None
    written = texts.redacted(pipeline.runner.store, document, data)
    return written.to_bytes() if written else None


def _require_fit(path: str, size: int) -> None:
    from sessionlint.detectors import tokens

    if any(tokens.find(path)):
        raise NotSaved("its path holds a secret")
    _require_small(size)


def _require_small(size: int) -> None:
    if size > MOST_BYTES_EACH:
        raise NotSaved(f"it has over {MOST_BYTES_EACH:,} bytes")


def before_restore(pipeline: Pipeline, path: str, replaced: bytes, restored: bytes) -> str:
    """Saves the text that is about to be replaced, and returns its id. Raises `NotSaved` rather than lose any of it."""
    repository, documents = pipeline.project.require_repository("restore"), pipeline.runner.store
    store, owner = VersionStore(repository.git_dir, repository.hash_name), owner_of(pipeline, path)
    document, version = documents.of_bytes(path, replaced), None
    if document.raw.strip():
        text = plain_text(restored)
        if any(document.raw[start:end] not in text for start, end, _ in texts.real_secrets(document.secrets)):
            raise NotSaved("it contains a secret")
        if (written := texts.redacted(documents, document, replaced)) is None:
            raise NotSaved("it mixes encodings")
        _require_fit(path, len(written.to_bytes()))
        version = store.add(written.to_bytes(), blob_in(repository.head, path))
    try:
        with store.editing() as index:
            if record := index.records.get(path) or (owner and new_record(owner)):
                record = record.with_newest(version._replace(is_lost=True)) if version else record
                index.records[path] = record._replace(restored=documents.key_of(restored), unreported="")
        record = store.read().records.get(path)
    except (OSError, BadCopy) as error:
        if version:
            raise NotSaved(error.strerror if isinstance(error, OSError) else error) from None
    if version and not (record and record.version(version.id)):
        raise NotSaved("there is no room for another copy")
    return version.id if version else ""


def owner_of(pipeline: Pipeline, path: str) -> Workspace | None:
    """The workspace that gives a file its role. The file need not exist."""
    for workspace in pipeline.runner.workspaces:
        is_own = workspace.claims(path) and not any(rival.claims(path) for rival in workspace.rivals)
        if is_own and workspace.pack.name != LOCAL and globs.is_within(path, workspace.root):
            return workspace
    return None


def new_record(workspace: Workspace) -> Record:
    found = workspace.found
    signature = signature_of(found) | {key: value for key, value in found.signature.items() if key == "roles"}
    return Record(
        [], {"pack": found.pack.name, "root": found.root, "project_dir": found.project_dir, "signature": signature}
    )


def _files(pipeline: Pipeline) -> dict[str, Workspace]:
    """Those in scope that have a role or a rule that needs a copy, also if only a copy is left."""
    runner, disk = pipeline.runner, pipeline.comparison.disk
    files: dict[str, Workspace] = {}
    for workspace in runner.workspaces:
        roles = [*workspace.found.roles, *(runner.policy.config.get("roles") or ())]
        compared = [rule.files for rule in runner.active_rules(workspace) if rule.traits.needs_copies]
        for patterns in ([f"role:{role}" for role in roles], *compared):
            files |= dict.fromkeys(workspace.files(disk, patterns), workspace)
    for path in pipeline.saved.versions.records.keys() - files.keys():
        is_deleted = not disk.has(path) and is_gone(disk.root, path) and runner.policy.without_excluded([path])
        if is_deleted and (owner := owner_of(pipeline, path)):
            files[path] = owner
    return {path: workspace for path, workspace in files.items() if runner.scope.covers(path)}


class _Saver:
    def __init__(self, pipeline: Pipeline, repository: "Repository") -> None:
        self._pipeline, self._runner, self._repository = pipeline, pipeline.runner, repository
        self.store = VersionStore(repository.git_dir, repository.hash_name)

    def updated(self, workspace: Workspace, path: str) -> Record | None:
        old = self._pipeline.saved.versions.records.get(path)
        head = blob_in(self._repository.head, path)
        document = self._runner.open(path) if self._runner.comparison.disk.is_file(path) else None
        key = document.key if document else ""
        if old is None and key == head:
            return None
        if old and old.seen == key and old.passed == ("" if key == head else key):
            return old
        if (not head and self._runner.log_rule(path)) or (document and not document.has_text):
            return old and old._replace(passed="" if self._runner.log_rule(path) else old.passed)
        seen = self._seen(document, head)
        record = old or new_record(workspace)
        if seen.id != record.seen:
            record = self._after_change(record._replace(workspace=new_record(workspace).workspace), seen, head)
        if self._passes(workspace, path, record, seen, head):
            record = record._replace(passed=seen.id if seen.data is not None else "")
        return record if old or record.versions else None

    def _seen(self, document: Document | None, head: str) -> _Seen:
        disk = self._runner.comparison.disk
        if document is None:
            return _Seen("", "", None)
        # git may convert line ends, so another id is not yet another text.
        if head and (document.key == head or disk.real_path(document.path) not in self._repository.modified):
            return _Seen(head, document.raw, None)
        if not document.raw.strip():
            return _Seen(document.key, "", None)
        _require_fit(document.path, len(document.raw))  # Before the costly redaction.
        if (data := text_to_save(self._pipeline, document)) is None:
            raise NotSaved("it mixes encodings or is being written to")
        _require_small(len(data))
        return _Seen(self._runner.store.key_of(data), plain_text(data), data)

    def _after_change(self, record: Record, seen: _Seen, head: str) -> Record:
        is_restored = bool(seen.id) and seen.id == record.restored
        is_discarded = self._is_discarded(record, seen, head)  # First, since to mark a copy as lost renews its time.
        if record.seen != head and texts.is_gutted(self._text(record, record.seen), seen.text):
            record = record.with_lost(record.seen)._replace(unreported="" if is_restored else record.seen)
        if is_discarded:
            if record.seen == record.passed:  # To undo what a rule found is no loss.
                record = record.with_lost(record.seen)._replace(unreported="" if is_restored else record.seen)
            record = record.with_discarded(record.seen)
        if seen.data is not None:
            record = record.with_newest(self.store.add(seen.data, head))
        return record._replace(seen=seen.id, restored=seen.id if is_restored else "")

    def _is_discarded(self, record: Record, seen: _Seen, head: str) -> bool:
        """Whether uncommitted text gave way to that of a commit which was there before it."""
        last, commit = record.version(record.seen), self._repository.head
        if not (last and commit and head) or seen.id != head or last.id == head:
            return False
        return last.head == head or commit.info.last_time < last.at

    def _passes(self, workspace: Workspace, path: str, record: Record, seen: _Seen, head: str) -> bool:
        pipeline, passed = self._pipeline, record.version(record.passed)
        if passed is None and not head:
            return True
        if passed and passed.id in (seen.id, head) and seen.id in (passed.id, head):
            return True
        old = self._text(record, passed.id) if passed else self._committed_text(path)
        if texts.lines_of(old) <= texts.lines_of(seen.text):
            return True
        if path in pipeline.saved.resting or not self._is_without_loss(workspace, path):
            return False
        rules = self._loss_rules(workspace, path)
        is_meant = bool(record.restored) or any(rule.id in pipeline.allowed for rule in rules)
        if is_meant or (rules and workspace.role_of(path) != "snapshot"):
            return True
        is_recent = passed is not None and passed.at > pipeline.comparison.now - _SECONDS_HELD
        return not (is_recent and texts.is_gutted(old, seen.text))

    def _is_without_loss(self, workspace: Workspace, path: str) -> bool:
        """Only where the rules ran does the lack of a finding mean anything."""
        rules = self._loss_rules(workspace, path)
        if not all(map(self._runner.selection.wants, rules)):
            return False
        outcome, ids = self._pipeline.outcome, {rule.id for rule in rules}
        return not any(skip.rule in ids and skip.reason == OUT_OF_TIME for skip in outcome.skipped) and not any(
            finding.rule in ids and finding.path == path and finding.level != "note" for finding in outcome.findings
        )

    def _loss_rules(self, workspace: Workspace, path: str) -> list[Rule]:
        rules = (self._runner.policy.rule(rule_id, path) for rule_id in workspace.rule_ids)
        return [
            rule
            for rule in rules
            if rule.traits.history
            and "after write" in rule.traits.tell_agent
            and rule.level != "off"
            and workspace.is_among(rule.files, path)
        ]

    def _committed_text(self, path: str) -> str:
        head = self._repository.head
        return self._runner.store.open(head, path).raw if head else ""

    def _text(self, record: Record, version_id: str) -> str:
        with suppress(Unreadable):
            return plain_text(self.store.text(version_id)) if record.version(version_id) else ""
        return ""


def _patterns(pipeline: Pipeline) -> set[str]:
    return {pipeline.runner.store.key_of(source.encode()) for source in pipeline.policy.secret_patterns.values()}


def _take_in(pipeline: Pipeline, store: VersionStore, index: Index, changed: dict[str, Record]) -> None:
    """Takes in what changed, unless a concurrent run was first. A new secret pattern applies to old versions too."""
    for path, record in changed.items():
        if index.records.get(path) == pipeline.saved.versions.records.get(path):
            index.records[path] = record
    patterns = _patterns(pipeline)
    if not patterns <= {*index.patterns}:
        index.records.update({path: _redacted(pipeline, store, path, old) for path, old in index.records.items()})
    index.patterns[:] = sorted(patterns)


def _redacted(pipeline: Pipeline, store: VersionStore, path: str, record: Record) -> Record:
    versions, ids = [], {}
    for version in record.versions:
        with suppress(Unreadable):
            data = store.text(version.id)
            if written := texts.redacted(pipeline.runner.store, pipeline.runner.store.of_bytes(path, data), data):
                ids[version.id] = store.add(written.to_bytes(), version.head).id
                versions.append(version._replace(id=ids[version.id]))
    seen, passed, restored, unreported = (ids.get(pointer, pointer) for pointer in record[2:])
    return Record(versions, record.workspace, seen, passed, restored, unreported)
