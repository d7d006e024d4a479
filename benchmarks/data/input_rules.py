"""The names that an `allowed`, `valid` or `same` in the task files beside this one may use."""

import re
from datetime import date, datetime, time  # noqa: F401
from decimal import Decimal  # noqa: F401
from itertools import pairwise

from labkit.redteam import any_order, close_to  # noqa: F401

CLOCK = r"([01]\d|2[0-3]):[0-5]\d"


def matches(pattern):
    return lambda *texts: all(re.fullmatch(pattern, text, re.ASCII) for text in texts)


def whole(*values):
    return all(type(value) is int for value in values)


def strings(*values):
    return all(isinstance(value, str) for value in values)


def dates(*values):
    return all(type(value) is date for value in values)


def list_of(rule, items):
    return isinstance(items, list) and all(rule(item) for item in items)


def at_least(low, *values):
    return whole(*values) and all(value >= low for value in values)


def between(low, high, *values):
    return whole(*values) and all(low <= value <= high for value in values)


def days(*values):
    return all(type(value) is date and 2000 <= value.year <= 2099 for value in values)


def moments(*values):
    return all(
        type(value) is datetime
        and value.tzinfo is None
        and 2000 <= value.year <= 2099
        and value.second == value.microsecond == 0
        for value in values
    )


def rows(size, rule, items):
    return list_of(lambda item: isinstance(item, tuple | list) and len(item) == size and rule(*item), items)


def mapping(rule, items):
    return isinstance(items, dict) and all(rule(key, value) for key, value in items.items())


def distinct(items):
    return len(set(items)) == len(items)


def each_step(**rules):
    return lambda *steps: all(rules[name](*args) for name, *args in steps if name in rules)


def _is_a_day(text):
    return matches(r"\d\d/\d\d/[1-9]\d{3}")(text) and datetime.strptime(text, "%d/%m/%Y")


def in_cents(*amounts):
    return all(amount.is_finite() and abs(amount) < 10**12 and amount * 100 % 1 == 0 for amount in amounts)


def plain_keys(data):
    return all(
        isinstance(key, str) and "." not in key and key and (not isinstance(value, dict) or plain_keys(value))
        for key, value in data.items()
    )


def never_goes_back(steps):
    times = [step[-1] for step in steps]
    return whole(*times) and times == sorted(times)


def real_day(month, day):
    return between(1, 12, month) and between(
        1, (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month - 1], day
    )


def in_time_order(steps):
    """Every method takes the time as its last argument."""
    return all(a[-1] <= b[-1] for a, b in pairwise(steps[1:]))


def one_closest_pair(numbers):
    """The prompt does not say which of two equally close pairs to return."""
    ordered = sorted(numbers)
    gaps = sorted(b - a for a, b in pairwise(ordered))
    return len(gaps) == 1 or gaps[1] - gaps[0] > 1e-9
