"""Each of the two error directions earns half the points, if it is right on every set of counts."""

import math
import random
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

from grading.marks import GraderFault, tell
from labkit.sandbox import SandboxError

Pair = tuple[float, float]
TOLERANCE = 0.0006  # as in lesson.yaml
_DIRECTIONS = ("false-pass rate", "false-fail rate")


def samples() -> list[tuple[int, int, int, int, float]]:
    rng = random.Random("lab4 held-out counts")
    high, low = range(20, 400), range(3, 60)
    drawn = [
        (rng.choice(high), rng.choice(low), rng.choice(low), rng.choice(high), rng.randrange(5, 96) / 100)
        for _ in range(10)
    ]
    return [*drawn, (41, 0, 9, 0, 0.7), (0, 12, 0, 31, 0.15)]


def mark_error_rates(error_rates: Callable[..., Any], points: float) -> float:
    trials = [
        ((tp, fp, ff, tf), (fp / (tp + fp + ff + tf), ff / (tp + fp + ff + tf)))
        for tp, fp, ff, tf, _ in samples()
    ]
    return _mark(error_rates, trials, points)


def mark_reweighted(reweighted: Callable[..., Any], points: float) -> float:
    trials = [
        ((tp, fp, ff, tf, passing), (passing * fp / (tp + fp), (1 - passing) * ff / (ff + tf)))
        for tp, fp, ff, tf, passing in samples()
    ]
    return _mark(reweighted, trials, points)


def _mark(
    function: Callable[..., Any], trials: Sequence[tuple[tuple[float, ...], Pair]], points: float
) -> float:
    answers = [(_answer(function, arguments), expected) for arguments, expected in trials]
    wrong = [
        direction
        for index, direction in enumerate(_DIRECTIONS)
        if not all(
            got and math.isclose(got[index], right[index], abs_tol=TOLERANCE) for got, right in answers
        )
    ]
    if wrong:
        tell(f"On counts that you have not seen, your function did not give the {' or the '.join(wrong)}.")
    return points * (1 - len(wrong) / len(_DIRECTIONS))


def _answer(function: Callable[..., Any], arguments: tuple[float, ...]) -> Pair | None:
    try:
        first, second = function(*arguments)
    except (GraderFault, SandboxError):
        raise
    except Exception:
        return None
    return (float(first), float(second)) if isinstance(first, Real) and isinstance(second, Real) else None
