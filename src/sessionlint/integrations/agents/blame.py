"""Telling the findings that a session brought about from those that it found, or that came from elsewhere."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from sessionlint import globs
from sessionlint.engine.pipeline import Pipeline
from sessionlint.engine.saved_copies import sync
from sessionlint.findings import Finding
from sessionlint.integrations.agents.checks import Checks
from sessionlint.integrations.agents.session import Damage, Known, Place
from sessionlint.integrations.agents.shell import squashed_names
from sessionlint.model.comparison import Comparison
from sessionlint.model.kind import Event, Kind
from sessionlint.snapshot.base import Unreadable
from sessionlint.snapshot.overlay import Overlay
from sessionlint.wording import restore_command

if TYPE_CHECKING:
    from sessionlint.snapshot.commit import Commit
    from sessionlint.snapshot.reflog import Move
    from sessionlint.snapshot.repository import Repository

_MOST_COMMITS = 20
_LONGEST_BLANK = 16
_DIGEST_LENGTH = 16


class Blame:
    def __init__(self, checks: Checks, place: Place, command: str) -> None:
        self._command = command
        self._checks, self._place, self._repository = checks, place, checks.project.repository
        self.head = self._repository.head if self._repository else None
        self._last_commit = place.commit  # Before this event.

    @cached_property
    def everything(self) -> Pipeline:
        return self._checks.of_project()

    def look(self, pipeline: Pipeline) -> list[Finding]:
        """Its findings, and those that the session's commits hide from it."""
        found = sync.report_and_save(pipeline).findings
        subjects, hidden, still_there = {*map(_subject, found)}, [], []
        for damage in self._place.damage:
            if findings := self._left_of(damage):
                still_there.append(damage)
                hidden += [finding for finding in findings if _subject(finding) not in subjects]
                subjects.update(map(_subject, findings))
        self._place.damage = still_there
        self._follow_moves(found)
        return found + hidden

    def disown_all(self) -> list[Finding]:
        """Takes all that is there as found, unless the session is known to have caused it. Returns what is there."""
        place = self._place
        place.commit = self.head.info.id if self.head else ""
        found = self.look(self.everything)
        keys = {*map(key_of, found)}
        place.own = {key: known for key, known in place.own.items() if key in keys}
        place.old = {key_of(finding): _gist(finding) for finding in found if key_of(finding) not in place.own}
        subjects = {_subject(finding) for finding in self.own(found)}
        place.damage = [damage for damage in place.damage if not subjects.isdisjoint(damage.subjects)]
        uncommitted = self.everything.comparison.uncommitted
        place.edited = {digest(path) for path in self.everything.runner.state_files if path in uncommitted}
        place.filled = {*map(digest, self.everything.runner.state_files)} - {*map(digest, self._blank(self.everything))}
        return found

    def disown_earlier(self, since: float) -> None:
        """For a place that is looked at only after the turn's work began: its files' times tell what is older."""
        place, pipeline = self._place, self.everything
        if not place.turn:
            place.filled = {*map(digest, self.emptied_since(self.head))}
        has_committed = self.follow_head(since)
        state = pipeline.runner.state_files

        def has_changed(paths: Iterable[str]) -> bool:
            return any(self.changed_at(path) >= since for path in paths if path)

        is_state_new = has_changed({*state, *map(globs.parent, state)})
        is_code_new = has_committed or has_changed(pipeline.comparison.uncommitted)
        for finding in self.unclaimed(self.look(pipeline)):
            traits = self._checks.traits(finding)
            is_of_one_file = traits.history or traits.depends_on in ("lines", "markdown")
            has_new_cause = (is_state_new and not is_of_one_file) or (is_code_new and _goes_stale(traits))
            if not (has_new_cause or has_changed([finding.path])):
                place.old[key_of(finding)] = _gist(finding)
        place.filled -= {digest(path) for path in self._blank(pipeline) if self.changed_at(path) < since}

    def follow_head(self, since: float = 0) -> bool:
        """Notes what the commits since the last look lost or brought in. Returns whether the session made any."""
        repository, place, head = self._repository, self._place, self.head
        if repository is None or head is None:
            return False
        arrivals: list[tuple[Commit | None, Commit]] = [(head, other) for other in repository.merge_heads]
        made: list[Move] = []
        if head.info.id != place.commit:
            from sessionlint.snapshot.reflog import moves

            for move in moves(repository, place.commit, since):
                if move.is_made_here:
                    made.append(move)
                    arrivals += [(move.old, other) for other in (repository.parents(move.new) or [])[1:]]
                else:
                    arrivals.append((move.old, move.new))
            place.commit = head.info.id
            parents = ((damage, repository.commit_by_id(damage.parent)) for damage in place.damage)
            place.damage = [damage for damage, parent in parents if parent and repository.contains(head, parent)]
        for move in made[-_MOST_COMMITS:]:
            self.note_losses(move.new, move.old)
        for start, source in self._replayed(repository, head):
            self._disown_losses(start, source)
            arrivals.append((start, source))
        if arrivals:
            self._disown_arrivals(arrivals)
        return bool(made)

    def _replayed(self, repository: "Repository", head: "Commit") -> "list[tuple[Commit, Commit]]":
        """From where to where the work goes that git has just brought over without making it a parent."""
        from sessionlint.snapshot import replays

        replay, seen = replays.current(repository), self._place.replay
        self._place.replay = replay.source.info.id if replay else ""
        if replay and not replay.is_over:
            return [] if seen == self._place.replay else [(replay.start, replay.source)]
        # A squash that is committed at once, with a message of its own, leaves no trace in git.
        sources = filter(None, map(repository.find_commit, squashed_names(self._command)))
        return [(start, source) for source in sources if (start := repository.merge_base(source, head))]

    def _disown_losses(self, start: "Commit", source: "Commit") -> None:
        theirs = {*map(_subject, self._checks.of_losses([start], source).report().findings)}
        committed = [finding for damage in self._place.damage for finding in self._left_of(damage)]
        for finding in self.unclaimed([*self.everything.report().findings, *committed]):
            if _subject(finding) in theirs and self._is_about_change(finding):
                self._place.old[key_of(finding)] = _gist(finding)

    def note_losses(self, commit: "Commit", before: "Commit | None" = None) -> None:
        """`before` is where HEAD was, which for an amended commit is not its parent."""
        parents = self._repository.parents(commit) if self._repository else None
        if not parents:
            return
        base = before or parents[0]
        found = self._checks.of_losses([base, *parents[1:]], commit).report().findings
        if subjects := sorted({_subject(finding) for finding in found if self._is_about_change(finding)}):
            self._place.damage.append(Damage(base.info.id, parents[0].info.id, subjects))

    def unclaimed(self, findings: Iterable[Finding]) -> list[Finding]:
        place = self._place
        return [finding for finding in findings if (key := key_of(finding)) not in place.old and key not in place.own]

    def own(self, findings: list[Finding]) -> list[Finding]:
        return [finding for finding in findings if key_of(finding) not in self._place.old]

    def claim_folders(self, pipeline: Pipeline, since: float) -> None:
        """Those that a command may have made or filled."""
        for folders in _shared_folders(pipeline):
            self._place.folders.update(digest(folder) for folder in folders if self.changed_at(folder) >= since)

    def less_neighbours(self, pipeline: Pipeline, findings: list[Finding]) -> list[Finding]:
        """Where sessions share a worktree and each has a folder, one that another is still setting up is no concern."""
        now, theirs = pipeline.comparison, set()
        for folders in _shared_folders(pipeline) if findings and self.head else ():
            others = {folder for folder in folders if digest(folder) not in self._place.folders}
            if others != folders:  # Or else it may have made its own in a way that no hook saw.
                theirs |= {folder for folder in others if self.head and not self.head.has(folder)}
        if not theirs:
            return findings
        from sessionlint.engine.old_findings import already_in

        without = Overlay(now.disk.root, now.disk, dict.fromkeys(theirs))
        alone = Comparison(without, now.disk, now.repository, tip=now.tip, branch=now.branch, by_agent=True)
        kept = already_in(alone, pipeline.runner, findings)
        return [found for found in findings if found.binding or found.is_secret or found.fingerprint in kept]

    def known(self, finding: Finding) -> Known:
        known = Known([*self._checks.traits(finding).tell_agent], [], [], _gist(finding))
        return self._place.own.setdefault(key_of(finding), known)

    def forget_fixed(self, found: list[Finding], moment: Event, path: str | None = None) -> None:
        """So that a finding that comes back is reported again. With `path`, only that file was looked at."""
        keys, prefix = {*map(key_of, found)}, digest(path) if path else ""
        for key, known in list(self._place.own.items()):
            if moment in known.moments and key.startswith(prefix) and key not in keys:
                del self._place.own[key]

    def emptied(self, pipeline: Pipeline, path: str | None = None) -> list[str]:
        """The state files that had text at the last look, and are blank now."""
        files = [path] if path else pipeline.runner.state_files
        blank = {*filter(self._is_blank, files)}
        self._place.filled |= {digest(file) for file in files if file not in blank}
        return sorted(file for file in blank if digest(file) in self._place.filled)

    def emptied_since(self, commit: "Commit | None") -> list[str]:
        return [path for path in self._blank(self.everything) if self._has_text(commit, path)]

    def way_back(self, path: str) -> str:
        """The command that brings back the text of an emptied file. Empty if git does not have it."""
        if (repository := self._repository) is None:
            return ""
        if self._has_text(repository.head, path):
            return restore_command(path)
        is_earlier = self._has_text(repository.commit_by_id(self._last_commit), path)
        return f"{restore_command(path)} --from {self._last_commit[:12]}" if is_earlier else ""

    def changed_at(self, path: str) -> float:
        """For a missing file, when its folder changed."""
        with suppress(OSError):
            status = os.stat(os.path.join(self._place.root, path))
            return max(status.st_mtime, status.st_ctime)
        return self.changed_at(globs.parent(path)) if path else 0

    def in_commit(self, commit: "Commit | None", findings: list[Finding]) -> set[str]:
        """The fingerprints of those that the commit has by itself."""
        from sessionlint.engine.old_findings import already_in

        pipeline = self.everything
        return already_in(pipeline.comparison.at(commit), pipeline.runner, findings) if commit else set()

    def _disown_arrivals(self, arrivals: "list[tuple[Commit | None, Commit]]") -> None:
        place, pipeline = self._place, self.everything
        unclaimed = self.unclaimed(pipeline.report().findings)
        came: set[str] = set()
        for old, new in arrivals:
            came |= self.in_commit(new, unclaimed) - self.in_commit(old, unclaimed)
        has_moved = any(old is not None for old, _ in arrivals)
        for finding in unclaimed:
            # Other people's code also outdates a note or an approval that git does not have.
            if finding.fingerprint in came or (has_moved and _goes_stale(self._checks.traits(finding))):
                place.old[key_of(finding)] = _gist(finding)
        for path in self._blank(pipeline):
            if any(new.is_file(path) and not self._has_text(new, path) for _, new in arrivals):
                place.filled.discard(digest(path))

    def _follow_moves(self, found: list[Finding]) -> None:
        """An old finding stays old when its file is moved, and one that was reported stays so."""
        old, own, disk = self._place.old, self._place.own, self._checks.project.disk
        by_key = old | {key: known.gist for key, known in own.items()}
        gists = {*by_key.values()}
        alike = [each for each in self.unclaimed(found) if _gist(each) in gists and disk.is_file(each.path)]
        if not alike:
            return
        present = {*map(digest, self.everything.runner.state_files)}
        # Debris also moves with its line, as into an archive. Secrets all read alike, so another may be new.
        of_lines = {_gist(each) for each in alike if self._checks.traits(each).depends_on == "lines"}
        of_lines -= {_gist(each) for each in alike if each.is_secret}
        still_found = {*map(key_of, self.everything.outcome.findings)} if of_lines else set()
        left_behind: dict[str, list[str]] = {}
        for key, gist in by_key.items():
            if key[:_DIGEST_LENGTH] not in present or (gist in of_lines and key not in still_found):
                left_behind.setdefault(gist, []).append(key)
        for finding in alike:
            if not finding.binding and (keys := left_behind.get(_gist(finding))):
                if (key := keys.pop()) in old:
                    old[key_of(finding)] = old.pop(key)
                else:
                    own[key_of(finding)] = own.pop(key)

    def _left_of(self, damage: Damage) -> list[Finding]:
        base = self._repository.commit_by_id(damage.base) if self._repository else None
        if not (base and self.head and self._repository):
            return []
        from sessionlint.engine.suppress import trailers

        pipeline = self._checks.of_losses([base])
        found = [each for each in pipeline.report().findings if _subject(each) in damage.subjects]
        # The trailer may come afterwards, by an amendment.
        messages = trailers.messages_between(self._repository, base, self.head) if found else []
        declared = trailers.named_in(pipeline.runner, messages)
        return [each for each in found if self._is_about_change(each) and (each.rule, each.path) not in declared]

    def _is_about_change(self, finding: Finding) -> bool:
        traits = self._checks.traits(finding)
        return (finding.binding and traits.history) or traits.depends_on == "git"

    def _blank(self, pipeline: Pipeline) -> list[str]:
        return [*filter(self._is_blank, pipeline.runner.state_files)]

    def _is_blank(self, path: str) -> bool:
        try:
            is_small = os.stat(os.path.join(self._place.root, path)).st_size <= _LONGEST_BLANK
            return is_small and not self._checks.project.disk.read(path, _LONGEST_BLANK).strip()
        except (OSError, Unreadable):
            return False

    def _has_text(self, commit: "Commit | None", path: str) -> bool:
        return commit is not None and bool(self._checks.project.store.open(commit, path).raw.strip())


def _goes_stale(traits: Kind) -> bool:
    return not traits.history and (traits.about == "approvals" or traits.depends_on == "clock")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:_DIGEST_LENGTH]


def key_of(finding: Finding) -> str:
    # Each further edit to a decided record gives another count of words, and so another fingerprint.
    return _subject(finding) + ("" if finding.protects == "record" and finding.binding else finding.fingerprint)


def _gist(finding: Finding) -> str:
    """What stays the same in a file of another name."""
    return digest(finding.rule + finding.message.replace(globs.parent(finding.path) + "/", "/"))


def _subject(finding: Finding) -> str:
    return digest(finding.path) + digest(finding.rule)


def _shared_folders(pipeline: Pipeline) -> list[set[str]]:
    """For each workspace that sessions share, the folders with state files in them."""
    return [
        {*map(globs.parent, workspace.files(pipeline.comparison.subject))} - {workspace.root}
        for workspace in pipeline.runner.workspaces
        if workspace.pack.settings.get("shared_worktree")
    ]
