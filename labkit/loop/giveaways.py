"""Spot descriptions that hand the agent what a check is looking for. A warning, not a proof."""

import dis
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import CodeType

from labkit.checks.verify import Check, read_checks

_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?!\w)")
_SEQUENCE = re.compile(r"\d+(?:\s*,\s+-?\d+){2,}|[\[(]-?\d+(?:,-?\d+){2,}")
_STATED_ANSWER = re.compile(
    r"(?:\bexpected|==|\)\s*(?:=|->|is|gives|returns?|equals?|(?:should|must) (?:be|return|equal|end \w+)))"
    r":?\s*([-\[({\"']*\d[^;]*|[\[({\"'][^;]*)",
    re.IGNORECASE,
)


def leaks(goal_checks: Iterable[Check], goal: str = "") -> list[str]:
    """Return a warning for each description that quotes an answer or an input which `goal` does not.

    Args:
        goal_checks: A list of `(description, predicate)` pairs.
        goal: The task as the agent reads it. What it says already is no leak.

    Example:
        ```python
        for warning in leaks([("prints 34", lambda out: "34" in out)], "Print the tenth number."):
            print(warning)
        ```
    """
    warnings = []
    for description, predicate in read_checks(goal_checks):
        if given := _given_away(str(description), predicate, goal):
            warnings.append(
                f'The description "{description!s:.200}" shows the agent {given:.60}, which it can copy. '
                "Say what is wrong, not what the check tries or expects."
            )
    return warnings


def _given_away(description: str, predicate: object, goal: str) -> str:
    for pattern in (_SEQUENCE, _STATED_ANSWER):
        for match in pattern.finditer(description):
            if (quoted := match.group(match.lastindex or 0)) not in goal:
                return quoted
    if not goal:
        return ""  # a lone number or phrase may well be part of a goal that we were not shown
    public, said = set(_NUMBER.findall(goal)), set(_NUMBER.findall(description))
    for secret in _constants(predicate, depth=4):
        if isinstance(secret, str) and len(secret) >= 4 and re.search(r"[\dA-Z]{2}", secret):
            if secret in description and secret not in goal:
                return secret
        elif len(text := str(secret)) > 1 and text in said - public:
            return text
    return ""


def _constants(value: object, depth: int) -> Iterator[str | float]:
    """The numbers and strings written in a predicate, or held by it."""
    inner: list[object] = []
    if isinstance(value, str | float) or (isinstance(value, int) and abs(value) < 10**100):
        yield value
    elif isinstance(value, list | tuple | frozenset | set):
        inner = list(value)[:200]
    elif isinstance(value, CodeType):
        # From Python 3.14, a number under 256 is written in its instruction.
        small = (each.argval for each in dis.get_instructions(value) if each.opname == "LOAD_SMALL_INT")
        inner = [(*value.co_consts, *small)]
    elif code := getattr(value, "__code__", None):
        inner = [code, *(getattr(value, "__globals__", {}).get(name) for name in code.co_names)]
        for cell in getattr(value, "__closure__", None) or ():
            with suppress(ValueError):
                inner.append(cell.cell_contents)
    for item in inner if depth else ():
        yield from _constants(item, depth - 1)
