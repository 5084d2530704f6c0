"""Times `check` on each hostile input of the tests, in each kind of file, under a cap of 1 GB."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.hostile import CONTENTS
from support.repos import COMMAND, TOKEN, Repo

FILES = {
    "journal": [".journal/001/NOTES.md", ".journal/INDEX.md"],
    "blueprint": ["blueprint/SESSION.md", "blueprint/journal.md", "blueprint/index.md"],
    "adr": ["docs/adr/0001-keep-a-decision-log.md", "docs/adr/README.md"],
    "swarm": [".claude/session/tasks/demo/gates.md"],
    "feature": [".session/feature/demo/CURRENT.md"],
}
SECONDS = 5


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def seconds_for(repo: Repo, path: str, content: str) -> float:
    clean = repo.read(path)
    repo.write(path, f"{clean}{content}\n{TOKEN}\n")
    started = time.perf_counter()
    done = subprocess.run([COMMAND, "check", "--concise"], cwd=repo.root, capture_output=True, preexec_fn=cap)
    seconds = time.perf_counter() - started
    repo.write(path, clean)
    return seconds if done.returncode == 1 and b"common/secrets" in done.stdout else float("inf")


def main() -> int:
    os.environ["SESSIONLINT_NO_CACHE"] = "1"
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        repo = Repo(folder)
        repo.git("init", "-q", "-b", "journal/dev")
        for pack in FILES:
            repo.scaffold(pack)
        repo.git("add", "--all", "--force")
        repo.git("-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "-qm", "Add workspaces")
        for name, make in CONTENTS.items():
            if name in sys.argv[1:] or not sys.argv[1:]:
                content = make()
                times = {path: seconds_for(repo, path, content) for paths in FILES.values() for path in paths}
                slowest = max(times, key=times.__getitem__)
                print(f"{times[slowest]:5.1f} s  {name}, in {slowest}", flush=True)
                worst = max(worst, times[slowest])
    return int(worst > SECONDS)


if __name__ == "__main__":
    sys.exit(main())
