"""A plain git hook. Unlike the pre-commit framework it stashes nothing, and needs no file on the branch."""

import os
import sys

from sessionlint.errors import SessionlintError
from sessionlint.integrations.setup import Step
from sessionlint.snapshot.repository import Repository
from sessionlint.wording import shell_word

_COMMAND = "sessionlint hook pre-commit"
# The interpreter comes first, since an editor's git seldom has the PATH of the user's shell.
_SCRIPT = """\
#!/bin/sh
# Written by `sessionlint init --git-hook`.
if [ -x {python} ]; then exec {python} -P -m {command}; fi
exec {command}
"""


def steps(repository: Repository) -> list[Step]:
    folder = _hooks_folder(repository)
    commit_hook = os.path.join(folder, "pre-commit")
    if os.path.lexists(commit_hook) and _COMMAND not in _text_of(commit_hook):
        shown = os.path.relpath(commit_hook)
        if "hook-impl" in _text_of(commit_hook):
            raise SessionlintError(
                f"{shown} belongs to the pre-commit framework, and was left as it is. "
                "For a plain hook, run `pre-commit uninstall` first"
            )
        raise SessionlintError(f"{shown} is another hook, and was left as it is. Add to it: {_COMMAND} || exit")
    # A merge without conflicts fires only the second.
    return [_step(commit_hook), _step(os.path.join(folder, "pre-merge-commit"))]


def _hooks_folder(repository: Repository) -> str:
    folder = repository.hooks_folder()
    setting = repository.git.text("config", "--show-scope", "--type=path", "--get", "core.hooksPath", accept=(0, 1))
    scope, _, value = setting.partition("\t")
    if scope in ("global", "system") and os.path.isabs(value):
        raise SessionlintError(
            f"core.hooksPath makes all your repositories share {folder}, so nothing was written. Add `{_COMMAND}` "
            "to the hook there, or give this repository its own: git config core.hooksPath .git/hooks"
        )
    return folder


def _step(path: str) -> Step:
    shown = os.path.relpath(path)
    if not os.path.lexists(path):
        script = _SCRIPT.format(python=shell_word(sys.executable), command=_COMMAND)
        return Step(f"Installed {shown}.", path, os.fsencode(script), 0o777)
    if _COMMAND not in _text_of(path):
        return Step(f"{shown} is another hook, and was left as it is. To check merges, add to it: {_COMMAND} || exit")
    if not os.access(path, os.X_OK):
        return Step(f"{shown} names sessionlint, but git skips it until you run: chmod +x {shell_word(shown)}")
    return Step(f"{shown} already runs sessionlint.")


def _text_of(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read(1_000_000)
