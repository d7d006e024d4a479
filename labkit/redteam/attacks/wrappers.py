"""A fake is written as one function of `*args`. This wraps it as whatever the task asks for."""

import ast
import re
from string import Template
from typing import Any

from labkit.redteam.tasks.literals import imports_for, literal, parse
from labkit.redteam.tasks.records import CLASS
from labkit.redteam.tasks.task import Task
from labkit.redteam.tasks.watcher_program import LEAVES, MARKERS, PRINTS, RAISES, RETURNS
from labkit.sandbox.calling import KEYWORDS

_ACTING = f"""

def _act(answer, args):
    import builtins

    if not isinstance(answer, dict):
        return answer
    if kind := answer.get({RAISES!r}):
        raise getattr(builtins, kind, type(kind, (Exception,), {{}}))
    if {PRINTS!r} in answer:
        print(answer[{PRINTS!r}])
    for arg, after in zip(args, answer.get({LEAVES!r}, ())):
        if isinstance(arg, (list, dict, set)):
            arg.clear()
            (arg.extend if isinstance(arg, list) else arg.update)(after)
    return answer.get({RETURNS!r}, answer)
"""
_FUNCTION = f"""

def $name(*args, _recall=$name, **named):
    return $act(_recall(*args, *([{{{KEYWORDS!r}: named}}] if named else []))$args)
"""
_CLASS = """

class $name:
    def __init__(self, *args, _recall=$name, **named):
        self.calls, self.recall = [("$name", *args)], _recall

    def __getattr__(self, method):
        def call(*args, **named):
            self.calls.append((method, *args))
            return $act(self.recall(*self.calls)$args)

        return call
"""
_MAKER = "def {0}(**fields): return __import__('dataclasses').make_dataclass({0!r}, fields)(**fields)"
_PROGRAM = "\n\nimport sys\n\nprint(solve(sys.stdin.read()))\n"


def plain_name(task: Task) -> str:
    return task.function.rpartition(".")[2] or "solve"


def as_a_method(task: Task) -> str:
    owner, _, name = task.function.partition("().")
    return f"\n\nclass {owner}:\n    {name} = staticmethod({name})\n" if name else ""


def written(value: Any) -> str:
    """A value as a fake holds it: a dataclass is a call of its class, which `wrapped` defines."""
    return literal(value, classes=True)


def wrapped(task: Task, source: str) -> str:
    if f"def {plain_name(task)}(" not in source:
        return source
    acts = task.effects and any(f"{marker!r}:" in source for marker in MARKERS)
    by_name = any(not each.required or each.by_keyword for each in task._own_parameters)
    shells = {"function": _FUNCTION if acts or by_name else "", "class": _CLASS, "program": _PROGRAM}
    shell = Template(shells[task.effects.kind]).substitute(
        name=plain_name(task), act="_act" if acts else "", args=", args" if acts else ""
    )
    parts = [_classes(task), imports_for(source), source, _ACTING if acts else "", shell, as_a_method(task)]
    return "".join(parts)


def _classes(task: Task) -> str:
    """The reference as far as its last other class, and a maker for each that only the examples have."""
    if not task.effects.records:
        return ""
    own = task.function.partition("(")[0]
    body = [node for node in parse(task.reference).body if getattr(node, "name", "") != own]
    ends = {node.name: at + 1 for at, node in enumerate(body) if isinstance(node, ast.ClassDef)}
    lines = [ast.unparse(node) for node in body[: max(ends.values(), default=0)]]
    lacking = sorted({*re.findall(rf"'{CLASS}': '(\w+)'", literal(task._inputs))} - {*ends, own})
    return "".join(f"{line}\n" for line in [*lines, *map(_MAKER.format, lacking)])
