"""Read a time as a person types it, or refuse it. Times are kept in UTC without a zone, as in nbgrader."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

_EXAMPLE = "Write it as 2027-03-01 17:00+01:00, or as 2027-03-01 17:00 Europe/Berlin."
# Abbreviations in wide use for one offset only, each with a place that uses it. CST, IST and BST are not.
_ABBREVIATIONS = {
    "Europe/Lisbon": {"WET": 0, "WEST": 1},
    "Europe/Berlin": {"CET": 1, "CEST": 2},
    "Europe/Helsinki": {"EET": 2, "EEST": 3},
    "America/New_York": {"EST": -5, "EDT": -4},
    "America/Denver": {"MST": -7, "MDT": -6},
    "America/Los_Angeles": {"PST": -8, "PDT": -7},
    "Asia/Tokyo": {"JST": 9},
    "Australia/Sydney": {"AEST": 10, "AEDT": 11},
    "Pacific/Auckland": {"NZST": 12, "NZDT": 13},
}
_CLOCK = r"\d{1,2}(?::\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?)"
_TYPED = re.compile(rf"(?P<day>.*?\d.*?)[T ](?P<clock>{_CLOCK}) ?(?P<zone>.*)", re.IGNORECASE)
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])(\d{1,2})(?::?([0-5]\d))?", re.IGNORECASE)


def read_time(text: str, *, local: bool = False) -> datetime:
    """The moment that `text` names, in UTC. Raises ValueError, with the fix, if it could mean two.

    Args:
        text: A day, a time of day and perhaps a zone: an offset, a place or an abbreviation.
        local: Take a time with no zone as this machine's. Otherwise it is in UTC, as for nbgrader.

    Example:
        ```python
        read_time("2027-07-01 17:00 CEST")  # 15:00
        ```
    """
    from dateutil import parser

    plain = " ".join(re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text)).split())
    if not (typed := _TYPED.fullmatch(plain)):
        raise ValueError(f"{text!r} needs a day and a time of day. {_EXAMPLE}")
    naive, day_first = f"{typed['day']} {typed['clock']}", not re.match(r"\d{4}", plain)
    try:
        # What is left out or can be read in two ways comes out differently.
        time: datetime = parser.parse(naive, default=datetime(2000, 1, 1), ignoretz=True)
        other = parser.parse(naive, default=datetime(2004, 3, 3), dayfirst=day_first, ignoretz=True)
    except (ValueError, OverflowError):
        raise ValueError(f"{text!r} is no date. {_EXAMPLE}") from None
    if time != other or not re.search(r"\d{4}", typed["day"]):
        raise ValueError(f"{text!r} does not say for certain which day it is. {_EXAMPLE}")
    weekdays = {parser.parserinfo().weekday(word) for word in re.findall("[A-Za-z]+", typed["day"])}
    if weekdays - {None, time.weekday()}:
        raise ValueError(f"{time:%Y-%m-%d} is a {time:%A}, so {text!r} names two days. {_EXAMPLE}")
    zone = _zone(typed["zone"], time) if typed["zone"] else None if local else UTC
    first, second = (time.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if first != second:
        raise ValueError(f"The clocks change at {text!r}. Give the offset, as in 2027-03-01 17:00+01:00.")
    return first.replace(tzinfo=None)


def shown(time: datetime) -> str:
    """With its zone, and also in this machine's where that is another."""
    here = time.replace(tzinfo=UTC).astimezone()
    return f"{time:%Y-%m-%d %H:%M} UTC" + (f" ({here:%Y-%m-%d %H:%M %Z})" if here.utcoffset() else "")


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _zone(name: str, time: datetime) -> tzinfo:
    if name.upper() in ("Z", "UTC", "GMT"):
        return UTC
    if (offset := _OFFSET.fullmatch(name)) and int(offset[2]) <= 14:
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    for place, offsets in _ABBREVIATIONS.items():
        if name.upper() in offsets:
            zone, in_force = (
                timezone(timedelta(hours=offsets[name.upper()])),
                time.replace(tzinfo=ZoneInfo(place)),
            )
            if in_force.utcoffset() != zone.utcoffset(None):  # people say CET or PST all year round
                raise ValueError(
                    f"On {time:%Y-%m-%d}, {place} keeps {in_force.tzname()}, not {name}. "
                    f"Write {in_force.tzname()} or {place}, or give the offset."
                )
            return zone
    if known := _places().get(name.replace(" ", "_").casefold()):
        return ZoneInfo(known)
    raise ValueError(f"{name!r} is not the name of one time zone. {_EXAMPLE}")


@cache
def _places() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones() if "/" in name}
