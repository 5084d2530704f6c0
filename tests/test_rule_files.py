"""Every built-in rule is valid, explains itself, and behaves as its examples say."""

import pytest

from sessionlint.engine import examples, packs, sources

PACKS = packs.built_in(sources.parse)
RULES = [(pack, rule_id) for pack in PACKS.values() for rule_id in pack.rule_files]


@pytest.mark.parametrize(("pack", "rule_id"), RULES, ids=[rule_id for _, rule_id in RULES])
def test_rule(pack, rule_id):
    data = pack.load(pack.rule_files[rule_id], whole=True)
    assert {"level", "summary", "why", "remedy"} <= data.keys()
    assert data["examples"]["pass"] and data["examples"]["fail"]
    assert list(data)[-1] == "examples", "a run reads the file only up to its examples"
    assert {one.name: fault for one in examples.of_rule(pack, rule_id) if (fault := examples.fault_of(one))} == {}


@pytest.mark.parametrize("pack", PACKS.values(), ids=PACKS)
def test_pack_ends_with_its_template(pack):
    assert list(pack.load(packs.PACK_FILE, whole=True))[-1] == "template"
