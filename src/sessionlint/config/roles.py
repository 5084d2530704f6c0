"""Roles: what a file is for. A pack gives its files roles, and `role:NAME` stands for them in a list of globs."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from sessionlint import globs

PREFIX = "role:"
Roles = Mapping[str, Sequence[str]]
Frozen = tuple[tuple[str, tuple[str, ...]], ...]


def frozen(roles: Roles) -> Frozen:
    return tuple((role, tuple(patterns)) for role, patterns in roles.items())


def assign(roles: Roles, paths: list[str]) -> Mapping[str, str]:
    """A file has the first role that selects it."""
    return _assigned(frozen(roles), tuple(paths))


@lru_cache(maxsize=64)
def _assigned(roles: Frozen, paths: tuple[str, ...]) -> Mapping[str, str]:
    """Each rule that names a role asks about the same paths."""
    assigned: dict[str, str] = {}
    for role, patterns in roles:
        assigned |= dict.fromkeys(globs.select(patterns, [path for path in paths if path not in assigned]), role)
    return assigned


def select(patterns: Sequence[str], paths: list[str], role_of: Mapping[str, str]) -> list[str]:
    """Like `globs.select`."""
    chosen: set[str] = set()
    for pattern in patterns:
        glob = pattern.removeprefix("!")
        among = paths if glob == pattern else list(chosen)
        if glob.startswith(PREFIX):
            role = glob.removeprefix(PREFIX)
            matching = [path for path in among if role_of.get(path) == role]
        else:
            matching = globs.select([glob], among)
        chosen = chosen.union(matching) if glob == pattern else chosen.difference(matching)
    return sorted(chosen)


def are_named(patterns: Sequence[str]) -> bool:
    return any(pattern.removeprefix("!").startswith(PREFIX) for pattern in patterns)


def written_out(owns: Sequence[str], roles: Roles) -> list[str]:
    """`owns`, with the globs of each role that it names. `role:*` is all of them."""
    written = []
    for glob in owns:
        if glob.startswith(PREFIX):
            named = globs.select([glob.removeprefix(PREFIX)], [*roles])
            written += [own for role in named for own in roles[role] if not own.startswith("!")]
        else:
            written.append(glob)
    return written
