"""What a run of the tests took on the student's word, beyond plain values.

An object can lie: `abs(answer - 8) < 0.1` holds if its `-` returns 0. A first run allows everything, as the
student's own kernel would, and keeps a list. If the master's own solution needs less, the tests run again
with only that allowed, and the lower mark stands.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from grading.engine.boundary.wire import Exact
from labkit.sandbox.codec.plain import NotPlainError


@dataclass
class Reliance:
    claims: set[tuple[Any, ...]] = field(default_factory=set)
    givens: dict[str, set[bytes]] = field(
        default_factory=dict
    )  # digests of each locked cell's value, as seen
    fixed: dict[str, bytes] = field(
        default_factory=dict
    )  # the master's values that its solution leaves alone
    limit: "Reliance | None" = None  # the master's, in a second run

    def allows(self, *claim: Any) -> bool:
        self.claims.add(claim)
        return self.limit is None or claim in self.limit.claims

    def saw(self, name: str, value: Any) -> None:
        if len(seen := self.givens.setdefault(name, set())) < 2:  # two are enough to know that it changed
            seen.add(_digest(encoded(value)))

    def changed_givens(self, fixed: dict[str, bytes]) -> set[str]:
        return {
            name for name in fixed.keys() & self.givens.keys() if self.givens[name] != {_digest(fixed[name])}
        }


def encoded(value: Any) -> bytes:
    """Nothing, for a value that is not all data."""
    with suppress(NotPlainError):
        return Exact().encode(value)
    return b""


def _digest(line: bytes) -> bytes:
    return hashlib.blake2b(line).digest()
