"""Plain values as Python text, and back."""

import ast
import datetime
import math
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

from labkit.redteam.tasks.records import CLASS, MEMBER
from labkit.sandbox.calling import split_keywords

Args = tuple[Any, ...]

# All that `literal` writes besides literals, and so all that `read_value` will call.
_BUILDERS = {
    "builtins": ("float", "complex", "set", "frozenset"),
    "datetime": ("date", "time", "datetime", "timedelta", "timezone"),
    "decimal": ("Decimal",),
    "fractions": ("Fraction",),
    "zoneinfo": ("ZoneInfo",),
    "numpy": ("array", "empty"),
    "pandas": ("DataFrame", "Series", "Timestamp", "Timedelta"),
}
_HOMES = {name: home for home, names in _BUILDERS.items() for name in names}
_BUILT = re.compile(rf"\b({'|'.join(_HOMES)})\(|\b(timezone)\.utc")
_AS_REPR = frozenset({type(None), bool, str, bytes})
_QUOTED = re.compile(r"""b?'(?:[^'\\\n]|\\.)*'|b?"(?:[^"\\\n]|\\.)*\"""")
_START = re.compile(  # All of a simple value, or a larger one up to its first bracket.
    rf"(?<!\w)(?:{_QUOTED.pattern})|(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|\b(?:True|False|None)\b"
    r"|\b(?:datetime\.\w+|Decimal|Fraction|set)\(|[\[({]"
)


class Found(NamedTuple):
    """A literal or a call inside a longer text."""

    value: Any
    start: int
    end: int


def literal(value: Any, classes: bool = False) -> str:
    """Source text for a plain value. Unlike `repr`, it covers infinities and gives sets one order.

    With `classes`, a dataclass reads as its own call, which is for people: `read_value` refuses it.
    """
    if type(value) in _AS_REPR:
        return repr(value)
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if isinstance(value, int) and value.bit_length() > 10_000:
        return hex(value)  # Python refuses to read or write so many decimal digits.
    if isinstance(value, int | float):
        return repr(value)
    if isinstance(value, list | tuple):
        items = ", ".join([literal(item, classes) for item in value])
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' if len(value) == 1 else ''})"
    if isinstance(value, dict) and classes and CLASS in value:
        fields = ", ".join(f"{key}={literal(item, True)}" for key, item in value.items() if key != CLASS)
        return f"{value[CLASS]}.{value[MEMBER]}" if MEMBER in value else f"{value[CLASS]}({fields})"
    if isinstance(value, dict):
        pairs = ", ".join(f"{literal(key)}: {literal(item, classes)}" for key, item in value.items())
        return f"{{{pairs}}}"
    if isinstance(value, set | frozenset):
        text = "{" + ", ".join(sorted(map(literal, value))) + "}" if value else "set()"
        return text if isinstance(value, set) else f"frozenset({text})"
    return _library_literal(value)


def _library_literal(value: Any) -> str:
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if numpy and isinstance(value, numpy.ndarray):
        start = f"array({literal(value.tolist())}" if value.size else f"empty({value.shape}"
        return f"{start}, {str(value.dtype)!r})"
    if pandas and isinstance(value, pandas.DataFrame):
        return f"DataFrame({literal(dict(value.items()))})"
    if pandas and isinstance(value, pandas.Series):
        items = value.astype(object).where(value.notna(), None).tolist()
        is_numbered = value.index.equals(pandas.RangeIndex(len(value)))
        index = "" if is_numbered else f", {literal(value.index.tolist())}"
        return f"Series({literal(items)}{index}, dtype={str(value.dtype)!r})"
    return re.sub(r"\b(datetime|zoneinfo)\.(?=\w+[(.])", "", repr(value))


def imports_for(text: str) -> str:
    """The lines that a program needs before it can hold this text of `literal`'s."""
    names = sorted({name or zone for name, zone in _BUILT.findall(text)})
    return "".join(f"from {_HOMES[name]} import {name}\n" for name in names if _HOMES[name] != "builtins")


def call_text(function: str, args: Args) -> str:
    positional, named = split_keywords(args)
    parts = [literal(arg, True) for arg in positional]
    return f"{function}({', '.join(parts + [f'{key}={literal(arg, True)}' for key, arg in named.items()])})"


def shorten(text: str, width: int = 200) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def parse(source: str) -> ast.Module:
    """`ast.parse`, without warnings about somebody else's escape sequences."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source)


def read_value(text: str) -> Any:
    """Undo `literal`. Raises `ValueError` for any other text, and never runs it."""
    try:
        [statement] = parse(text.strip()).body
        return _built(statement.value if isinstance(statement, ast.Expr) else statement)
    except Exception as error:  # NumPy and pandas have errors of their own.
        raise ValueError(str(error)) from error


def _built(node: Any) -> Any:
    match node:
        case ast.List() | ast.Tuple() | ast.Set():
            return {ast.List: list, ast.Tuple: tuple, ast.Set: set}[type(node)](map(_built, node.elts))
        case ast.Dict():
            return dict(zip(map(_built, node.keys), map(_built, node.values), strict=True))
        case ast.Attribute(attr="utc"):
            return datetime.UTC
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in _HOMES:
            named = {str(keyword.arg): _built(keyword.value) for keyword in node.keywords}
            return getattr(import_module(_HOMES[name]), name)(*map(_built, node.args), **named)
    try:
        return ast.literal_eval(node)
    except ValueError:
        raise ValueError(f"line {getattr(node, 'lineno', 1)} holds code, not a value") from None


def closing_bracket(text: str, start: int) -> int | None:
    """The position just after the bracket that closes the one at `start`."""
    depth, position = 0, start
    while position < len(text):
        if text[position] in "'\"" and (quoted := _QUOTED.match(text, position)):
            position = quoted.end()
            continue
        depth += (text[position] in "([{") - (text[position] in ")]}")
        position += 1
        if depth == 0:
            return position
    return None


def calls_of(text: str, name: str) -> list[Found]:
    """The outermost calls whose name fits the pattern `name`, each with the text between its brackets."""
    calls: list[Found] = []
    for match in re.finditer(rf"\b(?:{name})\s*\(", text):
        if not (calls and match.start() < calls[-1].end) and (end := closing_bracket(text, match.end() - 1)):
            calls.append(Found(text[match.end() : end - 1], match.start(), end))
    return calls


def literals_in(text: str) -> Iterator[Found]:
    """The outermost literals in a piece of prose, from left to right."""
    position = 0
    while match := _START.search(text, position):
        start, position = match.start(), match.start() + 1
        if end := closing_bracket(text, match.end() - 1) if match[0][-1] in "([{" else match.end():
            with suppress(ValueError):
                found, position = Found(read_value(text[start:end]), start, end), end
                yield found
