"""Dates and times as people and agents write them."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

DAY = 86400

_TIMESTAMP = re.compile(
    r"(?<!\d)(\d{4})[-/.‑–](\d\d?)[-/.‑–](\d\d?)(?!\d)"
    r"(?:(?:[Tt_]|,? +(?:at |@ )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([AaPp])[Mm]\b)?"
    r"(?P<zone> ?\(?(?:Z\b|(?:UTC|GMT)?(?P<sign>[+-])(?P<hours>0\d|1[0-4])(?::?(?P<minutes>\d\d))?\b|UTC\b|GMT\b))?)?"
)


class Timestamp(NamedTuple):
    seconds: float  # Taken as UTC where there is no zone.
    has_time: bool
    has_zone: bool
    text: str


def find(text: str) -> Timestamp | None:
    """The first date in `text`, if it is a real one."""
    match = _TIMESTAMP.search(text)
    if match is None:
        return None
    year, month, day, hour, minute, second = map(int, match.groups("0")[:6])
    if match[7] and hour <= 12:
        hour = hour % 12 + (12 if match[7] in "Pp" else 0)
    try:
        seconds = datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
    except ValueError:
        return None
    if match["sign"]:
        seconds -= int(match["sign"] + "1") * (int(match["hours"]) * 3600 + int(match["minutes"] or 0) * 60)
    return Timestamp(seconds, bool(match[4]), bool(match["zone"]), match[0])


def of_clock(seconds: float) -> Timestamp:
    return Timestamp(seconds, True, True, datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%MZ"))


def surely_before(earlier: Timestamp, later: Timestamp) -> float:
    """By how many seconds at least, allowing a day for a missing time and a day for a zone that only one has."""
    doubt = DAY * (not earlier.has_time) + DAY * (earlier.has_zone != later.has_zone)
    return later.seconds - earlier.seconds - doubt
