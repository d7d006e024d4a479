"""How a task is called: a function or a method, a class by a sequence of calls, or a program on its input.

An input is a tuple of arguments. To vary one, `open` turns it into steps, each a method's name and its
arguments by name, and `close` turns steps back. A function or a program has one step, whose name is "".
"""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

from labkit.redteam.tasks.literals import Args, read_value
from labkit.sandbox.calling import keywords, split_keywords

Step = tuple[str, dict[str, Any]]
Steps = list[Step]

UNKNOWN: Any = object()


class Parameter(NamedTuple):
    name: str
    hint: ast.expr | None = None
    required: bool = True
    default: Any = UNKNOWN  # Also where it is no literal.
    by_keyword: bool = False


def parameters_of(node: ast.FunctionDef | ast.ClassDef, in_a_class: bool = False) -> list[Parameter]:
    """A method's are without the object. A class's are its fields, as in a dataclass or a named tuple."""
    if isinstance(node, ast.ClassDef):
        fields = (each for each in node.body if isinstance(each, ast.AnnAssign))
        return [Parameter(ast.unparse(f.target), f.annotation, not f.value, _value(f.value)) for f in fields]
    given = node.args
    names = [*given.posonlyargs, *given.args, *given.kwonlyargs]
    defaults = [*[None] * len(names), *given.defaults, *given.kw_defaults]
    parameters = [
        Parameter(arg.arg, arg.annotation, default is None, _value(default), arg in given.kwonlyargs)
        for arg, default in zip(names, defaults[-len(names) :], strict=False)
    ]
    takes_the_object = in_a_class and "staticmethod" not in map(ast.unparse, node.decorator_list)
    return parameters[1:] if takes_the_object else parameters


def _value(node: ast.expr | None) -> Any:
    with suppress(ValueError):
        return read_value(ast.unparse(node)) if node else UNKNOWN
    return UNKNOWN


class Signature:
    """`methods` maps each name that a step may have to its parameters. A class's own name comes first."""

    def __init__(self, methods: dict[str, list[Parameter]]) -> None:
        self.methods = methods

    def open(self, args: Args) -> Steps:
        steps = [("", *args)] if "" in self.methods else args
        return [(name, self._by_name(name, tuple(rest))) for name, *rest in steps]

    def close(self, steps: Steps) -> Args | None:
        """None if no call has these steps."""
        calls = tuple((name, *self._in_order(name, named)) for name, named in steps)
        return calls[0][1:] if "" in self.methods else calls

    def with_defaults(self, step: Step) -> dict[str, Any]:
        parameters = self.methods.get(step[0], ())
        return {each.name: each.default for each in parameters if each.default is not UNKNOWN} | step[1]

    def _names(self, method: str, count: int) -> list[str]:
        names = [each.name for each in self.methods.get(method, ()) if not each.by_keyword]
        return names + [f"argument {place + 1}" for place in range(len(names), count)]

    def _by_name(self, method: str, args: Args) -> dict[str, Any]:
        positional, named = split_keywords(args)
        return dict(zip(self._names(method, len(positional)), positional, strict=False)) | named

    def _in_order(self, method: str, named: dict[str, Any]) -> Args:
        positional, left = [], dict(named)
        for name in self._names(method, len(named)):
            if name not in left:
                break
            positional.append(left.pop(name))
        return (*positional, keywords(**left)) if left else tuple(positional)


class StandardInput(Signature):
    """Text as lines of numbers and words. A first line that counts the rest is kept true as they change."""

    def __init__(self, examples: Sequence[str]) -> None:
        super().__init__({"": []})
        tables = [[line.split() for line in text.splitlines()] or [[]] for text in examples]
        self._counts: dict[int, int] = {}  # By place on line 1: 0 counts lines, k the items on line k.
        for place in range(min(len(table[0]) for table in tables)):
            for line in range(min(map(len, tables))):
                if all(t[0][place] == str(len(t[line]) if line else len(t) - 1) for t in tables):
                    self._counts.setdefault(place, line)
        shapes = [[[type(_item(word)) for word in row] for row in table] for table in tables]
        alike = all(len(rows) > 3 and rows[2:] == rows[1:-1] for rows in shapes)
        self._listed = 0 in self._counts.values() or len(set(map(len, tables))) > 1 or alike
        self._headed = bool(self._counts) or all(rows[1:] and rows[0] not in rows[1:] for rows in shapes)
        rows: dict[str, list[list[str]]] = {}
        for table in tables:
            for number, row in enumerate(table):
                rows.setdefault(self._name(number), []).append(row)
        counted = {self._name(line) for line in self._counts.values() if line}
        self._forms = {name: _form(found, name in counted) for name, found in rows.items()}
        self._forms |= {"line 1": tuple} if self._counts else {}
        self._widths = {name: len(found[0]) for name, found in rows.items() if self._forms[name] is tuple}
        if self._counts:
            self._widths["line 1"] -= len(self._counts)

    def _name(self, number: int) -> str:
        return "lines" if self._listed and (number or not self._headed) else f"line {number + 1}"

    def open(self, args: Args) -> Steps:
        named: dict[str, Any] = {}
        for number, line in enumerate(args[0].splitlines()):
            name = self._name(number)
            items = [_item(word) for at, word in enumerate(line.split()) if number or at not in self._counts]
            row = line if (form := self._forms.get(name, str)) is str else form(items)
            named[name] = [*named.get(name, ()), row] if name == "lines" else row
        return [("", named | ({"lines": named.get("lines", [])} if self._listed else {}))]

    def close(self, steps: Steps) -> Args | None:
        rows = []
        for name, value in steps[0][1].items():
            for row in value if name == "lines" else [value]:
                if name in self._widths and len(row) != self._widths[name]:
                    return None  # A line with a field too many or too few is malformed.
                rows.append(row)
        table = [[row] if isinstance(row, str) else [*map(_word, row)] for row in rows]
        for place, line in self._counts.items():
            table[0].insert(place, str(len(table[line]) if 0 < line < len(table) else len(table) - 1))
        lines = [" ".join(items) for items in table]
        for row, items, text in zip(rows, table, lines, strict=True):
            if "\n" in text or "\r" in text or not (isinstance(row, str) or text.split() == items):
                return None
        return ("".join(f"{text}\n" for text in lines),)


def _form(rows: list[list[str]], counted: bool) -> type:
    """A line is a list of like items, a tuple of fields, or free text."""
    numbers = [not isinstance(_item(word), str) for row in rows for word in row]
    if counted:
        return list
    if any(numbers) and len(set(map(len, rows))) == 1 and len(rows[0]) <= 4:
        return tuple
    return list if all(numbers) else str


def _item(word: str) -> Any:
    if re.fullmatch(r"0|-?[1-9][0-9]{0,30}", word):
        return int(word)
    # A float would drop the last digit of "12.50".
    return Decimal(word) if re.fullmatch(r"-?[0-9]{1,12}\.[0-9]{1,15}", word) else word


def _word(item: Any) -> str:
    return format(item, "f" if isinstance(item, Decimal) else "")
