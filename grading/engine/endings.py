"""What the value that a test cell ends in is worth. Both runs of a test read it by this one rule."""

from contextlib import suppress
from numbers import Real
from typing import Any, NamedTuple

from grading.engine.boundary.handles import is_handle
from labkit.checks import Verdict
from labkit.checks.rule import accepts

_HUGE = 1e300  # an int can be too large for a float


class Ending(NamedTuple):
    verdict: bool | None = None
    number: float | None = None
    printed: float | None = None  # the number as nbgrader reads it, which is from the cell's output

    def score(self, points: float) -> float:
        """A number is partial credit. A verdict earns only if it is a clear yes. The rest is on show."""
        if self.verdict is not None:
            return points if self.verdict else 0.0
        if self.number is not None:
            return min(self.number, points) if self.number > 0 else 0.0
        return points

    def score_in_nbgrader(self, points: float) -> float:
        return points if self.printed is None else min(self.printed, points)


def ending_of(value: Any) -> Ending:
    if _is_verdict(value):
        return Ending(verdict=bool(accepts(value.all() if hasattr(value, "dtype") else value)))
    if not isinstance(value, Real) or is_handle(value):
        return Ending()
    number = _as_float(value)
    with suppress(ValueError):  # as for `np.float64(0.5)`
        if (printed := float(repr(value))) >= 0:
            return Ending(number=number, printed=printed)
    return Ending(number=number)


def _as_float(number: Any) -> float:
    return float(min(max(number, -_HUGE), _HUGE))


def _is_verdict(value: Any) -> bool:
    if isinstance(value, tuple) and value:
        return _is_verdict(value[0]) or (len(value) == 2 and isinstance(value[1], str))
    return isinstance(value, bool | Verdict) or (
        not is_handle(value) and str(getattr(value, "dtype", "")) == "bool"
    )
