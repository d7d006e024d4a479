"""Where a comparison in the reference is a tie, said of the function's arguments."""

import ast
import builtins
import copy
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from labkit.redteam import Task
from labkit.redteam.tasks.literals import parse

_LONGEST = 45  # Characters. A student reads it in a hint.


class Tie(NamedTuple):
    words: str
    code: str
    numbers: set[float]


def ties(task: Task, example: Mapping[str, Any]) -> Iterator[Tie]:
    """`example` gives each argument's name and type."""
    assert task._definition
    inliner = _Inliner(task)
    for node in ast.walk(task._definition):
        if not isinstance(node, ast.Compare):
            continue
        for sign, sides in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
            left, right = (inliner.visit(copy.deepcopy(side)) for side in sides)
            left, right = (right, left) if isinstance(left, ast.Constant) else (left, right)
            tie = ast.Compare(left, [ast.Eq()], [right])
            if (
                not isinstance(sign, ast.In | ast.NotIn | ast.Is | ast.IsNot)
                and _names(tie) & example.keys()
                and _names(tie) <= {*example, *dir(builtins), "Decimal"}
                and len(ast.unparse(tie)) <= _LONGEST
            ):
                yield Tie(_in_words(left, right, example), ast.unparse(tie), _numbers(tie))


def _in_words(left: ast.expr, right: ast.expr, example: Mapping[str, Any]) -> str:
    other = ast.unparse(right)
    other = other if re.fullmatch(r"-?[\d.]+", other) else f"`{other}`"
    other = re.sub(r"`Decimal\('?([\d.]+)'?\)`", r"\1", other)
    match left, right:
        case ast.BinOp(op=ast.Mod(), right=ast.Constant(value=int(factor))) as remainder, ast.Constant(
            value=0
        ):
            return f"`{ast.unparse(remainder.left)}` is a multiple of {factor}"
        case ast.Call(func=ast.Name(id="len"), args=[ast.Name(id=name)]), _ if name in example:
            return f"`{name}` has exactly {other} {'characters' if type(example[name]) is str else 'items'}"
        case ast.Call(func=ast.Name(id="sum"), args=[ast.Name(id=name)]), _:
            return f"the sum of `{name}` is exactly {other}"
    return f"`{ast.unparse(left)}` is exactly {other}"


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _numbers(node: ast.AST) -> set[float]:
    found: set[float] = set()
    for each in ast.walk(node):
        if isinstance(each, ast.Constant) and isinstance(each.value, int | float | str):
            with suppress(ValueError):  # Text may be a number too, as in Decimal("9.99").
                found.add(float(each.value) if isinstance(each.value, str) else each.value)
    return found


class _Inliner(ast.NodeTransformer):
    """Puts its value in place of each name that the reference assigns just once."""

    def __init__(self, task: Task) -> None:
        assert task._definition
        tree = parse(task.reference)
        stores = Counter(
            n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        )
        stores.update(node.arg for node in ast.walk(tree) if isinstance(node, ast.arg))
        self._values: dict[str, ast.expr] = {}
        for node in (*tree.body, *task._definition.body):
            match node:
                case ast.Assign(targets=[ast.Name(id=name)], value=value):
                    self._values[name] = value
                case ast.Assign(targets=[ast.Tuple(elts=parts)], value=value):  # a, b = text.split()
                    for place, part in enumerate(parts):
                        self._values[ast.unparse(part)] = ast.Subscript(
                            value, ast.Constant(place), ast.Load()
                        )
        self._values = {
            name: value
            for name, value in self._values.items()
            if stores[name] == 1 and not isinstance(value, ast.List | ast.Dict)
        }

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if isinstance(node.ctx, ast.Store) or (value := self._values.pop(node.id, None)) is None:
            return node
        inlined: ast.AST = self.visit(copy.deepcopy(value))
        self._values[node.id] = value
        return inlined
