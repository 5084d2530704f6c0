"""Record today's findings in .sessionlint/baseline.json, so that only new ones fail.

Secrets, and findings about a change (such as lost log entries), are never recorded."""

from argparse import ArgumentParser, Namespace

from sessionlint.cli import options as shared
from sessionlint.cli import project
from sessionlint.config.policy import BASELINE_FILE
from sessionlint.engine import background
from sessionlint.engine.request import Request
from sessionlint.engine.saved_copies import sync
from sessionlint.engine.suppress import baseline
from sessionlint.wording import counted

EXAMPLES = """\
  sessionlint baseline            record all of today's findings
  sessionlint baseline --prune    drop the entries that were fixed, and add none"""


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("--prune", action="store_true", help="only drop entries that no longer match")
    shared.add_config(parser)


def run(options: Namespace) -> int:
    with project.opened_pipeline(Request(config=options.config)) as pipeline:
        report = sync.report_and_save(pipeline)
        findings = [finding for finding in report.findings if background.counts_once_edited(pipeline.runner, finding)]
        old = baseline.parse(pipeline.policy.text(BASELINE_FILE))
        entries = old - pipeline.outcome.stale
        if not options.prune:
            entries |= {baseline.entry_for(finding) for finding in findings if baseline.can_hold(finding)}
        if entries != old or not options.prune:
            baseline.write(pipeline.project.root, entries)
    change = f"{len(entries - old):,} added, {len(old - entries):,} dropped"
    shared.say(f"{BASELINE_FILE} holds {counted(len(entries), 'finding')}: {change}.")
    if left := [finding for finding in findings if finding.level == "error" and not baseline.can_hold(finding)]:
        shared.say(f"{counted(len(left), 'error')} cannot be recorded (secrets, lost text); see `sessionlint check`.")
    return 0
