"""Acting out the examples in rule files, in real folders and repositories."""

import os
import tempfile
import time
from collections.abc import Iterator
from typing import NamedTuple

from sessionlint.engine import templates
from sessionlint.engine.judging import Judgement
from sessionlint.engine.packs import Data, Pack
from sessionlint.engine.policy import Policy
from sessionlint.engine.project import Project
from sessionlint.engine.request import Request, scene_for
from sessionlint.errors import SessionlintError
from sessionlint.findings import Finding
from sessionlint.snapshot.scratch import Scratch

# Assembled here, so that no file holds anything shaped like a real token.
_BLANKS = {"secret": "ghp" + "_" + "a1B2c3" * 6}


class Example(NamedTuple):
    pack: Pack
    rule_id: str
    should_fail: bool
    number: int
    data: Data

    @property
    def name(self) -> str:
        return f"{self.rule_id} {'fail' if self.should_fail else 'pass'} {self.number}" + (
            f" ({self.data['name']})" if "name" in self.data else ""
        )


def of_rule(pack: Pack, rule_id: str) -> Iterator[Example]:
    examples = pack.load(pack.rule_files[rule_id], whole=True).get("examples", {})
    for outcome in ("pass", "fail"):
        for number, data in enumerate(examples.get(outcome, ()), 1):
            yield Example(pack, rule_id, outcome == "fail", number, data)


def fault_of(example: Example) -> str:
    """Why the example does not behave as it says. Empty if it does."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            return _Stage(example, Scratch(os.path.realpath(folder))).play()
        except (SessionlintError, OSError) as error:
            return f"could not be set up: {error}"


class _Stage:
    def __init__(self, example: Example, scratch: Scratch) -> None:
        self._example, self._scratch = example, scratch
        self._blanks = _BLANKS | {"repository": scratch.root, "name": "demo"}
        self._template = example.pack.template or {"files": {}}
        data = example.data
        self._git = data.get("git", "staged" if {"before", "branch", "target"} & set(data) else "none")

    def play(self) -> str:
        example, data, scratch = self._example, self._example.data, self._scratch
        self._set_up()
        start = dict(scratch.files)
        self._apply(data)
        findings = self._findings()
        own = [finding for finding in findings if finding.rule == example.rule_id]
        if not example.should_fail:
            return f"noise: {own[0].path}:{own[0].line}: {own[0].message}" if own else ""
        if not own:
            return "missed: the rule found nothing"
        places = [place for finding in own for place in (finding.path, f"{finding.path}:{finding.line}")]
        if data.get("at", places[0]) not in places:
            return f"reported at {places[1]}, not at {data['at']}"
        if "fixed" in data:
            self._apply(data["fixed"])
        elif self._git == "committed" or not start:
            return ""  # There is no state to go back to.
        else:
            self._apply(
                {
                    "files": dict.fromkeys(scratch.files.keys() - start.keys()) | start,
                    "ages": dict.fromkeys(data.get("ages", ()), 0),
                }
            )
        before = {finding.rule for finding in findings} - {example.rule_id}
        left = [
            finding
            for finding in self._findings()
            if finding.rule not in before and finding.rule != "core/policy-changed"
        ]
        return f"after the remedy, {left[0].rule} says: {left[0].message}" if left else ""

    def _set_up(self) -> None:
        data, scratch = self._example.data, self._scratch
        ignored = (
            {".gitignore": "".join(line + "\n" for line in self._template["ignore"])}
            if "ignore" in self._template
            else {}
        )
        self._write({"files": self._template["files"] | ignored})
        if self._git == "none":
            return
        branch = str(data.get("branch", self._template.get("branch", "main")))
        scratch.git("init", "--quiet", "--template=", f"--initial-branch={branch}")
        if "before" in data:
            self._write({"files": data["before"]})
            self._blanks["head"] = scratch.commit()
        for _ in range(data.get("later_commits", 0)):
            scratch.commit()
        if "target" in data:
            start = dict(scratch.files)
            scratch.git("switch", "--quiet", "--create", "target")
            self._write({"files": data["target"]})
            scratch.commit()
            scratch.git("switch", "--quiet", branch)
            scratch.files = start

    def _write(self, step: Data) -> None:
        files = {
            templates.fill(path, self._blanks): text and templates.fill(text, self._blanks)
            for path, text in step.get("files", {}).items()
        }
        self._scratch.write(files)
        for path, pairs in step.get("edit", {}).items():
            text = self._scratch.files.get(path, "")
            for old, new in zip(pairs[::2], pairs[1::2], strict=False):
                if old not in text:
                    raise SessionlintError(f"{path} does not have the text {old!r}")
                new = templates.fill(new, self._blanks)
                text = text.replace(old, new, 1) if old else text + new
            self._scratch.write({path: text})
        for path, minutes in step.get("ages", {}).items():
            if path in self._scratch.files:
                os.utime(os.path.join(self._scratch.root, path), (time.time() - minutes * 60,) * 2)

    def _apply(self, step: Data) -> None:
        self._write(step)
        self._git = step.get("git", self._git)
        if "branch" in step and step is not self._example.data:
            self._scratch.git("switch", "--quiet", "--force-create", step["branch"])
        if self._git == "untracked" and "git" in step and step is not self._example.data:
            self._scratch.git("rm", "-r", "--quiet", "--cached", "--force", ".")
        elif self._git == "staged":
            self._scratch.stage()
        elif self._git == "committed":
            self._scratch.commit()

    def _findings(self) -> list[Finding]:
        example = self._example
        request = Request(
            rev="HEAD" if self._git == "committed" else None,
            base="target" if "target" in example.data else None,
            target_branch=example.data.get("target_branch"),
            require_gates=example.data.get("require_gates", ()),
        )
        with Project(self._scratch.root) as project:
            policy = Policy([project.disk])
            policy.put_under_test(example.pack, example.rule_id)
            project.adopt(policy, cache_facts=False)
            findings = (
                Judgement(project, policy, scene_for(project, request), request).report(save_copies=False).findings
            )
        return [one for one in findings if one.level != "note" or policy.rule(one.rule).level == "note"]
