"""Finding the items that share an id."""

from collections.abc import Hashable, Iterator
from functools import cache, partial

from sessionlint import globs
from sessionlint.items import asserting
from sessionlint.items.item import Item
from sessionlint.items.select import Selector
from sessionlint.kinds.unique import REMEDY, uses
from sessionlint.model.context import Context
from sessionlint.model.issue import Issue, Options
from sessionlint.numbers import branches, names
from sessionlint.snapshot.base import Snapshot
from sessionlint.wording import quoted


def check(options: Options, context: Context) -> list[Issue]:
    selector = Selector(options["items"], context)
    asserting.note_misspelt_keys(selector, uses(options))
    ours = _by_id(options, selector)
    collisions = [*_collisions(options, context, ours)]
    reported = {issue.path for issue in collisions}
    on_siblings = (issue for issue in _on_siblings(options, context, ours) if issue.path not in reported)
    return [*asserting.reported(selector, _duplicates(options, context, ours)), *collisions, *on_siblings]


def numbered(options: Options, context: Context, path: str) -> names.Numbered | None:
    by_id = _by_id(options, Selector(options["items"], context))
    items = {entry: item for items in by_id.values() for item in items if (entry := _entry(options, item))}
    entry = next((entry for entry, item in items.items() if path in (entry, item.path)), "")
    if not entry:
        return None
    item = items.pop(entry)
    # Finished work may lie in another folder, and keep its number.
    rivals = [name for other in items if "per" not in options and (name := names.name_of(other))]
    free = max([branches.free_number(context, [entry]), *(name.number + 1 for name in rivals)])
    nouns = [item.noun.split()[-1], globs.basename(globs.parent(entry)).removesuffix("s")]
    return names.Numbered([entry], item.path, "", nouns, free)


def _entry(options: Options, item: Item) -> str:
    """The item's file or folder, if it is one and its name has the number in its id."""
    if options["items"][item.type]["from"] not in ("file", "folder"):
        return ""
    name, own = (names.name_of(text) for text in (item.folder or item.path, _id_of(options, item)[1]))
    return item.folder or item.path if name and own and name.number == own.number else ""


def _remedy(options: Options, context: Context, item: Item) -> str:
    """A rule's own words stay. Where they name the command, it gets its path."""
    entry, own = _entry(options, item), context.engine.remedy
    general = names.remedy(entry, item.noun.split()[-1])
    return own.replace(f"`{names.COMMAND}`", names.command(entry)) if general and own != REMEDY else general


def _by_id(options: Options, selector: Selector) -> dict[Hashable, list[Item]]:
    """The keys hold in another snapshot too."""
    holders: dict[Hashable, list[Item]] = {}
    namesakes: dict[Hashable, dict[Hashable, int]] = {}  # Two sections with one heading are two scopes.
    for item in asserting.subjects(options, selector):
        if identity := item.identity(options.get("by", ["id"])):
            name = selector.lasting_scope(options.get("per"), item)
            scopes = namesakes.setdefault(name, {})
            position = scopes.setdefault(selector.scope(options.get("per"), item), len(scopes))
            holders.setdefault((name, identity, position), []).append(item)
    return holders


def _names(items: list[Item]) -> set[tuple[str, ...]]:
    return {item.compared("name") for item in items}


def _id_of(options: Options, item: Item) -> tuple[str, str]:
    """What it is called, and its value."""
    fields = options.get("by", ["id"])
    return " and ".join(fields), ", ".join(map(item.text, fields))


def _duplicates(options: Options, context: Context, ours: dict[Hashable, list[Item]]) -> Iterator[Issue]:
    if same := options.get("unless_same"):
        ours = {
            key: [*{item.identity(same) or item: item for item in items[::-1]}.values()] for key, items in ours.items()
        }
        ours = {key: sorted(items, key=lambda item: (item.path, item.start)) for key, items in ours.items()}
    repeated = {key: items for key, items in ours.items() if len(items) > 1}
    seniors = branches.by_seniority(context) if repeated else []
    earlier = cache(lambda snapshot: _by_id(options, Selector(options["items"], context, snapshot)))

    def newness(key: Hashable, item: Item) -> list[bool]:
        if item.folder:
            return [not snapshot.is_folder(item.folder) for snapshot in seniors]
        return [item.compared("name") not in _names(earlier(snapshot).get(key, [])) for snapshot in seniors]

    for key, items in repeated.items():
        first, second, *rest = sorted(items, key=partial(newness, key))
        (field, value), place = _id_of(options, second), asserting.place_of(first, second)
        holder = place if first.folder else f"the {first.noun} at {place}"
        message = f"{field} {quoted(value)} is already used by {holder}"
        message += f", and by {len(rest):,} more" if rest else ""
        count = f"{len(items):,}"
        issue = asserting.issue_at(options, second, message, "", other=first, value=value, place=place, count=count)
        yield issue._replace(key=f"{second.type} {key} {len(items)}", remedy=_remedy(options, context, second))


def _collisions(options: Options, context: Context, ours: dict[Hashable, list[Item]]) -> Iterator[Issue]:
    if (diverged := context.comparison.diverged) is None:
        return
    base, target = (Selector(options["items"], context, snapshot) for snapshot in diverged)
    before, theirs = _by_id(options, base), _by_id(options, target)
    for key, items in ours.items() if not base.unread else ():
        # Under the same name it is the same work, as after a squash merge.
        if key in theirs and key not in before and _names(items).isdisjoint(_names(theirs[key])):
            (field, value), name = _id_of(options, items[0]), quoted(theirs[key][0].text("name"))
            message = f"the target branch has meanwhile given {field} {quoted(value)} to {name}"
            yield asserting.issue_at({}, items[0], message, "target")._replace(
                binding=True, remedy=_remedy(options, context, items[0])
            )


def _on_siblings(options: Options, context: Context, ours: dict[Hashable, list[Item]]) -> Iterator[Issue]:
    """An id within a file is left out: there the merge itself shows the clash."""
    in_snapshot = cache(lambda snapshot: _by_id(options, Selector(options["items"], context, snapshot)))

    def holders(key: Hashable, snapshot: Snapshot) -> list[str]:
        return [item.folder or item.path for item in in_snapshot(snapshot).get(key, [])]

    def is_same_work(item: Item, snapshot: Snapshot, path: str) -> bool:
        if globs.basename(path) == globs.basename(item.folder or item.path):
            return True
        file = globs.join(path, globs.relative(item.path, item.folder)) if item.folder else path
        return snapshot.is_file(file) and branches.is_retitled(item.document, context.document(file, snapshot))

    for key, (item, *others) in ours.items():
        if others or not (entry := _entry(options, item)):
            continue
        if message := branches.sibling_with(
            context, entry, item.path, partial(holders, key), partial(is_same_work, item)
        ):
            issue = asserting.issue_at({}, item, message, "sibling")
            yield issue._replace(remedy=_remedy(options, context, item), at_most="warning")
