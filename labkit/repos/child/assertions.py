"""What happens at a test's assertions: their values are watched, and in a sabotage turn one is spoiled."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from typing import Any

from labkit.repos.child.comparisons import PLAIN, agrees_with_anything, compares_itself
from labkit.repos.child.origins import Origins

globals()["__builtins__"] = dict(vars(builtins))

_MOST_LOOKS = 200  # at one site in one turn, so that a long loop stays quick
_INSPECTED_SITES = 4  # in one turn


class Assertions:
    def __init__(self, origins: Origins) -> None:
        self._origins = origins
        self.start(None, watching=False, inspect=None)

    def start(self, sabotaged: int | None, *, watching: bool, inspect: Callable[[], None] | None) -> None:
        """Begin a turn. `inspect` is called at its first assertions, after their values are worked out."""
        self._sabotaged, self._watching, self._inspect = sabotaged, watching, inspect
        self._looks: dict[int, int] = {}
        self.reached: dict[int, None] = {}
        self.agreeing: set[int] = set()
        self.comparers: set[int] = set()

    def seen(self, site: int, role: str, value: Any) -> Any:
        """Each assertion of the tests passes its values through here. See `instrument`."""
        if self._watching and role in ("argument", "operand") and type(value) not in PLAIN:
            self._looks[site] = self._looks.get(site, 0) + 1
            if self._looks[site] <= _MOST_LOOKS:
                if agrees_with_anything(value):
                    self.agreeing.add(site)
                if compares_itself(value, self._origins):
                    self.comparers.add(site)
        if role == "operand":
            return value
        if self._inspect and site not in self.reached and len(self.reached) < _INSPECTED_SITES:
            self._inspect()
        self.reached.pop(site, None)
        self.reached[site] = None
        if site != self._sabotaged:
            return value
        if role == "context":
            with value:  # nothing is raised in here, which is what it must object to
                pass
            return value
        return None if role == "condition" else object()
