"""Run the examples inside rule files. A failing example must also be cleared by its remedy."""

import os
from argparse import ArgumentParser, Namespace

from sessionlint.cli import here
from sessionlint.cli.options import say
from sessionlint.engine import examples, packs, sources
from sessionlint.engine.packs import LOCAL, PACK_FILE, Pack
from sessionlint.engine.policy import LOCAL_RULES, PROJECT_FOLDER
from sessionlint.errors import SessionlintError

EXAMPLES = """\
  sessionlint test                                 this project's own rules, or else the built-in ones
  sessionlint test team/runbook                    a pack
  sessionlint test .sessionlint/rules/owner.yaml   one rule"""


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a rule file, a pack, or a folder of packs")
    parser.add_argument("--built-in", action="store_true", help="the built-in rules, also where a project has its own")


def _pack_in(folder: str) -> Pack:
    folder = os.path.abspath(folder)
    is_pack = os.path.exists(os.path.join(folder, PACK_FILE)) and not folder.replace(os.sep, "/").endswith(LOCAL_RULES)
    return packs.in_folder(folder, sources.parse, None if is_pack else LOCAL)


def _rules_at(path: str) -> list[tuple[Pack, str]]:
    if not os.path.exists(path):
        raise SessionlintError(f"{path} does not exist")
    if os.path.isfile(path):
        pack, name = _pack_in(os.path.dirname(path)), os.path.basename(path)
        return [(pack, rule_id) for rule_id, file in pack.rule_files.items() if name in (file, PACK_FILE)]
    inner = [entry.path for entry in os.scandir(path) if os.path.exists(os.path.join(entry.path, PACK_FILE))]
    if os.path.basename(os.path.abspath(path)) == PROJECT_FOLDER:
        inner += [one for one in [os.path.join(path, os.path.basename(LOCAL_RULES))] if os.path.isdir(one)]
    return [(pack, rule_id) for pack in map(_pack_in, sorted(inner) or [path]) for rule_id in pack.rule_files]


def _default_rules(built_in: bool) -> list[tuple[Pack, str]]:
    with here.policy() as policy:
        own = [pack for pack in policy.packs.values() if not pack.is_built_in]
        chosen = [pack for pack in policy.packs.values() if pack.is_built_in] if built_in or not own else own
        return [(pack, rule_id) for pack in chosen for rule_id in pack.rule_files]


def run(options: Namespace) -> int:
    rules = (
        [one for path in options.paths for one in _rules_at(path)]
        if options.paths
        else _default_rules(options.built_in)
    )
    if not rules:
        raise SessionlintError(f"there is no rule file in {', '.join(options.paths) or LOCAL_RULES}")
    passed = failed = 0
    for pack, rule_id in rules:
        own = list(examples.of_rule(pack, rule_id))
        if lacking := {"pass", "fail"} - {"fail" if example.should_fail else "pass" for example in own}:
            say(f"{rule_id} has no {' or '.join(sorted(lacking))} example")
        for example in own:
            if fault := examples.fault_of(example):
                say(f"FAILED {example.name}: {fault}")
            failed, passed = failed + bool(fault), passed + (not fault)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)
