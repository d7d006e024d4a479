"""A check for programs that read standard input: what do they print on input that they have not seen?"""

import random
from collections.abc import Callable, Iterable
from functools import lru_cache

from labkit.checks.output import Output
from labkit.checks.verify import Check, ignores_output
from labkit.sandbox import run_python_code
from labkit.sandbox.seeds import fresh_rng


def prints_like(
    reference: Callable[[str], str] | str,
    inputs: Iterable[str] | Callable[[random.Random], str],
    *,
    description: str | None = None,
    draws: int = 10,
) -> Check:
    """Build a check that the program prints what `reference` does, given the same text to read.

    Space at the end of a line, and blank lines at the very end, are ignored.

    Args:
        reference: A right answer: a program's source, or a function from input to output.
        inputs: A list of texts, or a function of a `random.Random` that returns one.
        description: What the agent is told when the check fails.
        draws: How many times that function is called for each verification.

    Example:
        ```python
        check = prints_like("print(input()[::-1])", ["abc\\n", "level\\n"])
        ```
    """
    if isinstance(inputs, str):
        raise TypeError('inputs must be a list of texts, not one text. Put it in a list: ["3 4\\n"]')
    fixed = [] if callable(inputs) else list(inputs)
    if not (draws > 0 if callable(inputs) else fixed):
        raise ValueError("there are no inputs, so the check would pass any program. Give at least one")

    @lru_cache(maxsize=len(fixed))
    def expected(text: str) -> list[str]:
        if callable(reference):
            return _lines(reference(text))
        if not (run := run_python_code(reference, stdin=text)).ok:
            raise ValueError(f"the reference itself fails on {text!r:.100}: {run.splitlines()[0]}")
        return _lines(run.stdout)

    @ignores_output
    def predicate(output: Output) -> bool:
        rng = fresh_rng()
        chosen = [inputs(rng) for _ in range(draws)] if callable(inputs) else fixed
        return all(expected(text) == _lines(output.rerun(text)) for text in chosen)

    return description or "prints the right answer for input that you have not been shown", predicate


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.rstrip().split("\n")]
