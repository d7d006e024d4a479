"""Which tasks make a lab. Each refusal says what would help."""

import ast
import copy
import re
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NoReturn

from grading.course import CourseError
from labkit.checks.closeness import Closeness
from labkit.lessons.edition import LabTask
from labkit.redteam import Task, any_order
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.literals import call_text, literal, parse, shorten
from labkit.redteam.tasks.watcher_program import RAISES
from labkit.sandbox import run_calls, run_python_code

MOST_GOAL_WORDS = 100
MOST_LINES = 40

_SLOWEST_CALL = 0.02  # seconds; one `lab.check` makes about a thousand calls, and the training many more
_CLOCKS = r"\b(?:today|now|utcnow|time\.time|time_ns|monotonic)\(\)"
_RETURN_IT = "Write a function that returns its answer."
_TIMER = """

def quickest_call(args):
    import copy, time
    named = args[-1]["<keywords>"] if args and type(args[-1]) is dict and "<keywords>" in args[-1] else None
    seconds = []
    while len(seconds) < 5 and sum(seconds) < 1:
        given = copy.deepcopy(args[:-1] if named else args)
        start = time.perf_counter()
        try:
            {function}(*given, **named or {{}})
        except Exception:
            pass
        seconds.append(time.perf_counter() - start)
    return min(seconds)
"""


class PoorLab(CourseError):
    """The task is sound, but does not fit the lab."""


def refuse(task: Task, why: str, help_: str) -> NoReturn:
    raise PoorLab(f"{task.effects.name} cannot make a lab: {why}. {help_}")


def by_returned_value(task: Task) -> Task:
    """The task as the lab judges it. A goal may add that a list must stay as it is, which is not tested."""
    own = list(ast.walk(task._definition)) if isinstance(task._definition, ast.FunctionDef) else []
    if not any(isinstance(node, ast.Return) and node.value for node in own):
        return task
    narrowed = copy.copy(task)
    narrowed._set(effects=replace(task.effects, prints=False, arguments=False, yields=False))
    return narrowed


def check_form(task: Task) -> None:
    """What can be told without a search."""
    effects, definition = task.effects, task._definition
    if effects.kind != "function" or "." in task.function:
        what = {"class": "a class", "program": "a whole program"}.get(effects.kind, "a method")
        refuse(task, f"it is {what}, and the lab sabotages what one function returns", _RETURN_IT)
    if not isinstance(definition, ast.FunctionDef) or definition.args.vararg or definition.args.kwarg:
        refuse(
            task, "its inputs have no names to speak of", "Define it with `def`, without *args or **kwargs."
        )
    if effects.yields:
        refuse(task, "it is a generator, and the lab compares only returned values", "Return a list.")
    if effects.prints or effects.arguments:
        what = "prints its answer" if effects.prints else "has no `return` with a value"
        refuse(task, f"it {what}, and the lab compares only returned values", _RETURN_IT)
    if effects.records or re.search(r"\b(array|empty|DataFrame|Series)\(", _code_of(task.examples)):
        plain = "Use numbers, text, dates, lists and dicts."
        refuse(task, "it takes or returns objects that a beginner cannot type in one line", plain)
    if not (task.same is any_order or isinstance(task.same, Closeness)):
        ours = "Use `close_to` or `any_order`, or have the goal fix one right answer."
        refuse(task, "a `same` of your own cannot go out with the lab", ours)
    if not task.examples or not task._own_parameters:
        refuse(task, "it has no example input", "Give two or three ordinary ones, as `examples`.")
    if (words := len(task.goal.split())) > MOST_GOAL_WORDS:
        refuse(
            task,
            f"its goal has {words} words",
            f"Say it in {MOST_GOAL_WORDS} or fewer, so that it fits 25 minutes.",
        )
    if (lines := len([line for line in task.reference.splitlines() if line.strip()])) > MOST_LINES:
        refuse(task, f"it has {lines} lines, and students read it", f"Choose one of {MOST_LINES} or fewer.")
    if clock := re.search(_CLOCKS, task.reference):
        refuse(task, f"it is not repeatable, since it calls {clock[0]}", "Make the time an argument.")
    if printed := run_python_code(task.reference).stdout:
        refuse(
            task,
            f"its reference prints {shorten(printed.strip(), 60)!r} as it loads",
            "Leave only the definitions.",
        )
    _check_speed(task)


def _code_of(value: object) -> str:
    """A value as Python text, without what its strings say."""
    calls = (node for node in ast.walk(parse(literal(value))) if isinstance(node, ast.Call))
    return " ".join(f"{ast.unparse(call.func)}(" for call in calls)


def _check_speed(task: Task) -> None:
    timed = task.reference + _TIMER.format(function=task.function)
    examples = task.examples[:5]
    for args, call in zip(
        examples, run_calls(timed, "quickest_call", [(e,) for e in examples]), strict=False
    ):
        if call.outcome == "timeout" or (call.ok and call.value > _SLOWEST_CALL):
            took = f"{call.value:.2f} s" if call.ok else "over 5 s"
            refuse(
                task,
                f"it is too slow. {shorten(call_text(task.function, args), 80)} takes {took}, "
                "and one `lab.check` makes about a thousand calls",
                f"Give smaller examples, or a reference that answers within {_SLOWEST_CALL} s.",
            )


def check_repeatable(task: Task, students: LabTask, samples: Sequence[Sample]) -> None:
    """Ask again as a notebook will: in another process, in another order, with other hashes and chances."""
    start = time.thread_time()
    samples = [*reversed(samples), *samples[:5]]  # some twice, in case chance starts here as it did there
    for sample in samples:
        call = shorten(call_text(task.function, sample.args), 80)
        try:
            again = students.right_answer(*sample.args)
        except ValueError as error:
            again = error
        if not (refuses(sample) or students.same_answer(again, sample.expected)):
            refuse(
                task,
                f"it is not repeatable. {call} gave {shorten(literal(sample.expected), 60)}, "
                f"and then {shorten(repr(again), 60)}",
                "Take out chance, anything that it remembers between calls, and the order of a set.",
            )
    if samples and (each := (time.thread_time() - start) / len(samples)) > _SLOWEST_CALL:
        refuse(
            task, f"it is too slow, at {each:.2f} s for an ordinary input", "Bound its inputs with `valid`."
        )


def refuses(sample: Sample) -> bool:
    """Whether the right answer to this input is an error."""
    return isinstance(sample.expected, dict) and RAISES in sample.expected
