"""Runs inside the sandbox, as text: calls the instrumented reference, and programs that may depart from it.

Counting steps instead of seconds makes "too slow" mean the same on every machine and under any load.
"""

import ast
import pickle
import signal
import sys
import time
import types
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

LONGEST_RESULT = 20_000
STEPS_TO_LOAD = 20_000_000
STEPS_PER_SECOND = 200_000  # Far below any real machine: the timer is only for work that is not counted.

# The parent appends assignments to these.
CALLING: dict[str, Any] = {}  # labkit.sandbox.calling
WATCHING: dict[str, Any] = {}  # labkit.redteam.tasks.watcher_program, if the task has effects
EFFECTS: dict[str, Any] = {}
REFERENCE = ""
FIRST = ""  # Code that sets `args` to an example.
DEADLINE = 0.0

left_to_run = 0
visits: dict[int, int] = {}
operands: dict[int, Any] = {}
gaps: dict[int, float] = {}
cases: list[tuple[bytes, Any, int]] = []


class TooSlow(BaseException):
    pass


def give_up(*_: object) -> None:
    raise TooSlow


def set_timer(seconds: float) -> None:
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


if hasattr(signal, "setitimer"):
    signal.signal(signal.SIGVTALRM, give_up)


def line(site: int) -> bool:
    global left_to_run
    visits[site] = visits.get(site, 0) + 1
    left_to_run -= 1
    if left_to_run < 0:
        raise TooSlow
    return True


def branch(site: int, value: Any) -> Any:
    try:
        site += bool(value)
    except Exception:  # An array is neither true nor false.
        visits[site + 1] = 1
    visits[site] = visits.get(site, 0) + 1
    return value


def left(site: int, value: Any) -> Any:
    operands[site] = value
    return value


def on_a_scale(value: Any) -> Any:
    """One time of day cannot be taken from another."""
    return value.hour * 3600 + value.minute * 60 + value.second if type(value).__name__ == "time" else value


def right(site: int, value: Any) -> Any:
    operands[site + 3] = value
    try:
        gap = on_a_scale(operands[site]) - on_a_scale(value)
        gap = float(gap.total_seconds() if hasattr(gap, "total_seconds") else gap)
    except Exception:
        return value
    visits[site + (gap >= 0) + (gap > 0)] = 1
    if abs(gap) < gaps.get(site + 1, 1e18):
        gaps[site + 1] = abs(gap)
    return value


def sign(site: int, value: Any) -> Any:
    left(site, 0)
    return right(site, value)


def counted_range(*args: int) -> range:
    """`sum(range(10**15))` runs no line and hears no signal, so a long range is paid for in advance."""
    global left_to_run
    numbers = range(*args)
    left_to_run -= max(0, (numbers.stop - numbers.start) // numbers.step) // 50
    if left_to_run < 0:
        raise TooSlow
    return numbers


HOOKS: dict[str, Any] = {f"_labkit_{hook.__name__}": hook for hook in (line, branch, left, right, sign)}
HOOKS.update(range=counted_range, _labkit_range=range)


def limited(work: Callable[[], Any], steps: int) -> Any:
    global left_to_run
    if time.time() > DEADLINE:
        raise TooSlow
    left_to_run = steps
    set_timer(0.05 + steps / STEPS_PER_SECOND)
    try:
        return work()
    finally:
        set_timer(0)


def load(program: str | ast.Module, steps: int) -> Callable[[bytes], Any]:
    """A function from an input to the result. The input is pickled in here, only as a quick deep copy."""
    module = sys.modules["probed"] = types.ModuleType("probed")
    scope, code = vars(module), compile(program, "<probed>", "exec")
    scope.update(HOOKS)
    if WATCHING:
        function = WATCHING["Watcher"](program=scope, **EFFECTS)
        limited(lambda: function.load(code), steps)
    else:
        limited(lambda: exec(code, scope), steps)
        function = CALLING["find"](EFFECTS["function"], scope)

    def call(frozen: bytes) -> Any:
        args, named = CALLING["split_keywords"](pickle.loads(frozen))
        return function(*args, **named)

    return call


@cache
def reference() -> tuple[Callable[[bytes], Any], int]:
    """It is run once at leisure, so that what it imports is charged to no input."""
    call = load(REFERENCE, STEPS_TO_LOAD)
    steps, names = STEPS_TO_LOAD - left_to_run, dict[str, Any]()
    with suppress(Exception, SystemExit, TooSlow):
        exec(FIRST, names)
        limited(lambda: call(pickle.dumps(names["args"])), 400_000)
    return call, steps


def observe(args: tuple[Any, ...], limit: int) -> list[Any] | str:
    """The reference's result, its cost, what it reached and its near ties. Or why there is no result."""
    try:
        call, _ = reference()
        visits.clear()
        gaps.clear()
        value = limited(partial(call, pickle.dumps(args)), limit)
        if len(repr(value)) > LONGEST_RESULT:
            return "too costly"
    except (TooSlow, MemoryError, RecursionError):
        return "too costly"
    except (Exception, SystemExit) as error:
        return "too costly" if "integer string conversion" in str(error) else "raised"
    marks = [site * 4 + min(count, 3) for site, count in visits.items()]
    return [value, limit - left_to_run, marks, [*gaps], [*gaps.values()]]


def with_counted_loops(source: str) -> str | ast.Module:
    if "while" not in source:
        return source
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            node.body.insert(0, ast.parse("_labkit_line(0)").body[0])
    return tree


def differences(source: str, most: int, *known: tuple[tuple[Any, ...], Any, int]) -> list[Any] | None:
    """The first `most` cases on which `source` returns something else, raises or hangs. None if it is broken.

    The cases are those that the first call brought.
    """
    cases.extend((pickle.dumps(args), expected, steps) for args, expected, steps in known)
    wrong, raised = list[Any](), list[int]()
    try:
        call = load(with_counted_loops(source), 10 * reference()[1] + 10_000)
    except (Exception, SystemExit, TooSlow):
        return None
    for index, (args, expected, steps) in enumerate(cases):
        try:
            value = limited(partial(call, args), 10 * steps + 2_000)
            if not surely_equal(value, expected):
                wrong.append([index, value])
        except (TooSlow, MemoryError, RecursionError):
            return [wrong, [*raised, index], index + 1, True]
        except (Exception, SystemExit):
            raised.append(index)
        if len(wrong) + len(raised) == most:
            return [wrong, raised, index + 1, False]
    return [wrong, raised, len(cases), False]


def surely_equal(value: Any, expected: Any) -> bool:
    value = value.tolist() if type(value).__module__ == "numpy" else value
    with suppress(Exception):
        if isinstance(equal := value == expected, bool):
            return equal
    return pickle.dumps(value) == pickle.dumps(expected)
