"""An entry in .pre-commit-config.yaml. It is spliced in as text, so every other byte stays."""

import json
import os
import re
from textwrap import indent

from ruamel.yaml import YAML

from sessionlint.engine import sources
from sessionlint.errors import ConfigError
from sessionlint.integrations.setup import Step, existing
from sessionlint.integrations.setup.source import Source

FILE = ".pre-commit-config.yaml"

_INSTALLED = """\
- repo: local
  hooks:
    - id: sessionlint
      name: sessionlint
      entry: sessionlint hook pre-commit
      language: system
      files: ^[^-/][^/]*$
      always_run: true
      require_serial: true
      stages: [pre-commit, pre-merge-commit, pre-push, manual]
"""


def steps(root: str, source: Source | None) -> list[Step]:
    path = os.path.join(root, FILE)
    text = existing.text_of(path)
    data = sources.parse(FILE, text, None)
    repos = data.get("repos") or [] if isinstance(data, dict) else None
    if not isinstance(repos, list) or not all(isinstance(repo, dict) for repo in repos):
        raise ConfigError(FILE, 1, "`repos` must be a list of repositories")
    if any(
        isinstance(hook, dict) and hook.get("id") == "sessionlint" for repo in repos for hook in repo.get("hooks") or ()
    ):
        return [Step(f"{FILE} already has the hook.")]
    entry = _INSTALLED
    if source:
        entry = (
            f"- repo: {json.dumps(source.url)}\n  rev: {json.dumps(source.revision)}\n  hooks:\n    - id: sessionlint\n"
        )
    changed = _with_entry(text.replace("\r\n", "\n"), entry)
    if changed is None or not _is_right(changed, data | {"repos": [*repos, *sources.parse(FILE, entry, None)]}):
        raise ConfigError(FILE, 1, "`repos` is written in a form that cannot be added to safely; make it a block list")
    note = "" if source else " It runs the sessionlint on your PATH; --source pins a git URL instead."
    return [
        Step(
            f"Added the hook to {FILE}; `pre-commit install` turns it on.{note}",
            path,
            existing.encoded_like(changed, text),
        )
    ]


def _is_right(text: str, expected: object) -> bool:
    try:
        return sources.parse(FILE, text, None) == expected
    except ConfigError:
        return False


def _with_entry(text: str, entry: str) -> str | None:
    lines = text.removesuffix("\n").split("\n") if text else []
    document = YAML(typ="safe", pure=True).compose(text)
    pairs = (
        [pair for pair in document.value if pair[0].value == "repos"] if document and document.id == "mapping" else []
    )
    if not pairs:
        return "\n".join([*lines, "repos:", indent(entry, "  ")])
    key, repos = pairs[0]
    if not repos.value or repos.id == "scalar":
        end, margin = key.start_mark.line + 1, "  "
        lines[end - 1] = re.sub(r" *(?:\[ *\]|null|~)", "", lines[end - 1], count=1)
    elif repos.flow_style:
        return None
    else:
        first = lines[repos.start_mark.line]
        margin = first[: len(first) - len(first.lstrip())]
        end = min(repos.end_mark.line + bool(repos.end_mark.column), len(lines))
        while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
            end -= 1
    return "\n".join([*lines[:end], indent(entry, margin).rstrip("\n"), *lines[end:]]) + "\n"
