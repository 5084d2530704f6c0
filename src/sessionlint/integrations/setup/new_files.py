"""Files that `init` creates where they are missing: the configuration, a workflow, a workspace."""

import os
import re

from sessionlint.engine import templates
from sessionlint.engine.policy import CONFIG_FILE, Policy
from sessionlint.errors import SessionlintError
from sessionlint.integrations.setup import Step, existing
from sessionlint.integrations.setup.source import Source
from sessionlint.wording import suggestion

_CONFIG = """\
# `sessionlint rules` lists the rules, and `sessionlint explain RULE` shows a rule's options.
version: 1
packs: [auto]
# exclude: [tests/fixtures/**]
# rules:
#   common/relative-paths: error
"""
_WORKFLOW = """\
name: sessionlint
on: [push, pull_request, merge_group]
permissions:
  contents: read
jobs:
  sessionlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: {action}
"""


def _create(root: str, name: str, text: str, note: str = "") -> Step:
    path = os.path.normpath(os.path.join(root, name))
    if not os.path.realpath(path).startswith(os.path.join(root, "")):
        raise SessionlintError(f"{name} would lie outside {root}")
    if os.path.lexists(path):
        return Step(f"{name} exists, and was left as it is.")
    return Step(f"Wrote {name}.{note}", path, text.encode())


def config(root: str) -> list[Step]:
    return [_create(root, CONFIG_FILE, _CONFIG)]


def workflow(root: str, source: Source | None) -> list[Step]:
    hosted = re.search(r"github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$", source.url) if source else None
    action = f"{hosted[1]}@{source.revision}" if source and hosted else "OWNER/sessionlint@main"
    note = "" if hosted else " In it, replace OWNER with the GitHub account that hosts sessionlint."
    return [_create(root, ".github/workflows/sessionlint.yml", _WORKFLOW.format(action=action), note)]


def workspace(root: str, policy: Policy, pack_name: str, name: str, branch: str | None) -> list[Step]:
    template = policy.active[pack_name].template if pack_name in policy.active else None
    if template is None:
        choices = [one for one, pack in policy.active.items() if pack.template]
        raise SessionlintError(f"no pack '{pack_name}' has a template{suggestion(pack_name, choices)}")
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}", name):
        raise SessionlintError("--name takes up to 80 letters, digits, hyphens and underscores")
    blanks = {"name": name}
    planned = [
        _create(root, templates.fill(path, blanks), templates.fill(text, blanks))
        for path, text in template["files"].items()
    ]
    ignore_file = os.path.join(root, ".gitignore")
    text = existing.text_of(ignore_file)
    present = {line.strip().strip("/") for line in text.splitlines()}
    if lines := [line for line in template.get("ignore", ()) if line.strip("/") not in present]:
        added = text + ("\n" if text and not text.endswith("\n") else "") + "".join(line + "\n" for line in lines)
        planned.append(
            Step(f"Added {', '.join(lines)} to .gitignore.", ignore_file, existing.encoded_like(added, text))
        )
    if branch and "branch" in template and branch.partition("/")[0] != template["branch"].partition("/")[0]:
        planned.append(Step(f"These files belong on a branch of their own, such as {template['branch']}."))
    return planned
