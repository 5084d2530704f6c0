"""Clones of the real repositories and their reports, made once for all the tests that only read them."""

import subprocess
import tempfile
from functools import cache

import pytest

import sessionlint
from support.repos import SHARED, Repo

CORPUS = SHARED / "corpus"


@cache
def _scratch():
    return tempfile.TemporaryDirectory(prefix="corpus-")


@cache
def clone(name):
    bundle = CORPUS / f"{name}.bundle"
    if not bundle.exists():
        pytest.skip(f"the corpus is not at {CORPUS}")
    root = f"{_scratch().name}/{name}"
    subprocess.run(["git", "clone", "-q", bundle, root], check=True)
    return Repo(root)


@cache
def check_of(name):
    return sessionlint.check(clone(name).root)


@cache
def audit_of(name):
    return sessionlint.audit(clone(name).root)
