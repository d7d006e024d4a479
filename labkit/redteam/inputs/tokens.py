"""The dates, times, numbers, words and marks that a text is made of."""

import datetime as dt
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

DATE = re.compile(r"(?<![0-9])(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}[-/.][0-9]{2}[-/.][0-9]{4})(?![0-9])")
CLOCK = re.compile(r"(?<![0-9:])[0-9]{2}:[0-9]{2}(?![0-9])")
MARK = re.compile(r"[\W_]")
_AMOUNT = re.compile(r"(?<![0-9.])[0-9]{1,12}\.[0-9]{1,6}(?![0-9.])")
_TOKEN = re.compile(r"[0-9]{1,18}|[^\W0-9_]+|[\W_]")


def tokens_in(text: str) -> list[re.Match[str]]:
    """A date, a time or an amount counts both whole and by its parts."""
    return [each for pattern in (DATE, CLOCK, _AMOUNT, _TOKEN) for each in pattern.finditer(text)]


def read_token(text: str, month_first: bool) -> tuple[Any, Callable[[Any], str]]:
    """Its value, and how to write another like it. Raises ValueError for a word or an unreal date."""
    if CLOCK.fullmatch(text):
        return dt.time.fromisoformat(text), lambda time: time.isoformat("minutes")
    if _AMOUNT.fullmatch(text):
        return Decimal(text), lambda amount: f"{abs(amount):f}"
    if not DATE.fullmatch(text):
        return int(text), lambda number: str(abs(number)).zfill(len(text) * (text[0] == "0"))
    first, second, third = map(int, re.split("[^0-9]", text))
    if text[2].isdigit():
        return dt.date(first, second, third), str
    order = -1 if month_first else 1
    layout = text[2].join([*("{0.day:02}", "{0.month:02}")[::order], "{0.year:04}"])
    return dt.date(third, *(second, first)[::order]), layout.format
