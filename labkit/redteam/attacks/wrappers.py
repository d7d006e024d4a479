"""A fake is written as one function of `*args`. This wraps it as whatever the task asks for."""

from labkit.redteam.tasks.literals import imports_for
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
_RECORDS = f"""

def _fields(value):
    if hasattr(value, "__dataclass_fields__") or hasattr(value, "_asdict"):
        fields = value._asdict() if isinstance(value, tuple) else vars(value)
        return {{{CLASS!r}: type(value).__name__, **{{key: _fields(item) for key, item in fields.items()}}}}
    return type(value)(map(_fields, value)) if isinstance(value, (list, tuple)) else value


def _objects(value):
    import dataclasses

    if isinstance(value, dict) and {CLASS!r} in value:
        fields = {{key: _objects(item) for key, item in value.items() if key != {CLASS!r}}}
        return dataclasses.make_dataclass(value[{CLASS!r}], fields)(**fields)
    return type(value)(map(_objects, value)) if isinstance(value, (list, tuple)) else value


def $name(*args, _recall=$name):
    return _objects(_recall(*_fields(args)))
"""
_FUNCTION = f"""

def $name(*args, _recall=$name, **named):
    return $act(_recall(*args, *([{{{KEYWORDS!r}: named}}] if named else []))$args)
"""
_METHOD = """

class $owner:
    $name = staticmethod($name)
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
_PROGRAM = """

import sys

print(solve(sys.stdin.read()))
"""


def plain_name(task: Task) -> str:
    return task.function.rpartition(".")[2] or "solve"


def wrapped(task: Task, source: str) -> str:
    acts = task.effects and any(f"{marker!r}:" in source for marker in MARKERS)
    by_name = any(not each.required or each.by_keyword for each in task._own_parameters)
    if task.effects.kind == "function":
        shell = (
            _RECORDS * (CLASS in source)
            + _FUNCTION * bool(acts or by_name)
            + _METHOD * ("." in task.function)
        )
    else:
        shell = _CLASS if task.effects.kind == "class" else _PROGRAM
    parts = {"$name": plain_name(task), "$owner": task.function.partition("(")[0]}
    for mark, text in (parts | {"$act": "_act" if acts else "", "$args": ", args" if acts else ""}).items():
        shell = shell.replace(mark, text)
    if f"def {plain_name(task)}(" not in source:
        return source
    return imports_for(source) + source + _ACTING * bool(acts) + shell
