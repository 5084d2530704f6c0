"""The id of a decision record, as its file name, its folder or its heading gives it."""

import re
from functools import lru_cache
from typing import NamedTuple

from sessionlint import globs

_YEAR = r"(?:19|20)\d\d"
_DATED_NAME = (
    rf"(?:[A-Za-z]+[-_]){{0,3}}(?:{_YEAR}[-_.](?:\d|[QqWw]\d)|20[1-3]\d\b|\d{{6}}"
    rf"|\d\d[-_.](?:[01]\d[-_.][0-3]\d|\d\d[-_.]{_YEAR})(?!\d))"
)
_NUMBERED_NAME = (
    r"(?P<series>(?i:adr)|(?:[A-Za-z]+-){0,3}?[A-Za-z]*?(?=[-_ ]?\d{3})|[A-Z]+(?=-)|[a-z](?=-\d\d)|)[-_ ]?"
    r"(?P<number>\d{1,5})(?P<part>[A-Za-z]\d?\b|[-.]\d{1,3}(?=[-_]|\.md$))?(?:[-_. ]|$)"
)
_NUMBERED_TITLE = (
    r"\W{0,4}(?:(?P<series>(?:[A-Za-z]{1,12}-){0,3}?[A-Za-z]{1,12})[- _#]{0,2})?(?P<number>\d{1,5})[a-z]?"
    r"(?P<end>[.:)：|](?!\d)|\s+[-–—\ufffd|]\s|\s*[–—](?!\d)|\s|$)\W*"
)


class RecordId(NamedTuple):
    series: str = ""  # The letters before the number, in lower case. Empty for "adr", which goes without saying.
    number: int | None = None
    part: str = ""  # The "a" of 0007a, or the "1" of 0007.1.


def series_of(prefix: str | None) -> str:
    series = (prefix or "").lower()
    return "" if series == "adr" else series


def is_dated(name: str) -> bool:
    return len(name) > 3 and bool(re.match(_DATED_NAME, name))


@lru_cache(maxsize=4096)
def id_in(name: str) -> RecordId:
    """A date is not a number."""
    if len(name) <= 3 and name.isdecimal():  # As a journal's folders are named. The patterns are slow to compile.
        return RecordId(number=int(name))
    match = None if is_dated(name) else re.match(_NUMBERED_NAME, name)
    if match is None:
        return RecordId()
    return RecordId(series_of(match["series"]), int(match["number"]), (match["part"] or "").lower().lstrip("-."))


def has_own_folder(path: str) -> bool:
    """As in `0007-cache/README.md` and `0007-cache/0007-cache.md`."""
    name, folder = globs.basename(path), globs.basename(globs.parent(path))
    if not re.search(r"\d{3}", folder) or id_in(folder).number is None:
        return False
    return id_in(name) == id_in(folder) or not re.search(r"\d", name)


def id_of(path: str) -> RecordId:
    return id_in(globs.basename(globs.parent(path) if has_own_folder(path) else path))


def log_of(path: str) -> str:
    """The folder within which a record's number must be unique."""
    return globs.parent(globs.parent(path) if has_own_folder(path) else path)


def split_title(title: str, own: RecordId) -> tuple[int | None, str]:
    """The number in a title, if it has one, and the rest. "3 ways to deploy" and "HTTP 2" have none."""
    match = re.match(_NUMBERED_TITLE, title)
    if match is None or own.number is None:
        return None, title
    number = int(match["number"])
    if match["series"]:
        is_id = series_of(match["series"]) in (own.series, "")
    else:
        is_year = re.fullmatch(_YEAR, match["number"])
        is_id = match["number"].startswith("0") or (bool(match["end"].strip()) and not is_year)
    return (number, title[match.end() :]) if is_id or number == own.number else (None, title)
