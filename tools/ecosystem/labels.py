"""What became of each labelled finding in a build's report."""

from results import LEVELS, Finding, Result
from tables import VERDICTS, Label

FATES = (*LEVELS, "elsewhere", "gone")


def fates(labels: list[Label], result: Result) -> list[str]:
    """For each label, the level at its line; or `elsewhere`, if the rule has another error or warning in the file."""
    findings = sorted(result.findings, key=lambda finding: LEVELS.index(finding.level))
    joined = {(finding.rule, finding.path, finding.commit) for finding in result.joined}
    taken: set[Finding] = set()
    found = {}
    # A finding answers one label. Where labels share a line, the true ones are served first.
    for index, label in sorted(enumerate(labels), key=lambda item: VERDICTS.index(item[1].verdict)):
        place = (label.rule, label.path, label.commit if label.command == "audit" else None)
        in_file = [finding for finding in findings if (finding.rule, finding.path, finding.commit) == place]
        if same := next((finding for finding in in_file if finding.line == label.line and finding not in taken), None):
            taken.add(same)
            found[index] = same.level
        else:
            is_told = place in joined or any(finding.level != "note" for finding in in_file)
            found[index] = "elsewhere" if is_told else "gone"
    return [found[index] for index in range(len(labels))]
