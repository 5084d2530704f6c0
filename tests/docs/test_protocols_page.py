"""The page on protocols names each of their rules, and no other."""

import re

import pytest

from support.repos import PROJECT


@pytest.mark.parametrize("pack", ["blueprint", "swarm", "working-notes", "journal", "feature"])
def test_every_rule_stands_beside_a_requirement(pack):
    page = (PROJECT / "docs/protocols.md").read_text(encoding="utf-8")
    rules = {file.stem for file in (PROJECT / "rules" / pack).glob("*.yaml")} - {"pack"}
    assert set(re.findall(rf"`{pack}/([a-z-]+)`", page)) == rules
