"""What a check says."""

import dis
import inspect
import traceback
from dataclasses import dataclass
from types import FunctionType
from typing import Literal

from labkit.widgets.html import Tone

Status = Literal["passed", "wrong", "not attempted"]

LOOKS: dict[Status, tuple[Tone, str]] = {
    "passed": ("good", "passed"),
    "wrong": ("bad", "not right yet"),
    "not attempted": ("idle", "not attempted yet"),
}
_LONGEST_ERROR = 500


@dataclass(frozen=True)
class Feedback:
    """A status, a sentence or two, and anything to show beneath them."""

    status: Status
    message: str = ""
    exhibits: tuple[object, ...] = ()


def passed(message: str, *exhibits: object) -> Feedback:
    return Feedback("passed", message, exhibits)


def wrong(message: str, *exhibits: object) -> Feedback:
    """The message should name the input that went wrong and the likely mistake."""
    return Feedback("wrong", message, exhibits)


def not_attempted(message: str = "", *exhibits: object) -> Feedback:
    return Feedback("not attempted", message or "Fill in the cell above, then run both cells.", exhibits)


def is_blank(answer: object) -> bool:
    """Whether an answer is still as the notebook gave it: nothing, empty, or a function that does nothing.

    So is a list of checks that holds such a function.
    A function is judged by its code and not by its result, since one that forgets to return is an attempt.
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
    message = f"{what} stopped on {type(error).__name__}: {str(error)[:_LONGEST_ERROR]}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_cell(frame.filename)]
    if frames and frames[-1].line:
        message += f"\nIt came from line {frames[-1].lineno} of your cell: `{frames[-1].line}`"
    return wrong(message)


def _is_cell(filename: str) -> bool:
    return "ipykernel_" in filename or filename.startswith("<ipython-input")
