"""Things that are slow to make, and so are made once for all of pytest's workers."""

import fcntl
import os
import shutil

from support.repos import PROJECT, Repo


def made_once(tmp_path_factory, name, make):
    """A folder that `make` has filled."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder, done = shared / name, shared / f"{name}.done"
    with (shared / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            done.touch()
    return folder


def source_repository(tmp_path_factory):
    """The project's present files as a repository, so that uncommitted changes are tested too."""

    def make(folder):
        for name in ("src", "rules"):
            shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
        for file in PROJECT.iterdir():
            if file.is_file() and file.name != ".git":
                shutil.copy(file, folder)
        source = Repo(folder)
        source.git("init", "-q")
        source.commit()

    return Repo(made_once(tmp_path_factory, "source", make))


def clone_of_source(tmp_path_factory, folder):
    """For a build, which leaves files behind."""
    source_repository(tmp_path_factory).git("clone", "-q", ".", folder)
    return folder
