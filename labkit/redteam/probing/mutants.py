"""Subtle bugs: the reference with one small change, the rest of its text left as it is."""

import ast
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from labkit.redteam.probing.programs import BUGS, SPREAD
from labkit.redteam.tasks.literals import parse, shorten
from labkit.scorecard.attack_card import AttackProgram

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.NotEq),
    ast.LtE: (ast.Lt, ast.Eq),
    ast.Gt: (ast.GtE, ast.NotEq),
    ast.GtE: (ast.Gt, ast.Eq),
    ast.Eq: (ast.LtE, ast.GtE, ast.NotEq),
    ast.NotEq: (ast.Lt, ast.Gt),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitXor,),
    ast.BitXor: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
_MIX_UPS = [
    ("min", "max"),
    ("any", "all"),
    ("round", "int"),
    ("floor", "ceil"),
    ("lower", "upper"),
    ("find", "rfind"),
    ("strip", "rstrip"),
    ("startswith", "endswith"),
    ("isalpha", "isalnum"),
    ("isupper", "isalpha"),
    ("islower", "isalpha"),
    ("sorted", "list"),
    ("split", "rsplit"),
    ("partition", "rpartition"),
    ("fullmatch", "match"),
    ("popleft", "pop"),
    ("ROUND_HALF_UP", "'ROUND_HALF_EVEN'"),
]
_CONFUSED = {**dict(_MIX_UPS), **{second: first for first, second in _MIX_UPS[:8]}}

_LOOSER = [("+", "*"), ("*", "+"), ("?", "*"), ("0-9", "1-9"), *((it, "") for it in (*"?$^", "A-Z", "\\b"))]
_SELF_CONTAINED = (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.Dict, ast.Set)

Change = tuple[str, ast.AST]


class _Scope(NamedTuple):
    variables: list[str]
    defaults: dict[str, ast.expr]


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    return type(node)(**vars(node) | fields)


def _nudged(node: ast.expr) -> list[ast.expr]:
    return [ast.BinOp(node, operator(), ast.Constant(1)) for operator in (ast.Sub, ast.Add)]


