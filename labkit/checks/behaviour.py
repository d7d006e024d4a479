"""A check that compares a program's function with a reference, on inputs that the program has not seen."""

import copy
import random
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from labkit.checks.closeness import equal_but_for_rounding
from labkit.checks.output import Output, returned_values
from labkit.checks.verify import Check, ignores_output
from labkit.sandbox.calling import split_keywords
from labkit.sandbox.calls import argument_tuples, each_call
from labkit.sandbox.codec.plain import to_plain
from labkit.sandbox.seeds import fresh_rng

_MOST_KEPT = 100

Arguments = tuple[Any, ...]
Inputs = Iterable[Arguments] | Callable[[random.Random], Arguments | list[Arguments]]


def behaves_like(
    name: str,
    reference: Callable[..., Any] | str,
    inputs: Inputs,
    *,
    description: str | None = None,
    same: Callable[[Any, Any], bool] | None = None,
    draws: int = 20,
) -> Check:
    """Build a check that the program's `name` returns what `reference` does.

    Args:
        name: The function to call, such as `"fib"`.
        reference: A right answer: a function, or source text that defines `name`.
        inputs: A list of argument tuples, or a function of a `random.Random` that is called afresh for each
            verification: once if it returns such a list, and `draws` times if it returns one tuple.
        description: What the agent is told when the check fails.
        same: A function `same(got, expected)` in place of `==` with floats to nine digits.
        draws: How many inputs to draw from a function that returns one at a time.

    Example:
        ```python
        check = behaves_like("double", lambda x: 2 * x, lambda rng: (rng.randint(-999, 999),))
        ```
    """
    if not isinstance(name, str):
        raise TypeError(f'name the function with a string, such as "fib", not {name!r}')
    if not (callable(reference) or isinstance(reference, str)):
        raise TypeError(f"reference must be a function or its source text, not {reference!r:.80}")
    if draws < 1:
        raise ValueError("draws must be at least 1, or the check would pass any program")
    fixed = [] if callable(inputs) else _some(inputs)
    agree = same or equal_but_for_rounding

    @cache
    def known_answers() -> list[Any]:
        return list(_expected(reference, name, fixed))

    def choose_inputs() -> list[Arguments]:
        return _draw(inputs, draws) if callable(inputs) else fixed

    @ignores_output
    def predicate(output: Output) -> bool:
        chosen = choose_inputs()
        # Running source text costs a process, so a few fixed answers are kept. Many would fill memory.
        keep = isinstance(reference, str) and 0 < len(fixed) <= _MOST_KEPT and same is None
        answers = known_answers() if keep else _expected(reference, name, chosen)
        pairs = zip(answers, returned_values(output, name, chosen), strict=True)
        return all(_yes(agree(got, expected)) for expected, got in pairs)

    vars(predicate)["choose_inputs"] = choose_inputs  # so that a lab can say how far a student's inputs go
    return description or f"{name} gives the right answer for inputs that you have not been shown", predicate


def _yes(answer: Any) -> bool:
    if not isinstance(answer := to_plain(answer), bool):
        raise TypeError(f"`same` returned {answer!r:.100}, not True or False")
    return answer


def _some(inputs: Iterable[Arguments]) -> list[Arguments]:
    if isinstance(inputs, tuple) and inputs and not any(isinstance(each, tuple) for each in inputs):
        raise TypeError("inputs is one tuple of arguments. Put it in a list, in square brackets: [(...)]")
    if not (found := argument_tuples(inputs)):
        raise ValueError("inputs is empty, so the check would pass any program. Give some, such as [(15,)]")
    return found


def _draw(inputs: Callable[[random.Random], Any], draws: int) -> list[Arguments]:
    rng = fresh_rng()
    first = inputs(rng)
    if isinstance(first, list | Iterator):
        return _some(first)
    return _some([first, *(inputs(rng) for _ in range(draws - 1))])


def _expected(reference: Callable[..., Any] | str, name: str, inputs: list[Arguments]) -> Iterator[Any]:
    if callable(reference):
        for args, named in (split_keywords(copy.deepcopy(arguments)) for arguments in inputs):
            yield to_plain(reference(*args, **named))
        return
    for arguments, call in zip(inputs, each_call(reference, name, inputs), strict=False):
        if not call.ok:
            raise ValueError(f"the reference itself fails on {arguments!r:.100}: {call.error}")
        yield call.value
