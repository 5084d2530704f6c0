"""Putting lost text back: into a log entry by entry, and in place of any other state file."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sessionlint import storage
from sessionlint.actions.restore import committed, redactions, sources
from sessionlint.actions.restore.merge import Version, merged
from sessionlint.document import verbatim
from sessionlint.document.document import MAX_READ_BYTES
from sessionlint.document.verbatim import Verbatim
from sessionlint.engine.pipeline import Pipeline
from sessionlint.engine.saved_copies import undo
from sessionlint.errors import SessionlintError, WriteError
from sessionlint.logs import order, parse, shape, vanished
from sessionlint.model.issue import Options
from sessionlint.snapshot.base import FILE, Snapshot, Unreadable
from sessionlint.snapshot.commit import Commit


class Restored(NamedTuple):
    has_changed: bool
    replaced: str = ""  # The id of the saved copy of what the file held, unless all of that is still in it.


class Plan(NamedTuple):
    current: bytes | None
    content: bytes
    is_by_entries: bool
    replaced: bytes  # The text that would be gone afterwards.


def restore(pipeline: Pipeline, path: str, choice: sources.Choice) -> Restored:
    planned = plan(pipeline, path, sources.source_of(pipeline, path, choice), choice)
    if planned is None:
        return Restored(False)
    location, current, restored = os.path.join(pipeline.project.root, path), planned.current, planned.content
    replaced = ""
    if not (pipeline.runner.log_rule(path) or _is_archive(pipeline, path)):
        try:
            replaced = undo.before_restore(pipeline, path, planned.replaced, restored)
        except undo.NotSaved as reason:
            cause = f"its current content cannot be backed up, since {reason}; move it away and run again"
            raise WriteError(path, cause) from None
    if current is None:
        storage.create(location, restored)
    else:
        storage.rewrite(location, current, restored)
    return Restored(True, replaced)


def plan(pipeline: Pipeline, path: str, source: Snapshot | None, choice: sources.Choice) -> Plan | None:
    """None if the file has lost nothing."""
    if source is None:
        if not any(choice) and (loss := committed.loss(pipeline, path)):
            raise SessionlintError(f"{path} is not in HEAD and has no saved copy, but {loss}")
        raise SessionlintError(f"there is no earlier {path}: {choice.why_not_found}")
    root, current = pipeline.project.root, _on_disk(pipeline, path)
    # A file that was deleted long ago has no workspace left to say what it is.
    may_be_any = current is None and (choice.revision or source is not pipeline.comparison.tip)
    if not (may_be_any or _is_state(pipeline, path)):
        raise SessionlintError(f"{path} is not a state file")
    try:
        old = _version(pipeline, path, verbatim.read(source.read(path, MAX_READ_BYTES)))
    except Unreadable as error:
        raise SessionlintError(f"the earlier {path} cannot be read: {error}") from None
    if not pipeline.runner.store.open(source, path).has_text:
        raise SessionlintError(f"the earlier {path} is not text")
    new = _version(pipeline, path, _with_characters_of(old.written, verbatim.read(current or b"")))
    if current == old.written.to_bytes():
        return None
    if not isinstance(source, Commit):
        old = _with_committed_values(pipeline, path, old)
    later = [new.written, *_later_versions(pipeline, path, source, old)]
    old = _version(pipeline, path, redactions.without_secrets(pipeline.runner, old, new, later))
    options = _log_options(pipeline, path, old)
    if current is None or options is None:
        restored = old.written.to_bytes()
    elif shape.is_json_lines(old.document):
        restored = _encoded(_with_new_lines(old.written, new.written), old.written, new.written)
    else:
        editable = set() if choice.copy else _editable_lines(pipeline, path, old, new)
        restored = _encoded(merged(options, old, new, root, editable), old.written, new.written)
    if restored == current or (options is None and _differs_only_in_secrets(pipeline, new, restored)):
        return None
    if current and options is not None and not any(choice):
        is_intact = _is_only_moved(pipeline, path, options, current, restored) or (
            isinstance(source, Commit) and committed.is_undone(pipeline, path, source)
        )
        if is_intact and not any(found.path == path and found.protects for found in pipeline.outcome.findings):
            return None
    return Plan(current, restored, options is not None, new.written.to_bytes() if options is None else b"")


def _is_only_moved(pipeline: Pipeline, path: str, options: Options, current: bytes, restored: bytes) -> bool:
    """No rule minds the order of whole entries, as when older ones were put back above those in HEAD."""
    if Counter(current.split()) != Counter(restored.split()):
        return False
    before, after = (
        Counter(entry.texts for entry in parse.entries(options, pipeline.runner.store.of_bytes(path, data)))
        for data in (current, restored)
    )
    return before == after


def _is_state(pipeline: Pipeline, path: str) -> bool:
    runner = pipeline.runner
    is_saved = path in pipeline.saved.versions.records
    return is_saved or runner.is_state(path) or bool(runner.append_only_rules(path)) or _is_archive(pipeline, path)


def _is_archive(pipeline: Pipeline, path: str) -> bool:
    return any(archive.path == path for archive in pipeline.comparison.archives)


def _log_options(pipeline: Pipeline, path: str, old: Version) -> Options | None:
    """None for a file that is not restored by entries. A name does not make a log, so its shape counts too."""
    if _is_archive(pipeline, path):
        return {"grows": "anywhere"}
    if rule := pipeline.runner.log_rule(path):
        return rule.options
    owner = undo.owner_of(pipeline, path)
    role = owner.role_of(path) if owner else None
    is_kept = any(rule.traits.protects == "entries" for _, rule in pipeline.runner.protecting_rules(path))
    if role == "log":
        has_entries = shape.is_json_lines(old.document) or any(order.stamps_in(old.document.lines))
    elif role == "snapshot":
        has_entries = any(found.path == path and found.protects == "entries" for found in pipeline.outcome.findings)
    else:
        has_entries = is_kept
    return {"grows": "either"} if has_entries else None


def _editable_lines(pipeline: Pipeline, path: str, old: Version, new: Version) -> set[int]:
    """Where a rule only keeps entries from vanishing, the old lines outside those that did."""
    rules = [rule for _, rule in pipeline.runner.protecting_rules(path)]
    lenient = next((rule for rule in rules if rule.traits.protects == "entries"), None)
    if lenient is None or _is_archive(pipeline, path) or any(rule.traits.is_append_only for rule in rules):
        return set()
    words, are_records = pipeline.policy.vocabulary["logs"], lenient.options.get("records", False)
    if not (entries := shape.entries(old.document, words, records=are_records)):
        return set()
    gone = vanished.between(entries, old.document, new.document)
    return {*range(1, len(old.written.lines) + 1)} - {line.number for entry in gone for line in entry.lines}


def _with_new_lines(old: Verbatim, new: Verbatim) -> list[str]:
    if {*map(str.strip, old.lines)} <= {*map(str.strip, new.lines)}:
        return new.lines
    known, ending = {*map(str.strip, old.lines)}, storage.line_end(old.text.encode(errors="replace"))
    ended = [line if line.endswith(("\n", "\r")) else line + ending for line in old.lines]
    return ended + [line for line in new.lines if line.strip() not in known]


def _differs_only_in_secrets(pipeline: Pipeline, new: Version, restored: bytes) -> bool:
    return (
        bool(new.document.secrets) and undo.text_to_save(pipeline, pipeline.runner.open(new.document.path)) == restored
    )


def _on_disk(pipeline: Pipeline, path: str) -> bytes | None:
    """Asks the file system, since discovery does not look everywhere and does not know its view of case."""
    root = pipeline.project.root
    location = os.path.join(root, path)
    if not os.path.realpath(location).startswith(os.path.join(root, "")):
        raise WriteError(path, "it points outside the repository")
    try:
        os.lstat(location)
        if not os.path.isfile(location):
            raise WriteError(path, "it is not a regular file")
        data = pipeline.project.disk.load(path, (FILE, ""), MAX_READ_BYTES)
    except FileNotFoundError:
        return None
    except (OSError, Unreadable) as error:
        raise WriteError(path, str(error.strerror if isinstance(error, OSError) else error)) from None
    if not pipeline.runner.store.of_bytes(path, data).has_text:
        raise WriteError(path, "it is not text; move it away and run again")
    return data


def _version(pipeline: Pipeline, path: str, written: Verbatim) -> Version:
    return Version(written, pipeline.runner.store.of_bytes(path, written.for_parsing()))


def _with_committed_values(pipeline: Pipeline, path: str, saved: Version) -> Version:
    """A copy holds no secret, but HEAD may have the line, with a value that a comment allows."""
    head = pipeline.project.require_repository("restore").head
    if head is None or not head.is_file(path) or not pipeline.runner.store.open(head, path).secrets:
        return saved
    in_head = _version(pipeline, path, verbatim.read(head.read(path, MAX_READ_BYTES)))
    lines, redacted = in_head.written.lines, redactions.as_saved(in_head).lines
    pairs = [*zip(redacted, lines, strict=True)] if len(lines) == len(redacted) else []
    counts = Counter(redacted)
    originals = {stand_in: line for stand_in, line in pairs if counts[stand_in] == 1}
    return _version(pipeline, path, saved.written.with_lines(originals.get(line, line) for line in saved.written.lines))


def _later_versions(pipeline: Pipeline, path: str, source: Snapshot, old: Version) -> Iterator[Verbatim]:
    """What saving a copy redacted was not redacted by hand."""
    by_saving = {*redactions.as_saved(old).lines} - {*old.written.lines}
    for snapshot in sources.later_than(pipeline, path, source):
        if pipeline.runner.store.open(snapshot, path).has_text:
            later = verbatim.read(snapshot.read(path, MAX_READ_BYTES))
            is_copy = not isinstance(snapshot, Commit)
            yield later.with_lines(line for line in later.lines if not (is_copy and line in by_saving))


def _with_characters_of(old: Verbatim, new: Verbatim) -> Verbatim:
    """An editor that saves in cp1252 turns the accents and dashes of old lines into stray bytes."""
    originals = {
        line.encode("cp1252", "replace").decode(errors="surrogateescape"): line
        for line in (line.rstrip("\r\n") for line in old.lines if not line.isascii())
    }

    def original(line: str) -> str:
        text = line.rstrip("\r\n")
        return line if line.isascii() else originals.get(text, text) + line[len(text) :]

    return new.with_lines(map(original, new.lines))


def _encoded(lines: list[str], old: Verbatim, new: Verbatim) -> bytes:
    """UTF-16 only for a log that was in it all along."""
    if not new.lines:
        return old.with_lines(lines).to_bytes()
    if new.encoding in ("utf-8", old.encoding):
        keeps_mark = lines != new.lines and old.encoding == "utf-8" and old.mark
        return (old if keeps_mark else new).with_lines(lines).to_bytes()
    return (old if old.encoding == "utf-8" else new).with_lines(lines).to_bytes()