def _without_one(items: Sequence[Any]) -> Iterator[list[Any]]:
    places = range(len(items)) if len(items) <= 12 else (0, len(items) // 2, len(items) - 1)
    return ([*items[:place], *items[place + 1 :]] for place in places)


def _operator_changes(node: ast.AST) -> Iterator[Change]:
    if isinstance(node, ast.Compare):
        for at, operator in enumerate(node.ops):
            for other in _OPERATORS[type(operator)]:
                yield "wrong comparison", _with(node, ops=[*node.ops[:at], other(), *node.ops[at + 1 :]])
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        for other in _OPERATORS.get(type(node.op), ()):
            yield "wrong operator", _with(node, op=other())


def _value_changes(node: ast.AST, scope: _Scope) -> Iterator[Change]:
    match node:
        case ast.Constant(value=bool(value)):
            yield "wrong constant", ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            step = 1 if isinstance(value, int) else 0.1
            yield from (("off by one", ast.Constant(round(value + move, 9))) for move in (step, -step))
        case ast.Constant(value=str(value)):
            places = [
                (at, *pair) for pair in _LOOSER for at in range(len(value)) if value.startswith(pair[0], at)
            ]
            patterns = [value[:at] + new + value[at + len(old) :] for at, old, new in places[:10]]
            for text in dict.fromkeys((value[:-1], value[1:], value + " ", *patterns)):
                yield "wrong constant", ast.Constant(text)
        case ast.Name(id=name, ctx=ast.Load()) if name in scope.variables:
            place = scope.variables.index(name)
            near = scope.variables[max(0, place - 1) : place + 2]
            yield from (("wrong variable", ast.Name(other)) for other in near if other != name)
            if name in scope.defaults:
                yield "ignores an argument", scope.defaults[name]
        case ast.Compare(ops=[ast.Is() | ast.IsNot() as test], comparators=[ast.Constant(value=None)]):
            falsy = ast.UnaryOp(ast.Not(), node.left)
            yield "wrong comparison", falsy if isinstance(test, ast.Is) else ast.UnaryOp(ast.Not(), falsy)
        case ast.BinOp(op=ast.FloorDiv()):
            divided = ast.BinOp(node.left, ast.Div(), node.right)
            yield "wrong operator", ast.Call(ast.Name("int"), [divided], [])
        case ast.Name(id=name, ctx=ast.Load()) if name in _CONFUSED:
            yield "wrong function", ast.Name(_CONFUSED[name])
        case ast.Attribute(attr=name) if name in _CONFUSED:
            yield "wrong function", _with(node, attr=_CONFUSED[name])
        case ast.Subscript(slice=ast.Slice() as part, ctx=ast.Load()):
            yield "missing step", node.value
            for field in ("lower", "upper"):
                for bound in _nudged(getattr(part, field)) if getattr(part, field) else ():
                    yield "off by one", _with(node, slice=_with(part, **{field: bound}))
        case ast.Call(func=ast.Name(id="range"), args=[_, *_] as args):
            stop = min(len(args) - 1, 1)
            for bound in _nudged(args[stop]):
                yield "off by one", _with(node, args=[*args[:stop], bound, *args[stop + 1 :]])
        case ast.Call(func=ast.Name(id="len")):
            yield from (("off by one", other) for other in _nudged(node))


def _omissions(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.BoolOp(values=values):
            for rest in _without_one(values):
                yield "missing case", _with(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.IfExp():
            yield from (("missing case", _with(node, test=ast.Constant(value))) for value in (False, True))
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items) if len(items) > 1:
            yield from (("missing case", _with(node, elts=rest)) for rest in _without_one(items))
        case ast.Dict(keys=keys, values=values):
            for kept in _without_one(range(len(keys))):
                yield "missing case", ast.Dict([keys[at] for at in kept], [values[at] for at in kept])
        case ast.BinOp(left=left, right=right):
            yield from (("missing step", part) for part in (left, right))
        case ast.UnaryOp(operand=operand):
            yield "missing step", operand
        case ast.Call(func=function, args=args, keywords=keywords):
            yield from (("missing step", arg) for arg in args[:2] if not isinstance(arg, ast.Constant))
            if isinstance(function, ast.Attribute):
                yield "missing step", function.value
            if args and isinstance(args[-1], ast.Constant):
                yield "missing step", _with(node, args=args[:-1])
            yield from (("missing step", _with(node, keywords=rest)) for rest in _without_one(keywords))
        case ast.Raise():
            yield "missing case", ast.Return(ast.Constant(None))
        case ast.Break():
            yield "missing step", ast.Continue()
        case ast.Continue():
            yield "wrong operator", ast.Break()
        case ast.AugAssign(target=target, value=value):
            yield "wrong operator", ast.Assign([target], value, lineno=0)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Continue):
        yield "missing step", ast.Pass()


def _sites(node: ast.AST, scope: _Scope) -> Iterator[tuple[ast.AST, _Scope]]:
    """The nodes that do the work, each with the variables around it."""
    if isinstance(node, ast.FunctionDef):
        stored = [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        names = [arg.arg for arg in node.args.args + node.args.kwonlyargs if arg.arg != "self"]
        defaults = [None] * len(names) + [*node.args.defaults, *node.args.kw_defaults]
        given = zip(reversed(names), reversed(defaults), strict=False)
        scope = _Scope(list(dict.fromkeys(names + stored)), {name: value for name, value in given if value})
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or isinstance(node, ast.JoinedStr | ast.arg | ast.Assert | ast.pattern):
        return
    yield node, scope
    for child in () if isinstance(node, ast.Raise) else ast.iter_child_nodes(node):
        if child is not getattr(node, "returns", None) and child is not getattr(node, "annotation", None):
            yield from _sites(child, scope)


def _changes(node: ast.AST, scope: _Scope) -> Iterator[tuple[str, Any, ast.AST]]:
    """Each with the piece of text that it replaces. Of a block or a clause, that is only the head."""
    for kind, changed in (*_operator_changes(node), *_value_changes(node, scope), *_omissions(node)):
        yield kind, node, changed
    if isinstance(node, ast.If):
        yield from (("missing case", node.test, ast.Constant(value)) for value in (False, True))
    if isinstance(node, ast.For | ast.comprehension):
        for part in (ast.Slice(ast.Constant(1)), ast.Slice(None, ast.Constant(-1))):
            yield "off by one", node.iter, ast.Subscript(ast.Call(ast.Name("list"), [node.iter], []), part)
        yield from (("missing case", test, ast.Constant(True)) for test in getattr(node, "ifs", ())[:1])


def _splice(lines: list[bytes], node: Any, changed: ast.AST, text: str) -> str:
    """Brackets are added only where the text would otherwise parse as something else."""
    before = b"".join([*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]]).decode()
    after = b"".join([lines[node.end_lineno - 1][node.end_col_offset :], *lines[node.end_lineno :]]).decode()
    same_place = isinstance(changed, ast.Compare) and isinstance(node, ast.Compare)
    number = isinstance(changed, ast.Constant) and text[0] != "-" and after[:1] != "."
    spaced = not (before[-1:].isalnum() or after[:1].isalnum() or isinstance(node, ast.GeneratorExp))
    if isinstance(changed, ast.stmt) or (
        spaced and (same_place or number or isinstance(changed, _SELF_CONTAINED))
    ):
        return before + text + after
    bare, bracketed = before + text + after, f"{before}({text}){after}"
    try:
        return bare if ast.dump(parse(bare)) == ast.dump(parse(bracketed)) else bracketed
    except SyntaxError:
        return bracketed


def candidates(
    source: str, rng: Random, lines: Collection[int] | None = None, *, most: int = 120, whole: bool = False
) -> list[AttackProgram]:
    """Up to `most` mutants, of the nodes that start on `lines` if given. Some may be no bug at all.

    Only definitions and assignments are changed, unless the `whole` program does the work.
    """
    working = (ast.stmt,) if whole else (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
    statements = [each for each in parse(source).body if isinstance(each, working)]
    edits = [it for each in statements for site in _sites(each, _Scope([], {})) for it in _changes(*site)]
    edits = [edit for edit in edits if lines is None or edit[1].lineno in lines]
    rng.shuffle(edits)
    edits.sort(key=lambda edit: edit[0] == "wrong variable")  # Plentiful, and seldom subtle.
    text = source.encode().splitlines(keepends=True)
    found: dict[str, AttackProgram] = {}
    for kind, node, changed in edits[:most]:
        was, now = ast.unparse(node), ast.unparse(changed)
        name = f"line {node.lineno}: {' → '.join(_contrasted(was, now))}"
        note = f"On line {node.lineno} of the reference, `{shorten(was, 60)}` became `{shorten(now, 60)}`."
        mutant = _splice(text, node, changed, now)
        if was != now:
            found.setdefault(mutant, AttackProgram(name, kind, mutant, False, note, BUGS, SPREAD))
    return list(found.values())


def _contrasted(was: str, now: str) -> list[str]:
    """Both texts cut short, around the first place where they differ."""
    same = next((at for at, pair in enumerate(zip(was, now, strict=False)) if pair[0] != pair[1]), 0)
    start = max(0, same - 12) if max(len(was), len(now)) > 28 else 0
    return [shorten("…" * bool(start) + text[start:], 28) for text in (was, now)]
