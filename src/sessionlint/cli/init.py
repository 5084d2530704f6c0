"""Report what is detected, and set up what is asked for. Nothing is ever overwritten."""

from argparse import ArgumentParser, Namespace

from sessionlint.cli import here
from sessionlint.cli.options import say
from sessionlint.engine.judging import Judgement
from sessionlint.engine.request import Request
from sessionlint.integrations.setup import Step, claude_settings, git_hook, new_files, pre_commit_entry, source
from sessionlint.storage import write_atomically
from sessionlint.wording import counted, listed

EXAMPLES = """\
  sessionlint init                               what is here, and what could be set up
  sessionlint init --git-hook                    check every commit
  sessionlint init --pre-commit --workflow       through pre-commit, and on GitHub
  sessionlint init --agent claude                guard an agent's writes
  sessionlint init --workspace feature --name search"""


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--git-hook", action="store_true", help="install a plain git hook")
    add("--pre-commit", action="store_true", help="add the hook to .pre-commit-config.yaml")
    add("--workflow", action="store_true", help="write a GitHub Actions workflow")
    add("--agent", choices=("claude",), help="add hooks to this agent's project settings")
    add("--config", action="store_true", help="write .sessionlint.yaml")
    add("--workspace", metavar="PACK", help="start a workspace of this convention")
    add("--name", default="first-task", help="the new workspace's task or feature (default: first-task)")
    add(
        "--source", metavar="URL@REV", help="where pre-commit and the workflow get sessionlint (default: where pip did)"
    )


def _steps(judgement: Judgement, options: Namespace) -> list[Step]:
    project, root = judgement.project, judgement.project.root
    origin = source.parse(options.source) if options.source else source.installed()
    steps = []
    if options.workspace:
        steps += new_files.workspace(root, judgement.policy, options.workspace, options.name, judgement.scene.branch)
    if options.config:
        steps += new_files.config(root)
    packs = [space.pack for space in judgement.run.spaces] + (
        [judgement.policy.active[options.workspace]] if options.workspace else []
    )
    is_shared = any(pack.settings.get("shared_worktree") for pack in packs)
    if options.pre_commit and is_shared:
        steps.append(
            Step("Agents share this work tree, and pre-commit's stash can lose their entries: using a plain git hook.")
        )
    elif options.pre_commit:
        steps += pre_commit_entry.steps(root, origin)
    if options.git_hook or (options.pre_commit and is_shared):
        steps += git_hook.steps(project.require_repository("a git hook"))
    if options.workflow:
        steps += new_files.workflow(root, origin)
    if options.agent:
        steps += claude_settings.steps(root)
    return steps


def run(options: Namespace) -> int:
    with here.judged(Request()) as judgement:
        steps = _steps(judgement, options)
    for step in steps:
        if step.path:
            write_atomically(step.path, step.content, step.mode)
        say(step.said)
    with here.judged(Request()) as judgement:
        report = judgement.report()
    found = [f"{workspace.pack} at {workspace.root}" for workspace in report.workspaces]
    say(
        f"Detected {listed(found, 8)}."
        if found
        else "No workspace found; `sessionlint init --workspace PACK` starts one."
    )
    if report.fails("warning"):
        counts = f"{counted(report.count('error'), 'error')} and {counted(report.count('warning'), 'warning')}"
        advice = " After `sessionlint baseline`, only new ones fail." if report.fails() else ""
        say(f"`sessionlint check` shows today's {counts}.{advice}")
    if not steps:
        say("Nothing was set up. Ask for --git-hook, --pre-commit, --workflow, --agent claude or --config.")
    return 0
