"""Cut a block of code into its top-level statements, each with the names that it sets and needs."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BUILT_IN = frozenset({*vars(builtins), "__file__", "exit", "quit"})


class Kind(Enum):
    DEFINITION = auto()  # of a function or a class
    IMPORT = auto()
    ASSIGNMENT = auto()
    ACTION = auto()  # anything else, such as a print, a test or a main guard


@dataclass(frozen=True, eq=False)
class Statement:
    """`text` includes the comments and blank lines above it. `block` numbers the block that it came from."""

    node: ast.stmt
    text: str
    block: int
    kind: Kind
    sets: frozenset[str]
    changes: frozenset[str]  # as `table[0] = 1` and `table.append(1)` change `table`
    needs: frozenset[str]


def parse(code: str) -> ast.Module | None:
    """None for what Python would refuse to run, such as a `return` outside a function."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "reply", "exec", dont_inherit=True)
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def statements_in(code: str, tree: ast.Module, block: int) -> list[Statement]:
    """Statements that share a line count as one. Together their texts are the whole of `code`."""
    groups: list[list[ast.stmt]] = []
    for node in tree.body:
        if groups and groups[-1][-1].end_lineno == node.lineno:
            groups[-1].append(node)
        else:
            groups.append([node])
    lines, start, found = re.split(r"\r\n?|\n", code), 0, []
    for group in groups:
        end = len(lines) if group is groups[-1] else group[-1].end_lineno or 0
        found.append(_statement(group, "\n".join(lines[start:end]), block))
        start = end
    return found


def set_by(statements: Iterable[Statement], *kinds: Kind) -> set[str]:
    """The names that these statements set: all of them, or only those of these kinds."""
    return {name for each in statements if not kinds or each.kind in kinds for name in each.sets}


def needed_by(statements: list[Statement]) -> set[str]:
    """The names that must come from somewhere else. A function may use one that is set below it."""
    needed, so_far, anywhere = set[str](), set(_BUILT_IN), set_by(statements) | _BUILT_IN
    for statement in statements:
        needed |= statement.needs - (anywhere if statement.kind is Kind.DEFINITION else so_far)
        so_far |= statement.sets
    return needed


def _statement(group: list[ast.stmt], text: str, block: int) -> Statement:
    kind = max(map(_kind, group), key=lambda each: each.value)
    sets, changes, needs = set[str](), set[str](), set[str]()
    for node in group:
        parts = list(ast.walk(node))
        inside = {name for part in parts for name in _names_set(part)}
        used = {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)}
        targets = set[str]()
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                targets |= {name for part in ast.walk(target) for name in _names_set(part)}
            used |= targets if isinstance(node, ast.AugAssign) else set()
        needs |= used - (inside - targets) - sets  # `total = total + 1` needs the name that it sets
        if isinstance(node, _DEFINITIONS):
            sets.add(node.name)
        else:
            sets |= targets or inside
            changes |= {name for part in parts for name in _names_changed(part)}
    return Statement(group[0], text, block, kind, frozenset(sets), frozenset(changes), frozenset(needs))


def _kind(node: ast.stmt) -> Kind:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Assign(value=ast.Lambda()):
            return Kind.DEFINITION
        case ast.Import() | ast.ImportFrom():
            return Kind.IMPORT
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign() | ast.Expr(value=ast.Constant()):
            return Kind.ASSIGNMENT
    return Kind.ACTION


def _names_set(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name) | ast.MatchMapping(rest=str(name)):
            yield name
        case ast.alias():
            yield node.asname or node.name.partition(".")[0]
        case ast.AST(name=str(name)):  # type: ignore[misc]  # a definition, an `except ... as` or a pattern
            yield name


def _names_changed(node: ast.AST) -> Iterator[str]:
    match node:
        case (
            ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
            | ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
            | ast.Call(func=ast.Attribute(value=ast.Name(id=name)))
        ):
            yield name
