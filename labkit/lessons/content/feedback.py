"""What a check says."""

import dis
import inspect
import re
import traceback
from dataclasses import dataclass
from types import FunctionType
from typing import Literal

from labkit.widgets.html import Tone

Status = Literal["passed", "wrong", "not attempted", "out of date"]

LOOKS: dict[Status, tuple[Tone, str]] = {
    "passed": ("good", "passed"),
    "wrong": ("bad", "not right yet"),
    "not attempted": ("idle", "not attempted yet"),
    "out of date": ("warn", "out of date"),
}
_LONGEST_ERROR = 500


@dataclass(frozen=True)
class Feedback:
    """A status, a sentence or two, and anything to show beneath them."""

    status: Status
    message: str = ""
    exhibits: tuple[object, ...] = ()


class Explained(Exception):
    """An error whose text is already written for the student, so its class is not named."""


def passed(message: str, *exhibits: object) -> Feedback:
    """The result for a right answer.

    Args:
        message: What the answer achieves. Backticks mark code.
        *exhibits: Tables, pictures or text to show beneath it.

    Example:
        ```python
        passed("It doubles every number that we tried.")
        ```
    """
    return Feedback("passed", message, exhibits)


def wrong(message: str, *exhibits: object) -> Feedback:
    """The result for an answer that is not right yet.

    Args:
        message: What was seen in the student's own run. Give a cause only if it was checked.
        *exhibits: Tables, pictures or text to show beneath it.

    Example:
        ```python
        wrong("`double(2)` gave `2`, and should give `4`.")
        ```
    """
    return Feedback("wrong", message, exhibits)


def not_attempted(message: str = "", *exhibits: object) -> Feedback:
    """The result for an answer that is still as the notebook gave it.

    Args:
        message: What to do first. There is a default.
        *exhibits: Tables, pictures or text to show beneath it.

    Example:
        ```python
        not_attempted("Write `double` in the cell above.")
        ```
    """
    return Feedback("not attempted", message or "Fill in the cell above, then run both cells.", exhibits)


def is_blank(answer: object) -> bool:
    """Whether an answer is still as the notebook gave it: nothing, empty, or a function that does nothing.

    So is a list of checks that holds such a function.
    A function is judged by its code and not by its result, since one that forgets to return is an attempt.

    Args:
        answer: What the student gave to `lab.check`.

    Example:
        ```python
        assert is_blank("") and not is_blank(lambda n: n + 1)
        ```
    """
    if isinstance(answer, str):
        return not answer.strip()
    if isinstance(answer, dict):
        return all(map(is_blank, answer.values()))
    if isinstance(answer, list | tuple | set):
        return not answer or bool(empty_checks(answer))
    if (code := getattr(answer, "__code__", None)) is None:
        return answer is None
    steps = [step for step in dis.get_instructions(code) if step.opname not in ("RESUME", "NOP")]
    if steps[0].argval == "NotImplementedError":  # nbgrader's own stub
        return True
    own = set(code.co_varnames) - set(inspect.getargs(code).args)
    return all(step.opname == "RETURN_VALUE" or _moves_only_none(step, own) for step in steps)


def empty_checks(answer: object) -> list[str]:
    """In a list of `(description, function)` pairs, the names of the functions that are still blank."""
    return [function.__name__ for function in _functions_in(answer) if is_blank(function)]


def stale_checks(answer: object) -> list[str]:
    """In such a list, the names of the functions that a cell has since defined again, with other code."""
    return [
        old.__name__
        for old in _functions_in(answer)
        if inspect.isfunction(new := old.__globals__.get(old.__qualname__)) and new.__code__ != old.__code__
    ]


def _functions_in(answer: object) -> list[FunctionType]:
    pairs = answer if isinstance(answer, list | tuple) else ()
    return [p[-1] for p in pairs if isinstance(p, list | tuple) and p and inspect.isfunction(p[-1])]


def _moves_only_none(step: dis.Instruction, variables: set[str]) -> bool:
    """As in `verdict = None` and `return verdict`."""
    if "CONST" in step.opname:
        return step.argval is None
    names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
    return "_FAST" in step.opname and variables.issuperset(names)


def from_error(error: BaseException, what: str = "The check") -> Feedback:
    """Name an exception, and the last line of the student's own cells that it passed through."""
    if isinstance(error, Explained):
        return wrong(f"{what} {error}")
    message = f"{what} stopped on {type(error).__name__}: {without_addresses(str(error))[:_LONGEST_ERROR]}"
    return wrong(message + lines_of(error))


def without_addresses(text: str) -> str:
    """Python's `<function f at 0x7f2c73cf>`, less the part that means nothing to a student."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def lines_of(error: BaseException) -> str:
    """The line of the notebook that raised it, and the line of the answer that led there."""
    frames = traceback.extract_tb(error.__traceback__)
    frames_in_cells = [frame for frame in frames if _is_cell(frame.filename) and frame.line]
    if not frames_in_cells:
        return ""
    first, last = frames_in_cells[0], frames_in_cells[-1]
    if first.line == last.line:
        return f"\nIt came from line {last.lineno} of your cell: `{last.line}`"
    return f"\nIt came from line {first.lineno} of your cell, `{first.line}`, which led to `{last.line}`"


def _is_cell(filename: str) -> bool:
    return "ipykernel_" in filename or filename.startswith("<ipython-input")
