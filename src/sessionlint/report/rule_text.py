"""A rule, explained: for `explain` and for the reference in the docs."""

import json
from collections.abc import Iterator
from textwrap import fill, indent
from typing import Any

from sessionlint import schemas
from sessionlint.engine.packs import Rule


def explain(rule: Rule, examples: dict[str, list[dict[str, Any]]]) -> str:
    lines = [f"{rule.id} ({rule.kind}, {rule.level})", "", fill(rule.summary, 100), ""]
    lines += [fill(f"Why: {rule.why}", 100), "", fill(f"Remedy: {rule.remedy}", 100), ""]
    lines.append(f"Files: {', '.join(rule.files)}")
    known = schemas.load("rule")["$defs"].get(rule.kind, {}).get("properties", {})
    if known:
        lines += ["", "Options (`with`):"]
    for name in sorted(known, key=lambda name: name not in rule.options):
        value = f" = {json.dumps(rule.options[name], ensure_ascii=False)}" if name in rule.options else ""
        lines += [f"  {name}{value}", f"      {known[name]['description']}"]
    for outcome, verb in (("fail", "Fails"), ("pass", "Passes")):
        for example in examples.get(outcome, ()):
            lines += ["", f"{verb}: {example.get('name', '')}".rstrip(": "), *_example(example)]
    return "\n".join(lines) + "\n"


def _example(example: dict[str, Any]) -> Iterator[str]:
    if "branch" in example:
        yield f"  on branch {example['branch']}"
    for key, when in (("before", "in the base, "), ("target", "on the target branch, "), ("files", "")):
        for path, text in example.get(key, {}).items():
            yield (
                f"  {when}{path} is deleted"
                if text is None
                else f"  {when}{path}:\n{indent(text.rstrip(), '    | ', lambda line: True)}"
            )
    for path, pairs in example.get("edit", {}).items():
        yield f"  in {path}:"
        for old, new in zip(pairs[::2], pairs[1::2], strict=False):
            yield from (
                indent(text.strip("\n"), sign) for sign, text in (("    - ", old), ("    + ", new)) if text.strip()
            )
