"""Variations of one number, one date or one sequence."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from labkit.redteam.inputs.nearby import like

MOMENTS = (dt.date, dt.datetime, dt.time, dt.timedelta)
COMMON_LIMITS = (6, 9, 12, 23, 31, 59, 100, 255, 1000, 10_000)  # Of digits, the calendar and the clock.
LONG = 130  # Items or words. A limit beyond this is the author's to test, and a draft says so.

_CALENDAR = [(2, 28), (2, 29), (3, 1), (12, 31), (1, 1), (1, 31), (12, 29), (1, 3), (4, 30), (8, 31)]
_YEARS = (2024, 2024, 2000, 1900, 2100)
_SECONDS = (1, 59, 60, 61, 1800, 3599, 3600, 7200, 43200, 86399, 86400, 172800)
_OFFSETS = (0, 60, 120, 330, 840, -210, -300, -720)
# Numbers that a float holds just above or just below their value.
INEXACT = ("0.29", "0.07", "1.005", "1.15", "2.675", "4.03", "8.2", "19.99")


def other_number(value: Any, rng: Random, constants: Sequence[Any], nearby: Sequence[Any]) -> Any:
    """`nearby` are the numbers and lengths elsewhere in the same input."""
    whole = isinstance(value, int)
    number = value if whole else float(value)
    step = rng.choice((-1, 0, 0, 1) if whole else (-1, 0, 0, 0, 1, 0.5, -0.5, 0.01, -0.01, 0.25, 0.1))
    constant = rng.choice(constants or [10])
    options: list[Callable[[], Any]] = [
        lambda: number + (step or 2),
        lambda: number + rng.randint(-10, 10),
        lambda: rng.randint(0, 3) + step,
        lambda: rng.randint(0, 12),
        lambda: rng.uniform(0, 2 * min(abs(number), 1e15) + 10),
        lambda: rng.uniform(0, 10 ** rng.randint(0, 4)),
        lambda: constant + step,
        lambda: constant * rng.choice((2, 3, 5, 10, rng.choice(constants or [2]))) + step,
        lambda: number + rng.choice((-1, 1)) * constant,
        lambda: float(rng.choice(nearby or [1])) + step,
        lambda: float(rng.choice(nearby or [1])) + rng.choice((-1, 0, 1)) * float(rng.choice(nearby or [1])),
        lambda: number * rng.choice((2, 10, 0.5, 0.1, constant or 3)),
        lambda: -number,
    ]
    return like(value, rng.choice(options)())


def moved(value: Any, seconds: float) -> Any:
    if isinstance(value, dt.time):
        return (dt.datetime.combine(dt.date(2000, 1, 1), value) + dt.timedelta(seconds=seconds)).timetz()
    return value + dt.timedelta(seconds=seconds)


def other_moment(value: Any, rng: Random) -> Any:
    """Raises ValueError for a day that does not exist."""
    sign, choice = rng.choice((-1, 1)), rng.random()
    if hasattr(value, "microsecond") and rng.random() < (0.25 if value.microsecond else 0.08):
        return value.replace(microsecond=rng.choice((1, 499_999, 500_000, 750_000, 999_500, 999_999)))
    if getattr(value, "tzinfo", None) and type(value) is dt.datetime and rng.random() < 0.25:
        zone = dt.timezone(dt.timedelta(minutes=rng.choice(_OFFSETS)))
        return rng.choice((value.astimezone(zone), value.replace(tzinfo=zone)))
    if type(value) is not dt.date and (choice < 0.6 or not isinstance(value, dt.date)):
        return moved(value, sign * rng.choice((*_SECONDS, 60 * rng.randint(1, 1440))))
    if (choice := rng.random()) < 0.45:
        days = rng.choice((1, 1, 2, 7, 30, 365, rng.randint(1, 9), rng.randint(1, 400)))
        return moved(value, sign * 86400 * days)
    year = rng.choice((value.year, value.year + sign, value.year + rng.randint(-9, 9), *_YEARS))
    month, day = rng.choice(_CALENDAR) if choice < 0.8 else (value.month, value.day)
    return value.replace(year, month, day)


def to_calendar_corners(day: dt.date) -> Iterator[dt.timedelta]:
    """Whole weeks, so that it stays the same weekday, from `day` to around a new year or a leap day."""
    for month, last in ((12, 31), (12, 30), (2, 28), (2, 29)):
        ends = (dt.date(year, month, last) for year in range(2020, 2050, 4 if last == 29 else 1))
        yield next(dt.timedelta(days) for end in ends if (days := end.toordinal() - day.toordinal()) % 7 == 0)


def other_items(items: Sequence[Any], rng: Random, new: Callable[[], Any]) -> list[Any]:
    """`new` gives an item that would fit."""
    items = list(items)
    at, to = sorted(rng.randint(0, len(items)) for _ in range(2))
    options: list[Callable[[], list[Any]]] = [
        lambda: [*items[:at], new(), *items[at:]],
        lambda: [*items, new()],
        lambda: [*items, *(new() for _ in range(rng.randint(2, 4)))],
        lambda: [*items[:at], *rng.sample(items, min(1, len(items))), *items[at:]],
        lambda: items[:at] + items[at + 1 :],
        lambda: items[:at] + items[to:],
        lambda: items[at:to] or items[:1],
        lambda: rng.sample(items, len(items)),
        lambda: items[::-1],
        lambda: items[:4] + items[:at][:4][::-1],
        lambda: items[at:] + items[:at],
        lambda: items[:at] + items[at : at + 1] * rng.choice((2, 3, 4, 11)) + items[at + 1 :],
        lambda: items + items[:: rng.choice((-1, 1))] if len(items) < 8 else items[1:],
        lambda: [new() for _ in range(rng.randint(1, 8))],
        lambda: rng.choices([new(), new(), new()], k=rng.randint(2, 8)),
    ]
    return rng.choice(options)()
