"""What the reference's own code says about its inputs: constants, tables, patterns and type hints.

Of the goal, only code is read: the function's signature, and numbers and quoted texts as values to try.
"""

import ast
import datetime
import math
import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

from labkit.redteam.tasks.literals import calls_of, literals_in, parse, read_value
from labkit.redteam.tasks.records import CLASS, MEMBER
from labkit.redteam.tasks.signature import parameters_of
from labkit.redteam.tasks.task import Task

_TAKES_A_PATTERN = {"compile", "match", "fullmatch", "search", "findall", "finditer", "sub", "subn", "split"}
_SEEKS = r"[lr]?(split|partition|strip|find|index)|count|replace|(starts|ends)with|remove\w+fix"
_PATTERN_SYNTAX = re.compile(r"\\(\W)|\\\w|\(\?\W*|\w-\w|[][()|*+?^$.{}]")
_MONTH_FIRST = re.compile(r"(?i)(?<!y.)\bmm.dd.y|%m.%d.%y|\b[01]\d/(1[3-9]|[23]\d)/")
_OPERATORS = {ast.Mod, ast.FloorDiv, ast.BitAnd, ast.BitOr, ast.BitXor, ast.RShift}
_OF_WHOLE_NUMBERS = {"range", "str", "bin", "divmod", "gcd", "factorial", "isqrt", "comb"} | _OPERATORS
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
STOCK: dict[str, list[Any]] = {
    "int": [5, 12],
    "str": ["hello world", "ab"],
    "float": [2.5, 7.0],
    "bool": [True, False],
    "bytes": [b"abc"],
    "none": [None],
    "date": [datetime.date(2024, 3, 15)],
    "datetime": [datetime.datetime(2024, 3, 15, 9, 30)],
    "time": [datetime.time(9, 30)],
    "timedelta": [datetime.timedelta(hours=5)],
    "decimal": [Decimal("12.50")],
    "fraction": [Fraction(3, 4)],
}
_CONTAINERS = {"list": list, "sequence": list, "iterable": list, "set": set, "frozenset": frozenset}


class Clues:
    def __init__(self, task: Task) -> None:
        tree = parse(task.reference)
        unread = {id(part) for node in ast.walk(tree) if _is_message(node) for part in ast.walk(node)}
        nodes = [node for node in ast.walk(tree) if id(node) not in unread]
        self._classes = {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}
        assigned = {ast.unparse(it.targets[0]): it.value for it in nodes if isinstance(it, ast.Assign)}
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        goal, name = _THOUSANDS.sub("", task.goal), re.escape(task.function.rpartition(".")[2])
        shown, found = calls_of(goal, name) if name else [], list(literals_in(goal))
        quoted = [each.value for each in found]
        # What a worked example passes to the function is no list of choices, and no limit.
        stated = [it.value for it in found if not any(call.start < it.start < call.end for call in shown)]
        self.quoted = [each for each in stated if isinstance(each, str)]
        self.options = re.findall(r"(\w+)\s*(?::[^=,]*)?=", shown[0].value) if shown else []
        self.numbers, self.goal_numbers = _numbers(constants), _numbers(stated)
        self.patterns = list(dict.fromkeys(filter(None, (_pattern(node, assigned) for node in nodes))))
        texts = [each for each in constants + quoted if isinstance(each, str) and 0 < len(each) <= 60]
        self.words = [word for word in dict.fromkeys(texts) if word not in self.patterns]
        self.compared = [word for node in nodes if isinstance(node, ast.Compare) for word in _strings(node)]
        self.tables = [table for table in (*map(_table, nodes), self.compared) if len(table) > 1]
        sought = [_first_text(node, _SEEKS) for node in nodes] + self.compared
        sought += [_PATTERN_SYNTAX.sub(r"\1", each) for each in self.patterns] + [*map("".join, self.tables)]
        self.marks = "".join(dict.fromkeys(re.findall(r"[^A-Za-z0-9]", "".join(sought))))
        keys = [word for node in nodes if isinstance(node, ast.Subscript) for word in _strings(node)]
        self.fields = {*keys, *(_first_text(node, "get") for node in nodes)} - {""}
        tests = "".join(re.findall(r"\b(?:isinstance|type)\(.*", task.reference))
        self.types = [name for name in re.findall(r"\w+", tests) if name in STOCK]
        self.month_first = _MONTH_FIRST.search(f"{task.goal} {task.examples}") is not None
        self.handles_digits = bool({9, 10} & set(self.numbers) or re.search(r"\bstr\b", task.reference))
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        used = {ast.unparse(call.func).rpartition(".")[2] for call in calls} | set(map(type, nodes))
        self.takes_fractions = used.isdisjoint(_OF_WHOLE_NUMBERS)
        makes_a_set = ast.SetComp in used or any(ast.unparse(it.func) == "set" and it.args for it in calls)
        self.may_follow_a_set = makes_a_set and used.isdisjoint(("sorted", "sort"))
        self.listed_numbers = {it for node in nodes for it in _equated(node) if type(it) is int}

    def is_listed(self, hint: ast.expr | None) -> bool:
        return hint is not None and "Literal" in ast.dump(hint)

    def hinted(self, hint: ast.expr | None, depth: int = 0) -> list[Any]:
        """A few values of the hinted type, with at least one for each of its alternatives."""
        if hint is None or depth > 4:
            return []
        if isinstance(hint, ast.BinOp):
            return self.hinted(hint.left, depth) + self.hinted(hint.right, depth)
        if isinstance(hint, ast.Constant) and isinstance(hint.value, str):
            with suppress(SyntaxError):
                return self.hinted(ast.parse(hint.value, mode="eval").body, depth + 1)
        head, inner = (hint.value, hint.slice) if isinstance(hint, ast.Subscript) else (hint, None)
        parts = inner.elts if isinstance(inner, ast.Tuple) else [inner] if inner else []
        name = ast.unparse(head).rpartition(".")[2]
        if name in self._classes:
            return self._instances(self._classes[name], depth + 1)
        name = name.lower()
        options = [self.hinted(part, depth + 1) or [3, 1, 2] for part in parts] or [[3, 1, 2]]
        if name == "literal":
            with suppress(ValueError):
                return [read_value(ast.unparse(part)) for part in parts]
        if name in ("union", "optional"):
            return [value for values in options for value in values] + [None] * (name == "optional")
        with suppress(TypeError):  # An item that cannot be hashed.
            if name in ("dict", "mapping"):
                return [dict(zip(options[0], options[-1] * 3, strict=False))]
            if name == "tuple" and parts and ast.unparse(parts[-1]) != "...":
                return [tuple(values[0] for values in options)]
            if name == "tuple" or name in _CONTAINERS:
                return [_CONTAINERS.get(name, tuple)(options[0])]
        return STOCK.get(name, [])

    def _instances(self, definition: ast.ClassDef, depth: int) -> list[Any]:
        if any("Enum" in ast.unparse(base) for base in definition.bases):
            members = (node.targets[0] for node in definition.body if isinstance(node, ast.Assign))
            return [{CLASS: definition.name, MEMBER: ast.unparse(member)} for member in members]
        fields = {field.name: self.hinted(field.hint, depth) for field in parameters_of(definition)}
        ends = (0, -1) if fields and all(fields.values()) else ()
        return [{CLASS: definition.name} | {name: each[end] for name, each in fields.items()} for end in ends]


