"""Builds a small repository with one fault of each family, and shows the report. `make demo` runs it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

RECORD = "blueprint/decisions/ADR-001-keep-state-in-files.md"


class Example:
    def __init__(self, root: Path) -> None:
        self.root = root
        # Neither the reader's git settings nor a surrounding hook or CI job may change the result.
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("GIT", "SESSIONLINT_"))}
        self._environment = kept | {"GIT_CONFIG_GLOBAL": os.devnull, "SESSIONLINT_NO_CACHE": "1"}

    def run(self, *command: str, quiet: bool = True) -> int:
        output = subprocess.DEVNULL if quiet else None
        return subprocess.run(command, cwd=self.root, env=self._environment, stdout=output, check=quiet).returncode

    def git(self, *words: str) -> None:
        self.run("git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", *words)

    def sessionlint(self, *words: str, quiet: bool = True) -> int:
        return self.run(sys.executable, "-m", "sessionlint", *words, quiet=quiet)

    def append(self, path: str, text: str) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        with (self.root / path).open("a", encoding="utf-8") as file:
            file.write(text)

    def replace(self, path: str, old: str, new: str) -> None:
        file = self.root / path
        file.write_text(file.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def start_well(example: Example) -> None:
    example.git("init", "--quiet", "--initial-branch=main")
    example.sessionlint("init", "--workspace", "blueprint", "--name", "shop")
    example.sessionlint("init", "--workspace", "swarm", "--name", "checkout")
    example.append("cart.py", "TAX = 0.19\n")
    example.append(".gitignore", ".journal/\n")
    example.git("add", "--all")
    example.git("commit", "--quiet", "--message=Start the shop")
    example.sessionlint("gate", "record", "review", "APPROVE")
    example.sessionlint("check", "--fail-on", "warning")


def go_wrong(example: Example) -> None:
    token = "ghp" + "_" + "d3m0Ab" * 6
    example.replace("blueprint/NEXT.md", "## Already done (do not redo)\n\n", "")
    example.append("blueprint/SESSION.md", "".join(f"Diary line {number}.\n" for number in range(80)))
    example.append("blueprint/NEXT.md", f"- Deploy with GH_TOKEN={token}\n- Read /home/dev/shop/cart.py\n")
    example.replace("blueprint/journal.md", "The workspace exists", "Everything is finished")
    example.replace(RECORD, "Accepted", "Proposed")
    example.replace("cart.py", "0.19", "0.91")
    example.sessionlint("init", "--workspace", "journal")
    example.git("add", "--force", ".journal")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        example = Example(Path(folder))
        start_well(example)
        go_wrong(example)
        print("$ sessionlint check", flush=True)
        return 0 if example.sessionlint("check", *sys.argv[1:], quiet=False) == 1 else 1


if __name__ == "__main__":
    sys.exit(main())
