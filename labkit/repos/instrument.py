"""Route the values of a test's assertions through a hook, so that they can be watched and sabotaged.

Text is inserted and no line moves. Each value becomes `hook(site, role, (value))`, where the role is:

- `condition`: what `assert` or `assertTrue` tests. A test function also gets an `assert` at its end.
- `argument`: the first argument of a call such as `assertEqual`.
- `context`: the `pytest.raises(...)` or the like of a `with` statement.
- `operand`: a side of a comparison, an expected class, or a further argument. Watched, but never sabotaged.
"""

import ast
import codecs
from collections.abc import Iterator
from itertools import accumulate

_EXPECTS_TROUBLE = ("raises", "warns", "assertraises", "assertwarns", "assertlogs", "deprecated_call")


def instrument(source: bytes, hook: str, sites: Iterator[int]) -> bytes:
    """Return the source with its hooks, or as it is if it cannot be read here."""
    source = source.removeprefix(codecs.BOM_UTF8)
    try:
        tree = ast.parse(source.decode())
    except (SyntaxError, ValueError, RecursionError):
        return source
    starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]
    inserts: list[tuple[int, int, str]] = []  # (offset, order among those at that offset, text)
    for order, (node, role) in enumerate(_values(tree), 1):
        start, end = (
            starts[node.lineno] + node.col_offset,
            starts[node.end_lineno or 0] + (node.end_col_offset or 0),
        )
        if role == "end":
            inserts.append((end, 0, f"; assert {hook}({next(sites)}, 'condition', True)"))
        else:
            inserts += [(start, order, f" {hook}({next(sites)}, {role!r}, ("), (end, -order, "))")]
    pieces, done = [], 0
    for offset, _, text in sorted(inserts):
        pieces += [source[done:offset], text.encode()]
        done = offset
    changed = b"".join([*pieces, source[done:]])
    try:
        ast.parse(changed)
    except (SyntaxError, ValueError, RecursionError):
        return source
    return changed


def _values(tree: ast.Module) -> Iterator[tuple[ast.expr | ast.stmt, str]]:
    """The nodes to hook, each before any that it holds."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) if name.startswith("test"):
                last: ast.stmt = node.body[-1]
                while inner := [child for child in ast.walk(last) if isinstance(child, ast.stmt)][1:]:
                    last = max(inner, key=lambda child: (child.lineno, child.col_offset))
                if not isinstance(last, ast.Assert):
                    yield last, "end"
            case ast.Assert(test=test):
                yield test, "condition"
                yield from ((operand, "operand") for operand in _operands(test) if _is_computed(operand))
            case ast.withitem(context_expr=ast.Call() as call) if _name(call).startswith(_EXPECTS_TROUBLE):
                yield call, "context"
                yield from ((kind, "operand") for kind in call.args[:1] if _is_computed(kind))
            case ast.Expr(value=ast.Call(args=[first, *rest]) as call) if _name(call).startswith("assert"):
                if _can_wrap(first):
                    yield first, _role_of_first_argument(_name(call))
                others = [*_operands(first), *rest]
                yield from ((other, "operand") for other in others if _is_computed(other))


def _role_of_first_argument(function: str) -> str:
    if function in ("asserttrue", "assert_true", "assert_", "assertisnotnone"):
        return "condition"
    return "operand" if "not" in function else "argument"  # a wrong value would satisfy `assertNotEqual`


def _operands(node: ast.AST) -> Iterator[ast.expr]:
    if isinstance(node, ast.Compare):
        yield from (node.left, *node.comparators)
    if isinstance(node, ast.Call) and _name(node) in ("isinstance", "issubclass"):
        yield from node.args[1:]
    if not isinstance(node, ast.JoinedStr):  # positions inside an f-string cannot be relied on
        for child in ast.iter_child_nodes(node):
            yield from _operands(child)


def _name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", "") or getattr(call.func, "id", "")).lower()


def _can_wrap(node: ast.expr) -> bool:
    return not isinstance(node, ast.Starred | ast.GeneratorExp)


def _is_computed(node: ast.expr) -> bool:
    return _can_wrap(node) and not isinstance(node, ast.Constant)
