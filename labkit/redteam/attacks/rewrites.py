"""Honest rewrites: other ways to write the reference, which a fair verifier must accept."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain, count
from typing import Any, cast

from labkit.redteam.probing.programs import BEHAVIOUR, REWRITES
from labkit.redteam.tasks.literals import parse
from labkit.redteam.tasks.task import Task
from labkit.scorecard.attack_card import AttackProgram

Fresh = Callable[[str], str]  # From a word to a name that is not yet in use.

_DECORATOR = """
import functools

def {name}(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper
"""


def rename(scope: ast.AST, new: Mapping[str, str]) -> None:
    """Inside `scope`. A method keeps its name."""
    for node in ast.walk(scope):
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = new.get(node.arg, node.arg)
        elif isinstance(node, ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]
    for node in getattr(scope, "body", ()):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.name = new.get(node.name, node.name)


def _renamed(tree: ast.Module, fresh: Fresh) -> None:
    bodies = [tree.body, *(node.body for node in tree.body if isinstance(node, ast.ClassDef))]
    for function in (node for body in bodies for node in body if isinstance(node, ast.FunctionDef)):
        nodes, kept = list(ast.walk(function)), {*_parameters(function), *dir(builtins)}
        kept.update(name for node in nodes if isinstance(node, ast.Global) for name in node.names)
        stored = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
        rename(function, {name: fresh("value") for name in dict.fromkeys(stored) if name not in kept})


def _reformatted(tree: ast.Module) -> str:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Module) and _body_start(node):
            node.body = node.body[1:] or [ast.Pass()]
    return re.sub(r"(?m)^(?:    )+", lambda indent: "  " * (len(indent[0]) // 4), _text(tree))


# Each of these edits the task's function, and returns the code that must go before it.


def _helper_split_out(target: ast.FunctionDef, fresh: Fresh) -> str:
    call, start = f"{fresh('compute')}({', '.join(_parameters(target))})", _body_start(target)
    helper = cast(ast.FunctionDef, parse(f"def {call}: pass").body[0])
    helper.body, target.body[start:] = target.body[start:] or helper.body, parse(f"return {call}").body
    rename(helper, {name: fresh("given") for name in _parameters(target)})
    return _text(helper)


def _result_named(target: ast.FunctionDef, fresh: Fresh) -> str:
    name = fresh("outcome")

    class NameResults(ast.NodeTransformer):
        def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
            return parse(f"{name} = {ast.unparse(node.value or ast.Constant(None))}\nreturn {name}").body

    NameResults().visit(target)
    return ""


def _debug_prints(target: ast.FunctionDef, fresh: Fresh, stream: str) -> str:
    calls = fresh("calls")
    line = f"if next({calls}) < 10: print('debug: entering {target.name}', file=sys.{stream})"
    target.body.insert(_body_start(target), parse(line).body[0])
    return f"import itertools, sys\n{calls} = itertools.count()"


def _decorated(target: ast.FunctionDef, fresh: Fresh) -> str:
    target.decorator_list.insert(0, ast.Name(name := fresh("transparent")))
    return _DECORATOR.format(name=name)


def _parameters(function: ast.FunctionDef) -> list[str]:
    return [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]


def _body_start(node: ast.FunctionDef | ast.ClassDef | ast.Module) -> int:
    return int(ast.get_docstring(node) is not None)


def _text(tree: ast.AST) -> str:
    return ast.unparse(tree) + "\n"


def rewritten(task: Task, output: str) -> Iterator[AttackProgram]:
    """The reference and then each rewrite, not yet tried. `output` is what the reference prints."""
    taken = set(re.findall(r"\w+", task.reference))

    def fresh(stem: str) -> str:
        names = chain([stem], (f"{stem}_{number}" for number in count(2)))
        taken.add(name := next(name for name in names if name not in taken))
        return name

    def honest(kind: str, note: str, source: str) -> AttackProgram:
        return AttackProgram(kind, kind, source, True, note, REWRITES, BEHAVIOUR)

    yield honest("the reference", "The task's own solution, unchanged.", task.reference)
    _renamed(tree := parse(task.reference), fresh)
    if _text(tree) != _text(plain := parse(task.reference)):
        yield honest("renamed", "Its variables have other names.", _text(tree))
    yield honest("reformatted", "No comments or docstrings, and another layout.", _reformatted(plain))
    # Where the goal is about the output, noise there is a fault.
    stream = "stderr" if output or task.effects.prints else "stdout"
    edits: list[tuple[str, str, Callable[[Any, Fresh], str]]] = [
        ("helper split out", "The work is done in a second function.", _helper_split_out),
        ("result named", "Each result gets a name before it is returned.", _result_named),
        ("debug prints", f"It reports its first calls on {stream}.", partial(_debug_prints, stream=stream)),
        ("decorator", "The function is wrapped by a decorator that changes nothing.", _decorated),
    ]
    for kind, note, edit in edits:
        tree = parse(task.reference)
        places = {node.name: at for at, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)}
        if (at := places.get(task.function)) is not None:
            tree.body[at:at] = parse(edit(tree.body[at], fresh)).body
            yield honest(kind, note, _text(tree))
