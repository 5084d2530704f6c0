"""The files that pre-commit and GitHub read, before each tool's own validator."""

import pytest
from ruamel.yaml import YAML

from support.action_runner import ACTION
from support.repos import PROJECT, Repo

WORKFLOWS = sorted((PROJECT / ".github" / "workflows").glob("*.yml"))


@pytest.mark.parametrize(
    "command",
    [
        ["pre-commit", "validate-manifest", ".pre-commit-hooks.yaml"],
        ["pre-commit", "validate-config", ".pre-commit-config.yaml"],
        ["check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml"],
        ["check-jsonschema", "--builtin-schema", "vendor.github-workflows", *WORKFLOWS],
        ["zizmor", "--offline", "--strict-collection", "action.yml", *WORKFLOWS],
    ],
    ids=["hooks", "pre-commit config", "action", "workflows", "zizmor"],
)
def test_the_validator_accepts_it(command, tmp_path):
    done = Repo(PROJECT).execute(*command, env={"PRE_COMMIT_HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)})
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_projects_workflow_uses_the_action_with_inputs_that_it_has():
    jobs = [job for workflow in WORKFLOWS for job in YAML(typ="safe").load(workflow)["jobs"].values()]
    [step] = [step for job in jobs for step in job["steps"] if step.get("uses") == "./"]
    assert set(step["with"]) <= set(ACTION["inputs"])
