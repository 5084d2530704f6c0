"""A plain git hook. Unlike the pre-commit framework it stashes nothing, and needs no file on the branch."""

import os
import sys

from sessionlint.errors import SessionlintError
from sessionlint.integrations.setup import Step
from sessionlint.snapshot.repository import Repository
from sessionlint.wording import shell_word

_COMMAND = "sessionlint hook pre-commit"


def steps(repository: Repository) -> list[Step]:
    python = shell_word(sys.executable)
    script = (
        "#!/bin/sh\n# Written by `sessionlint init --git-hook`.\n"
        f"if [ -x {python} ]; then exec {python} -P -m {_COMMAND}; fi\nexec {_COMMAND}\n"
    )
    planned = []
    for name in ("pre-commit", "pre-merge-commit"):  # A merge without conflicts fires only the second.
        path = os.path.join(repository.hooks_folder(), name)
        shown = os.path.relpath(path)
        if not os.path.lexists(path):
            planned.append(Step(f"Installed {shown}.", path, script.encode(), 0o777))
        elif _calls_us(path):
            planned.append(Step(f"{shown} already runs sessionlint."))
        elif planned:
            planned.append(
                Step(f"{shown} is another hook, and was left. To check merges, add to it: {_COMMAND} || exit")
            )
        else:
            raise SessionlintError(
                f"{shown} is another hook, and was left as it is. Add this line to it: {_COMMAND} || exit"
            )
    return planned


def _calls_us(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return _COMMAND.encode() in file.read(1_000_000)
