"""Call a program's function on inputs of our choosing. The answers are compared out here, not in there."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from labkit.sandbox import backend, outcomes
from labkit.sandbox.calling import TOGETHER
from labkit.sandbox.codec.series import Series
from labkit.sandbox.jobs import CallsJob
from labkit.sandbox.seeds import program_seed

BATCH = 500  # calls to one process; keeps what is held in memory small however many inputs there are
# Errors that say nothing of one call among many: a garbled line has no type, and held results take up room.
_NOT_ITS_FAULT = ("", "MemoryError", "RecursionError")


@dataclass(frozen=True)
class Call:
    """What one call returned, or why it did not."""

    value: Any = None
    outcome: str = "success"
    error_type: str = ""
    error: str = ""
    imported: bool = True  # False if the program failed before any call could be made

    @property
    def ok(self) -> bool:
        return self.outcome == "success"


def run_calls(
    source: str, name: str, inputs: Iterable[Sequence[Any]], timeout: float = 5, keep_going: bool = False
) -> list[Call]:
    """Import a program in the sandbox, and call one of its functions on each input. No main guard is run.

    Args:
        source: The program's text.
        name: The function, or a method as `"Solution().rank"`.
        inputs: A tuple of arguments for each call.
        timeout: Seconds for the import, and again for each call.
        keep_going: Whether to go on after a call fails. Otherwise that call ends the list.

    Example:
        ```python
        calls = run_calls("def double(x): return 2 * x", "double", [(1,), (5,)])
        assert [call.value for call in calls] == [2, 10]
        ```
    """
    return list(each_call(source, name, inputs, timeout, keep_going))


def each_call(
    source: str,
    name: str,
    inputs: Iterable[Sequence[Any]],
    timeout: float = 5,
    keep_going: bool = False,
    stdin: str = "",
) -> Iterator[Call]:
    """`run_calls`, doing no more work than the caller consumes."""
    if not isinstance(name, str):
        raise TypeError(f'name the function with a string, such as "fib", not {name!r}')
    waiting = argument_tuples(inputs)
    job = CallsJob(source, outcomes.check_timeout(timeout), program_seed(), name, [], keep_going, stdin)
    unloadable = outcomes.check_source(source)
    while waiting and not unloadable:
        batch = waiting[:BATCH]
        report = backend.execute(job._replace(inputs=batch))
        series = Series()
        lines = (outcomes.parse(line, series) for line in io.BytesIO(report.channel) if line.endswith(b"\n"))
        ended = outcomes.ending(report, timeout)
        if (first := next(lines, ended)) != ["loaded"]:
            unloadable = first if isinstance(first, outcomes.Failure) else ended
            break
        for done in range(len(batch)):
            answer = next(lines, ended)
            if answer is ended and done and report.stopped_for == "returned values":
                break  # the batch was too large, not this value
            del waiting[0]
            yield Call(None, *answer) if isinstance(answer, outcomes.Failure) else Call(answer[-1])
            if isinstance(answer, outcomes.Failure) and not keep_going:
                return
            if answer is ended:
                break  # its process is gone, so the rest go to a new one
    if unloadable:
        yield from [Call(None, *unloadable, imported=False)] * len(waiting if keep_going else waiting[:1])


def all_at_once(
    source: str, name: str, inputs: Sequence[tuple[Any, ...]], timeout: float, stdin: str = ""
) -> list[Any] | None:
    """Every result, several times quicker than `run_calls`, with `timeout` seconds for them all.

    None if anything goes wrong, or the results are large. `run_calls` can then say what, and where.
    """
    values, _ = _together(source, name, inputs, timeout, stdin)
    return values if len(values) == len(inputs) else None


def first_difference(
    source: str,
    name: str,
    inputs: Sequence[tuple[Any, ...]],
    leading: Callable[[list[Any]], int],
    timeout: float,
    stdin: str = "",
) -> tuple[int, Call | None]:
    """How many inputs in a row one quick run gets right, and its call for the next input.

    `leading(results)` says how many of the first results are right. The call is None if there is no other
    input, or if it took too long or was too large to be sure of: `each_call` can go on from there. A program
    that goes wrong early is stopped early, so put the most telling inputs first.
    """

    def is_enough(line: bytes) -> bool:
        values = _values_in(outcomes.parse(line))[: len(inputs)]
        return leading(values) < len(values)

    values, failure = _together(source, name, inputs, timeout, stdin, is_enough)
    if (count := leading(values)) < len(values):
        return count, Call(values[count])
    return count, failure if count < len(inputs) else None


def _together(
    source: str,
    name: str,
    inputs: Sequence[tuple[Any, ...]],
    timeout: float,
    stdin: str,
    is_enough: Callable[[bytes], bool] | None = None,
) -> tuple[list[Any], Call | None]:
    """The results as far as they came, and the call after them if it is known to have raised."""
    if outcomes.check_source(source):
        return [], None
    job = CallsJob(source, timeout, program_seed(), TOGETHER + name, [tuple(inputs)], stdin=stdin)
    channel = backend.execute(job._replace(is_enough=is_enough)).channel
    values: list[Any] = []
    for number, line in enumerate(channel.split(b"\n", len(inputs) + 2)[:-1]):
        message = outcomes.parse(line)
        if isinstance(message, outcomes.Failure) and message.error_type not in _NOT_ITS_FAULT:
            return values[: len(inputs)], Call(None, *message, imported=number > 0)
        if not (_values_in(message) if number else message == ["loaded"]):
            break
        values += _values_in(message)
    return values[: len(inputs)], None


def _values_in(message: object) -> list[Any]:
    match message:
        case ["value", list(values)]:
            return values
    return []


def argument_tuples(inputs: Iterable[Sequence[Any]]) -> list[tuple[Any, ...]]:
    found = list(inputs)
    for arguments in found:
        if not isinstance(arguments, tuple):
            raise TypeError(
                f"each input must be a tuple of arguments: write ({arguments!r:.60},), with the comma, "
                f"instead of {arguments!r:.60}"
            )
    return [tuple(arguments) for arguments in found]
