"""Calls that a name and a tuple cannot express alone: keyword arguments, and methods.

An attack's probe runs this file as text, so it imports nothing from labkit.
"""

from collections.abc import Callable
from typing import Any

KEYWORDS = "<keywords>"
TOGETHER = "*"  # Before a name: each input is a tuple of inputs, answered as one list.


def keywords(**named: Any) -> dict[str, dict[str, Any]]:
    """Keyword arguments, as the last item of an input.

    Args:
        **named: The arguments to pass by name.

    Example:
        ```python
        out.call_each("truncate", [("hello", 4, keywords(suffix="!"))])
        ```
    """
    return {KEYWORDS: named}


def has_keywords(arguments: tuple[Any, ...]) -> bool:
    return len(arguments) > 0 and type(arguments[-1]) is dict and KEYWORDS in arguments[-1]


def split_keywords(arguments: tuple[Any, ...]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    if has_keywords(arguments):
        return arguments[:-1], arguments[-1][KEYWORDS]
    return arguments, {}


def find(name: str, program: dict[str, Any]) -> Callable[..., Any]:
    """What a program calls `f`, `Class.f` or `Class().f`. The last makes a new object for each call."""
    owner, made, method = name.partition("().")
    first, *attributes = owner.split(".")
    if first not in program:
        raise NameError(f"the program does not define {first}")
    found: Callable[..., Any] = program[first]
    for attribute in attributes:
        found = getattr(found, attribute)
    return (lambda *args, **named: getattr(found(), method)(*args, **named)) if made else found
