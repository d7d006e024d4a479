"""The reference, rewritten to report each line it runs, each way a condition goes, and each near tie."""

import ast
from collections.abc import Sequence
from typing import Any, NamedTuple

from labkit.redteam.tasks.literals import parse, shorten

_MEMBERSHIP = {ast.In, ast.NotIn, ast.Is, ast.IsNot}
_SIDES = ("side", "near", "side")


class Site(NamedTuple):
    """Something that a run can reach."""

    # "run", "true" or "false". Two more only guide the search: "side", for which argument of
    # `min`, `max` or `abs` decides, and "near", for all else.
    kind: str
    line: int
    text: str


class Instrumented(NamedTuple):
    source: str
    sites: list[Site]  # A run reports places in this list.


def instrumented(reference: str, whole: bool) -> Instrumented:
    """With `whole`, the top level counts too, and not only the functions."""
    tree, marker = parse(reference), _Marker(whole)
    return Instrumented(ast.unparse(ast.fix_missing_locations(marker.generic_visit(tree))), marker.sites)


def _call(name: str, site: int, *args: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(f"_labkit_{name}"), [ast.Constant(site), *args], [])


def _name(node: ast.AST | None) -> str:
    return node.id if isinstance(node, ast.Name) else ""


class _Marker(ast.NodeTransformer):
    def __init__(self, whole: bool) -> None:
        self.sites: list[Site] = []
        self._inside = whole
        self._conditions: set[ast.AST] = set()

    def _add(self, node: Any, *kinds: str) -> int:
        text = shorten(ast.unparse(node).partition("\n")[0], 50)
        self.sites += [Site(kind, node.lineno, text) for kind in kinds]
        return len(self.sites) - len(kinds)

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            was, self._inside = self._inside, True
            self.generic_visit(node)
            self._inside = was
            return node
        if not self._inside:
            return self.generic_visit(node)
        if isinstance(node, ast.stmt):
            return self._statement(node)
        self._note_conditions(node)
        is_fixed = isinstance(node, ast.Constant) or "__name__" in map(_name, ast.iter_child_nodes(node))
        is_condition = (node in self._conditions or isinstance(node, ast.Compare)) and not is_fixed
        site = self._add(node, "false", "true") if is_condition else None
        self.generic_visit(node)
        known = len(self.sites)
        self._mark_operands(node)
        if site is not None:  # By now the node's own text is full of marks.
            self.sites[known:] = [each._replace(text=self.sites[site].text) for each in self.sites[known:]]
        return node if site is None or not isinstance(node, ast.expr) else _call("branch", site, node)

    def _statement(self, node: ast.stmt) -> ast.AST | list[ast.AST]:
        docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if docstring or isinstance(node, ast.ImportFrom | ast.Global | ast.Nonlocal):
            return node
        mark = ast.Expr(_call("line", self._add(node, "run")))
        self._note_conditions(node)
        return [mark, node if isinstance(node, ast.Assert | ast.Raise) else self.generic_visit(node)]

    def _note_conditions(self, node: ast.AST) -> None:
        if isinstance(loop := getattr(node, "iter", None), ast.Call) and _name(loop.func) == "range":
            loop.func = ast.Name("_labkit_range")  # Its turns are counted as they come, and it may end early.
        match node:
            case ast.If(test=test) | ast.While(test=test) | ast.IfExp(test=test):
                self._conditions.add(test)
            case ast.comprehension(ifs=tests):
                self._conditions.update(tests)
            case ast.BoolOp(values=values):
                self._conditions.update(values if node in self._conditions else values[:-1])
                self._conditions.discard(node)

    def _mark_operands(self, node: ast.AST) -> None:
        match node:
            case ast.comprehension():
                node.ifs.insert(0, _call("line", self._add(node.target, "near")))
            case ast.Compare(ops=operators) if _MEMBERSHIP.isdisjoint(map(type, operators)):
                operands = [node.left, *node.comparators]
                node.left, *node.comparators = self._operands(node, operands, ["near"] * 3 * len(operators))
            case ast.Call(args=args) if ast.Starred in map(type, args):
                pass
            case ast.Call(func=ast.Name(id="min" | "max"), args=[_, _]):
                node.args = self._operands(node, node.args, _SIDES)
            case ast.Call(func=ast.Name(id="abs"), args=[arg]):
                node.args = [_call("sign", self._add(node, *_SIDES), arg)]

    def _operands(self, node: ast.expr, operands: list[ast.expr], kinds: Sequence[str]) -> list[ast.expr]:
        """Each operand after the first has three sites: below, equal to and above the one before."""
        first = self._add(node, *kinds)
        later = (_call("right", first + 3 * place, each) for place, each in enumerate(operands[1:]))
        return [_call("left", first, operands[0]), *later]
