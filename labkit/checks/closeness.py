"""When two results count as the same."""

import cmath
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from labkit.sandbox.codec.values import record_parts

Same = Callable[[Any, Any], bool]


def plainly_equal(got: Any, expected: Any) -> bool:
    try:
        return type(got) is type(expected) and (got == expected) is True
    except (ValueError, TypeError):  # It holds an array, which `==` cannot judge.
        return False


@dataclass(frozen=True)
class Closeness:
    """A `same(got, expected)` that can be pickled and saved."""

    tolerance: float

    def __call__(self, got: Any, expected: Any) -> bool:
        if plainly_equal(got, expected):
            return True
        got, expected = _unwrapped(got), _unwrapped(expected)
        if isinstance(expected, float | complex) and isinstance(got, int | float | complex):
            try:
                both_nan = cmath.isnan(expected) and cmath.isnan(got)
                return both_nan or cmath.isclose(
                    got, expected, rel_tol=self.tolerance, abs_tol=self.tolerance
                )
            except OverflowError:
                return False
        if isinstance(expected, list | tuple):
            alike = isinstance(got, list if isinstance(expected, list) else tuple)
            return alike and len(got) == len(expected) and all(map(self, got, expected))
        if isinstance(expected, dict) and isinstance(got, dict):
            return got.keys() == expected.keys() and all(self(got[key], expected[key]) for key in expected)
        return bool(got == expected or (type(got) is type(expected) and got != got and expected != expected))


def close_to(tolerance: float) -> Same:
    """Floats may differ by `tolerance`, absolutely or relatively, at any depth. All else must be equal.

    Args:
        tolerance: Zero or more.

    Example:
        ```python
        same = close_to(0.001)
        assert same([1.0, 2.0], [1.0004, 2.0])
        ```
    """
    if not tolerance >= 0:
        raise ValueError(f"a tolerance is zero or more, not {tolerance!r}")
    return Closeness(tolerance)


equal_but_for_rounding = close_to(1e-9)


def _unwrapped(value: Any) -> Any:
    """A dataclass as its fields, an array as its items, and a series or a frame as its labels and items."""
    if parts := record_parts(value):
        return {"<class>": parts[1], **dict(parts[2])}
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if numpy and isinstance(value, numpy.ndarray):
        return value.tolist()
    if pandas and isinstance(value, pandas.Series | pandas.DataFrame):
        items = value.astype(object).where(value.notna(), None).to_numpy().tolist()
        return {"<labels>": [axis.tolist() for axis in value.axes], "<items>": items}
    return value
