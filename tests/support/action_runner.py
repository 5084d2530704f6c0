"""Runs the steps of action.yml as GitHub's runner would. A `uses` step is recorded, not run."""

import re
import sys
from typing import NamedTuple
from urllib.parse import unquote

from ruamel.yaml import YAML

from support.repos import PROJECT

ACTION = YAML(typ="safe").load(PROJECT / "action.yml")
INSTALL_STEP = "Install sessionlint"


class Command(NamedTuple):
    name: str
    properties: dict
    message: str


class Outcome(NamedTuple):
    status: int
    log: str
    outputs: dict
    summary: str
    uploads: list  # The `with` of each upload that would have run.

    @property
    def errors(self):
        """The rules of the error annotations."""
        return [command.properties["title"] for command in commands_in(self.log) if command.name == "error"]


def commands_in(log):
    """Every line that the runner would obey."""
    assert "##[" not in log
    commands = []
    for line in re.split("[\r\n]", log):
        if line.lstrip().startswith("::"):
            head, _, message = line.lstrip().removeprefix("::").partition("::")
            name, _, pairs = head.partition(" ")
            properties = dict(pair.split("=", 1) for pair in pairs.split(",") if pair)
            commands.append(Command(name, {key: unquote(value) for key, value in properties.items()}, unquote(message)))
    return commands


def run_action(job, inputs, *, runner_temp, action_path, install):
    assert set(inputs) <= set(ACTION["inputs"])
    context = {f"inputs.{name}": inputs.get(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
    output_file, summary_file = job.checkout.root.parent / "output", job.checkout.root.parent / "summary"
    summary_file.write_text("")
    variables = job.variables | {
        "RUNNER_TEMP": str(runner_temp),
        "GITHUB_ACTION_PATH": str(action_path),
        "GITHUB_OUTPUT": str(output_file),
        "GITHUB_STEP_SUMMARY": str(summary_file),
    }
    status, log, uploads = 0, "", []
    for step in ACTION["runs"]["steps"]:
        if status or not _holds(step.get("if"), context) or (step.get("name") == INSTALL_STEP and not install):
            continue
        if step.get("uses", "").startswith("actions/setup-python@"):
            context[f"steps.{step['id']}.outputs.python-path"] = sys.executable
        elif "uses" in step:
            uploads.append(_filled(step["with"], context))
        else:
            assert step["shell"] == "bash" and "${{" not in step["run"]
            output_file.write_text("")
            shell = ("bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", step["run"])
            done = job.checkout.execute(*shell, env=variables | _filled(step.get("env", {}), context))
            status, log = done.returncode, log + done.stdout + done.stderr
            for line in output_file.read_text().splitlines():
                name, value = line.split("=", 1)
                context[f"steps.{step['id']}.outputs.{name}"] = value
    outputs = _filled({name: spec["value"] for name, spec in ACTION["outputs"].items()}, context)
    return Outcome(status, log, outputs, summary_file.read_text(), uploads)


def _filled(templates, context):
    def value(match):
        return context[match[1]] if match[1].startswith("inputs.") else context.get(match[1], "")

    return {name: re.sub(r"\$\{\{ (\S+) \}\}", value, template) for name, template in templates.items()}


def _holds(condition, context):
    comparisons = [re.fullmatch(r"(\S+) == '(\w+)'", part) for part in condition.split(" && ")] if condition else []
    return all(context[match[1]].lower() == match[2] for match in comparisons)
