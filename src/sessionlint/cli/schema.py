"""Print a JSON Schema, with which an editor completes and checks sessionlint's own files."""

from argparse import ArgumentParser, Namespace

from sessionlint import schemas

EXAMPLES = "  sessionlint schema rule > .sessionlint/rule.schema.json"


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("name", choices=schemas.NAMES, help="of .sessionlint.yaml, a rule file or pack.yaml")


def run(options: Namespace) -> int:
    print(schemas.text_of(options.name), end="")
    return 0
