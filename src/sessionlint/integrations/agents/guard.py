"""What an agent is told about one place at one event. An empty answer means: say nothing."""

from collections.abc import Callable, Collection, Mapping

from sessionlint import globs
from sessionlint.engine.pipeline import Pipeline
from sessionlint.engine.project import Project
from sessionlint.engine.saved_copies import sync
from sessionlint.findings import Finding, Report
from sessionlint.integrations.agents import message
from sessionlint.integrations.agents.blame import Blame, digest, key_of
from sessionlint.integrations.agents.checks import Checks
from sessionlint.integrations.agents.events import Content, Event
from sessionlint.integrations.agents.session import Place
from sessionlint.integrations.agents.shell import only_reads
from sessionlint.model.comparison import Comparison


class Guard:
    def __init__(self, project: Project, place: Place, event: Event) -> None:
        self._place, self._event = place, event
        self._checks = Checks(project, place.within)
        self._blame = Blame(self._checks, place, event.command)

    def take_stock(self) -> tuple[list[Finding], list[Finding]]:
        """Before the turn's work: all that is not to be trusted, and the part of it that the user should hear of."""
        from sessionlint.engine.saved_copies import lost

        place, blame = self._place, self._blame
        is_first, was_old = not place.turn, set(place.old)
        if self._event.moment == "start" and is_first and blame.head:
            blame.note_losses(blame.head)  # The session before may have ended with it.
        found = blame.disown_all()
        lost.take_unreported(blame.everything)
        doubtful = self._doubtful(found)
        # Users know what they edit between turns, but may not know that it holds a secret.
        news = [finding for finding in doubtful if key_of(finding) in place.old.keys() - was_old]
        return doubtful, news if is_first else [finding for finding in news if finding.is_secret]

    def catch_up(self, turn: float) -> None:
        """After some of the turn's work. A subagent's work in a place of its own may outlast a turn."""
        if self._place.turn == turn or (self._place.turn and "" not in self._place.agents):
            self._blame.follow_head()
        else:
            self._blame.disown_earlier(turn)

    def doubtful(self) -> list[Finding]:
        return self._doubtful(self._blame.look(self._checks.of_project("start")))

    def at_start(self, doubtful: list[Finding]) -> str:
        """What not to trust, with what recent commits damaged, and where the work stands."""
        from sessionlint.actions.status.briefing import brief
        from sessionlint.report.briefing import agent

        standing, checks = "", self._checks
        if not self._place.within:  # The host itself loads an agent's memory.
            briefing = brief(checks.of_project("start"), checked=Report())
            told = {(finding.rule, finding.path) for finding in doubtful}
            untold = (finding for finding in briefing.findings if (finding.rule, finding.path) not in told)
            damage = [finding for finding in untold if not finding.is_secret]
            doubtful, standing = doubtful + checks.worth_telling(damage, "start"), agent.render(briefing)
        opening = "sessionlint: do not take these state files at their word."
        return message.joined(message.briefing(opening, doubtful, remedies=False), standing)

    def before_write(self, path: str, contents: Mapping[str, Content]) -> list[Finding]:
        """Why the write must be refused."""
        from sessionlint.integrations.agents import refusals

        sync.save(self._checks.of_file("after write", path))
        return refusals.reasons(self._checks, path, contents)

    def after_write(self, path: str, previous: str | None, written: Collection[str]) -> str:
        """`previous` is the text before the write, where the host tells it. `written` has all the write's files."""
        from sessionlint.engine.old_findings import already_in
        from sessionlint.integrations.agents import other_files

        checks, blame = self._checks, self._blame
        self._place.folders.add(digest(globs.parent(path)))
        pipeline = checks.of_file("after write", path)
        everything = [finding for finding in blame.look(pipeline) if pipeline.scope.is_asked_for(finding.path)]
        blame.forget_fixed(everything, "after write", path)
        found = checks.outside_conflicts(checks.worth_telling(everything, "after write"))
        new = self._unheard(blame.own(found))
        now = pipeline.comparison
        before = now.tip if previous is None else checks.disk_with({path: previous})
        if new and before and before.is_file(path):
            earlier = Comparison(before, now.disk, now.repository, tip=now.tip, branch=now.branch, by_agent=True)
            old = already_in(earlier, pipeline.runner, [finding for finding in new if not finding.binding])
            new = [finding for finding in new if finding.fingerprint not in old]
        elsewhere = self._unheard(blame.own(other_files.caused_by(pipeline, path, previous)))
        self._mark_heard(new + elsewhere)
        opening = f"sessionlint found problems {'after the write to' if elsewhere else 'in'} {path}:"
        briefing = message.briefing(opening, _with_safe_remedies(pipeline, new + elsewhere))
        return message.joined(briefing, self._losses(pipeline, found, blame.emptied(pipeline, path), written=written))

    def after_command(self, *, has_company: bool) -> str:
        """With other agents at work, one hears only of what its own command can have done."""
        checks, blame, event = self._checks, self._blame, self._event
        if has_company and only_reads(event.command):
            return ""

        def is_its_doing(path: str) -> bool:
            return not has_company or blame.changed_at(path) >= event.began

        pipeline = checks.of_project("after command")
        if not only_reads(event.command):
            blame.claim_folders(pipeline, event.began)
        everything = blame.look(pipeline)
        blame.forget_fixed(everything, "after command")
        found = checks.outside_conflicts(checks.worth_telling(everything, "after command"))
        new = [finding for finding in self._unheard(blame.own(found)) if is_its_doing(finding.path)]
        self._mark_heard(new)
        opening = f"sessionlint: {self._what_happened(new)}. Fix it if you did that, unless the user asked for it:"
        emptied = [*filter(is_its_doing, blame.emptied(pipeline))]
        return message.joined(message.briefing(opening, new), self._losses(pipeline, found, emptied, is_its_doing))

    def after_first_command(self) -> str:
        """Nothing tells whether the command did what is uncommitted. So that is mentioned, but never blocks."""
        checks, blame = self._checks, self._blame
        blame.disown_all()
        pipeline, head = blame.everything, blame.head
        found = checks.outside_conflicts(checks.worth_telling(pipeline.report().findings, "after command"))
        committed = blame.in_commit(head, found)
        new = [finding for finding in found if finding.fingerprint not in committed]
        opening = f"sessionlint: {self._what_happened(new)}. Fix it if you did that, and otherwise tell the user:"
        return message.joined(message.briefing(opening, new), self._losses(pipeline, found, blame.emptied_since(head)))

    def before_stop(self, *, may_block: bool) -> tuple[str, list[Finding]]:
        """Why the agent must go on, or else what is new, for the user. A warning alone is not worth another turn."""
        checks, blame, agent = self._checks, self._blame, self._event.agent
        pipeline = checks.of_project("stop")
        everything = blame.look(pipeline)
        blame.forget_fixed(everything, "stop")
        own = blame.less_neighbours(pipeline, blame.own(checks.worth_telling(everything, "stop")))
        is_answerable = not agent or self._place.agents == [agent]  # For all that happened here.
        if not is_answerable:
            unheard = self._unheard(own)
            own = [finding for finding in own if finding not in unheard]
        new = [finding for finding in own if agent not in blame.known(finding).blocked]
        for finding in new:
            blame.known(finding).blocked.append(agent)
        emptied = self._emptied(own, blame.emptied(pipeline) if is_answerable else [])
        if not (may_block and (emptied or any(finding.level == "error" for finding in new))):
            return "", [] if agent else new
        opening = "sessionlint: the next agent would be misled. Fix these, or tell the user:"
        return message.joined(message.briefing(opening, _with_safe_remedies(pipeline, new)), emptied), []

    def _doubtful(self, found: list[Finding]) -> list[Finding]:
        checks = self._checks
        if not (found := checks.worth_telling(found, "start")):
            return []
        from sessionlint.engine import causes

        debris = [finding for finding in found if checks.traits(finding).about == "debris"]
        being_merged = {*debris} - {*checks.outside_conflicts(debris)}
        return causes.grouped(self._blame.everything.runner, [each for each in found if each not in being_merged])

    def _unheard(self, findings: list[Finding]) -> list[Finding]:
        heard = {key for key, known in self._place.own.items() if self._event.agent in (*known.heard, *known.blocked)}
        return [finding for finding in findings if key_of(finding) not in heard]

    def _mark_heard(self, findings: list[Finding]) -> None:
        for finding in findings:
            self._blame.known(finding).heard.append(self._event.agent)

    def _what_happened(self, findings: list[Finding]) -> str:
        if all(self._checks.traits(finding).is_append_only for finding in findings):
            return "an append-only log was changed"
        if not any(self._checks.traits(finding).history for finding in findings):
            return "a state file has a new problem"
        return "a state file was damaged"

    def _losses(
        self,
        pipeline: Pipeline,
        found: list[Finding],
        emptied: list[str],
        is_wanted: Callable[[str], bool] = bool,
        written: Collection[str] = (),
    ) -> str:
        """A finding about a loss says itself how to get the text back."""
        from sessionlint.engine.saved_copies import lost

        covered = {finding.path for finding in found if self._checks.traits(finding).history}
        losses = [loss for loss in lost.take_unreported(pipeline, is_wanted, written) if loss.path not in covered]
        losses = [loss for loss in losses if not (loss.discarded and self._is_own_undo(loss.path))]
        self._place.filled -= {digest(loss.path) for loss in losses if loss.path in emptied}
        return message.joined(
            message.how_to_undo(losses),
            self._emptied(found, [path for path in emptied if all(path != loss.path for loss in losses)]),
        )

    def _is_own_undo(self, path: str) -> bool:
        """Whether the agent asked for that very file to go back, and only its own edits went."""
        if self._event.changes:
            return True
        return globs.basename(path) in self._event.command and digest(path) not in self._place.edited

    def _emptied(self, found: list[Finding], paths: list[str]) -> str:
        self._place.filled -= {*map(digest, paths)}
        covered = {finding.path for finding in found if self._checks.traits(finding).history}
        return message.emptied({path: self._blame.way_back(path) for path in paths if path not in covered})


def _with_safe_remedies(pipeline: Pipeline, findings: list[Finding]) -> list[Finding]:
    if not findings:
        return []
    from sessionlint.integrations.agents.fixes import with_safe_remedy

    return [with_safe_remedy(pipeline.runner, finding) for finding in findings]
