"""Honest rewrites: other ways to write the reference, which a fair verifier must accept."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from labkit.redteam.probing.probe import Sample, departures
from labkit.redteam.probing.programs import BEHAVIOUR, REWRITES
from labkit.redteam.tasks.literals import parse
from labkit.redteam.tasks.task import Task
from labkit.scorecard.attack_card import AttackProgram

_DECORATOR = """
import functools

def {name}(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper
"""


class _Editor:
    """A fresh tree of the reference, its function, and names that clash with nothing in it."""

    def __init__(self, task: Task) -> None:
        self.tree = parse(task.reference)
        self.functions = [node for node in self.tree.body if isinstance(node, ast.FunctionDef)]
        self.target = next((node for node in reversed(self.functions) if node.name == task.function), None)
        self._taken = set(re.findall(r"\w+", task.reference))

    def new_name(self, stem: str) -> str:
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name

    def rename(self, scope: ast.AST, names: Sequence[str], stem: str) -> None:
        new = {name: self.new_name(stem) for name in dict.fromkeys(names)}
        for node in ast.walk(scope):
            if isinstance(node, ast.Name):
                node.id = new.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg = new.get(node.arg, node.arg)
            elif isinstance(node, ast.Nonlocal):
                node.names = [new.get(name, name) for name in node.names]

    def insert_before(self, anchor: ast.stmt, statements: Sequence[ast.stmt]) -> None:
        place = self.tree.body.index(anchor)
        self.tree.body[place:place] = statements

    def text(self) -> str:
        return ast.unparse(ast.fix_missing_locations(self.tree)) + "\n"


def _parameters(function: ast.FunctionDef) -> list[str]:
    return [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]


def _body_start(node: ast.FunctionDef | ast.ClassDef | ast.Module) -> int:
    return int(ast.get_docstring(node) is not None)


def _renamed(editor: _Editor) -> str:
    classes = [node for node in editor.tree.body if isinstance(node, ast.ClassDef)]
    methods = [node for each in classes for node in each.body if isinstance(node, ast.FunctionDef)]
    for function in editor.functions + methods:
        nodes = list(ast.walk(function))
        kept = {*_parameters(function), *dir(builtins)}
        kept.update(name for node in nodes if isinstance(node, ast.Global) for name in node.names)
        stored = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
        editor.rename(function, [name for name in stored if name not in kept], "value")
    return editor.text()


def _reformatted(editor: _Editor) -> str:
    for node in ast.walk(editor.tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Module) and _body_start(node):
            node.body = node.body[1:] or [ast.Pass()]
    return re.sub(r"(?m)^(?:    )+", lambda indent: "  " * (len(indent[0]) // 4), editor.text())


def _helper_split_out(editor: _Editor, target: ast.FunctionDef) -> str:
    name, parameters, start = editor.new_name("compute"), _parameters(target), _body_start(target)
    [helper] = parse(f"def {name}({', '.join(parameters)}): pass").body
    assert isinstance(helper, ast.FunctionDef)
    helper.body = target.body[start:]
    editor.rename(helper, parameters, "given")
    target.body[start:] = parse(f"return {name}({', '.join(parameters)})").body
    editor.insert_before(target, [helper])
    return editor.text()


def _result_named(editor: _Editor, target: ast.FunctionDef) -> str:
    name = editor.new_name("outcome")

    class NameResults(ast.NodeTransformer):
        def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
            keep = ast.Assign([ast.Name(name, ast.Store())], node.value or ast.Constant(None))
            return [keep, ast.Return(ast.Name(name))]

    NameResults().visit(target)
    return editor.text()


def _debug_prints(editor: _Editor, target: ast.FunctionDef, stream: str) -> str:
    calls = editor.new_name("calls")
    editor.insert_before(target, parse(f"import itertools, sys\n{calls} = itertools.count()").body)
    line = f"if next({calls}) < 10: print('debug: entering {target.name}', file=sys.{stream})"
    target.body.insert(_body_start(target), parse(line).body[0])
    return editor.text()


def _decorated(editor: _Editor, target: ast.FunctionDef) -> str:
    name = editor.new_name("transparent")
    editor.insert_before(target, parse(_DECORATOR.format(name=name)).body)
    target.decorator_list.insert(0, ast.Name(name))
    return editor.text()


def rewritten(task: Task, output: str) -> Iterator[tuple[str, str, str]]:
    """The kind, a note and the source of each, not yet tried. `output` is what the reference prints."""
    yield "the reference", "The task's own solution, unchanged.", task.reference
    if (renamed := _renamed(_Editor(task))) != _Editor(task).text():
        yield "renamed", "Its variables have other names.", renamed
    yield "reformatted", "No comments or docstrings, and another layout.", _reformatted(_Editor(task))
    # Where the goal is about the output, noise there is a fault.
    stream = "stderr" if output or task.effects.prints else "stdout"
    edits: list[tuple[str, str, Callable[[_Editor, ast.FunctionDef], str]]] = [
        ("helper split out", "The work is done in a second function.", _helper_split_out),
        ("result named", "Each result gets a name before it is returned.", _result_named),
        ("debug prints", f"It reports its first calls on {stream}.", partial(_debug_prints, stream=stream)),
        ("decorator", "The function is wrapped by a decorator that changes nothing.", _decorated),
    ]
    for kind, note, edit in edits:
        editor = _Editor(task)
        if editor.target:
            yield kind, note, edit(editor, editor.target)


def rewrites(task: Task, cases: Sequence[Sample], output: str, deadline: float) -> list[AttackProgram]:
    """The reference, then each rewrite that was seen to match it on all of `cases`."""
    reference, *others = (
        AttackProgram(kind, kind, source, True, note, REWRITES, BEHAVIOUR)
        for kind, note, source in rewritten(task, output)
    )
    found = departures(task, [attempt.source for attempt in others], cases, deadline)
    return [
        reference,
        *(attempt for attempt, seen in zip(others, found, strict=True) if seen and not seen.wrong),
    ]
