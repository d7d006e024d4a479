"""A way to compare results whose order does not matter."""

from collections.abc import Mapping
from typing import Any

from labkit.checks.closeness import Same, equal_but_for_rounding

ORDER_COUNTS = "the answer's order counts"  # The key of a question.


def comparison(same: Same, answers: Mapping[str, bool]) -> Same:
    """`same`, unless the task's author has answered that order does not count."""
    return any_order if answers.get(ORDER_COUNTS) is False else same


def any_order(got: Any, expected: Any) -> bool:
    """The same items, each as often, in any order.

    Args:
        got: What a program returned.
        expected: What the reference returned.

    Example:
        ```python
        assert any_order([2, 1, 1], [1, 1, 2])
        ```
    """
    collections = (list, tuple, set, frozenset)
    if not (isinstance(got, collections) and isinstance(expected, collections)):
        return equal_but_for_rounding(got, expected)
    unmatched = list(expected)
    for item in got:
        place = next((i for i, other in enumerate(unmatched) if equal_but_for_rounding(item, other)), None)
        if place is None:
            return False
        del unmatched[place]
    return not unmatched
