"""YAML from users, within limits that stop alias bombs and endless nesting."""

from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

MAX_CHARACTERS = 100_000
MAX_VALUES = 20_000
MAX_DEPTH = 40


class BadYaml(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line, self.cause = line, cause


def load(text: str, typ: str = "safe") -> Any:
    """With `typ="base"`, every scalar stays a string."""
    if len(text) > MAX_CHARACTERS:
        raise BadYaml(1, f"it is over {MAX_CHARACTERS:,} characters")
    yaml = YAML(typ=typ, pure=True)
    yaml.composer.warn_double_anchors = False  # The warning would quote the file.
    try:
        root = yaml.compose(text)
        _check_size(root)
        return None if root is None else yaml.constructor.construct_document(root)
    except RecursionError:
        raise BadYaml(1, f"it nests deeper than {MAX_DEPTH} levels") from None
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError) as error:
        # Only the cause is kept: the full text quotes the file.
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", None) or "a value cannot be read"
        raise BadYaml(mark.line + 1 if mark else 1, str(cause).split(" with value ")[0]) from None


def _check_size(root: Node | None) -> None:
    pending = [(root, 0)]
    for _ in range(MAX_VALUES):
        if not pending:
            return
        node, depth = pending.pop()
        if node and depth > MAX_DEPTH:
            raise BadYaml(node.start_mark.line + 1, f"it nests deeper than {MAX_DEPTH} levels")
        if isinstance(node, MappingNode):
            pending += [(value, depth + 1) for pair in node.value for value in pair]
        elif isinstance(node, SequenceNode):
            pending += [(value, depth + 1) for value in node.value]
    raise BadYaml(1, f"it expands to over {MAX_VALUES:,} values")


def line_of(text: str, path: list[str | int]) -> int:
    """The line of the deepest key or item on `path` that exists."""
    node, line = YAML(typ="safe", pure=True).compose(text), 0
    for step in path:
        if isinstance(node, MappingNode):
            marker, node = next((pair for pair in node.value if pair[0].value == str(step)), (None, None))
        elif isinstance(node, SequenceNode) and isinstance(step, int) and step < len(node.value):
            marker = node = node.value[step]
        else:
            break
        line = marker.start_mark.line if marker else line
    return line + 1
