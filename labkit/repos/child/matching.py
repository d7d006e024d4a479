"""Match this run's tests to the first run's, whose ids may have held a path, an address or the time."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence


def match_tests(
    found: Sequence[str], known: Sequence[str], unsteady: Collection[str] | None
) -> dict[str, str]:
    """The known id for each found one that has one.

    Equal ids match. The rest of a file's tests pair off in order, if as many are left on each side and they
    differ only in numbers or are known to be `unsteady`. With None for that, any may differ.
    """
    same = set(found) & set(known)
    matched = {test: test for test in same}
    left: dict[str, tuple[list[str], list[str]]] = {}
    for side, tests in enumerate((found, known)):
        for test in tests:
            if test not in same:
                left.setdefault(test.partition("::")[0], ([], []))[side].append(test)
    for new, old in left.values():
        if len(new) == len(old):
            for test, was in zip(new, old):  # noqa: B905
                if unsteady is None or was in unsteady or _masked(test) == _masked(was):
                    matched[test] = was
    return matched


def _masked(test: str) -> str:
    return re.sub(r"[0-9a-f]*\d[0-9a-f]*", "0", test)