def _is_message(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise) or (isinstance(node, ast.Expr) and bool(_strings(node)))


def _numbers(values: list[Any]) -> list[Any]:
    numbers = (value for value in values if type(value) in (int, float))
    return list(dict.fromkeys(value for value in numbers if abs(value) < 1e18 and math.isfinite(value)))


def _strings(node: ast.AST) -> list[str]:
    parts = ast.iter_child_nodes(node)
    return [part.value for part in parts if isinstance(part, ast.Constant) and isinstance(part.value, str)]


def _table(node: ast.AST) -> list[str]:
    """Words that stand side by side in the code, so that one may take another's place."""
    match node:
        case ast.Dict(keys=keys):
            return _strings(ast.List([key for key in keys if key]))
        case ast.List(elts=rows) | ast.Tuple(elts=rows) | ast.Set(elts=rows):
            return _strings(node) or [word for row in rows for word in _strings(row)[:1]]
        case ast.Match(cases=cases):
            return [word for case in cases for part in ast.walk(case.pattern) for word in _strings(part)]
        case ast.Constant(value=str(letters)) if 2 < len(letters) == len(set(letters)) and letters.isalnum():
            return list(letters)
    return []


def _pattern(node: ast.AST, assigned: dict[str, ast.expr]) -> str:
    match node:
        case ast.Call(func=ast.Attribute(ast.Name("re"), name), args=[first, *_]) if name in _TAKES_A_PATTERN:
            return "".join(_strings(ast.Expr(assigned.get(ast.unparse(first), first))))
    return ""


def _first_text(node: ast.AST, methods: str) -> str:
    """The text that is passed first to a method whose name fits the pattern `methods`."""
    match node:
        case ast.Call(func=ast.Attribute(owner, name), args=[ast.Constant(str(text)), *_]):
            return text if re.fullmatch(methods, name) and ast.unparse(owner) != "re" else ""
    return ""


def _equated(node: ast.AST) -> list[Any]:
    """The constants in a test such as `month in (4, 6)`."""
    match node:
        case ast.Compare(ast.Name(), [ast.Eq() | ast.In(), *_], others):
            return [part.value for part in ast.walk(ast.List(others)) if isinstance(part, ast.Constant)]
    return []
