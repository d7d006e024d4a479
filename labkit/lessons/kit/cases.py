"""Call a student's function on listed arguments, and compare what it returns."""

import copy
import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

from labkit.lessons.content import feedback
from labkit.lessons.content.schema import Trial
from labkit.widgets import html

_NO_RESULT = "It reached its end without a value. Is a `return` or an `else` missing?"
_LONGEST = 120


def cases(
    function: Callable[..., Any], trials: Sequence[Trial], *, tolerance: float = 0, passed: str = ""
) -> feedback.Feedback:
    """Name the first case that is wrong, and the mistake that gives that very result if it is a known one."""
    if not callable(function):
        return feedback.wrong(f"This exercise asks for a function, and got `{_shown(function)}`.")
    rows, faults, answered = [], [], 0
    for trial in trials:
        call = f"`{getattr(function, '__name__', 'function')}({', '.join(map(_shown, trial.args))})`"
        wanted = trial.result
        try:
            got = function(*copy.deepcopy(trial.args))
        except (Exception, SystemExit) as error:
            # A case's `why` is to the point only if the function copes with others.
            faults.append(feedback.from_error(error, call).message + f"\n{trial.why}" * bool(answered))
            result = html.badge("bad", "crashed")
        else:
            answered += 1
            wanted = tuple(wanted) if isinstance(got, tuple) and isinstance(wanted, list) else wanted
            right = _same(got, trial.result, tolerance)
            result = html.badge("good" if right else "bad", _shown(got, 30))
            if not right:
                why = _why(got, trial, tolerance)
                faults.append(f"{call} gave `{_shown(got)}`, and should give `{_shown(wanted)}`. {why}")
        rows.append((result, _shown(wanted), html.inline(call)))
    table = html.table(("Yours", "Should be", "Case"), rows)
    if faults:
        return feedback.wrong(faults[0].strip(), table)
    return feedback.passed(passed or "It is right on every practice case.", table)


def _why(got: Any, trial: Trial, tolerance: float) -> str:
    for mistake in trial.mistakes:
        if _same(got, mistake.result, tolerance):
            return mistake.why
    if got is None:
        return _NO_RESULT
    if isinstance(got, str) and not isinstance(trial.result, str):
        return "Yours is text. Return the value itself, with no quotes."
    if isinstance(trial.result, list) and isinstance(got, Real):
        return f"Yours is one number, and {len(trial.result)} are wanted: `return first, second`."
    return trial.why


def _same(got: Any, expected: Any, tolerance: float) -> bool:
    """YAML has no tuples, so a list stands for either. `True` is not 1, and NumPy's values will do."""
    if type(got).__module__ == "numpy":
        got = got.tolist()
    if isinstance(expected, list):
        alike = isinstance(got, list | tuple) and len(got) == len(expected)
        return alike and all(_same(*pair, tolerance) for pair in zip(got, expected, strict=True))
    if isinstance(expected, dict):
        alike = isinstance(got, dict) and got.keys() == expected.keys()
        return alike and all(_same(got[key], expected[key], tolerance) for key in expected)
    if isinstance(got, bool) or isinstance(expected, bool):
        return got is expected
    if isinstance(got, Real) and (tolerance or isinstance(expected, float)) and isinstance(expected, Real):
        return math.isclose(got, expected, abs_tol=tolerance)
    return (got == expected) is True


def _shown(value: Any, longest: int = _LONGEST) -> str:
    text = repr(_rounded(value))
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _rounded(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_rounded, value))
    return float(f"{value:.10g}") if isinstance(value, float) else value
