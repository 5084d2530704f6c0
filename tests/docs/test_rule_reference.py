import runpy

from support.repos import PROJECT


def test_the_reference_agrees_with_the_rule_files():
    tool = runpy.run_path(str(PROJECT / "tools/rule_reference.py"))
    assert tool["PAGE"].read_text(encoding="utf-8") == tool["page"](), "run `python tools/rule_reference.py`"
