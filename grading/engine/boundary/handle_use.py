"""What a run of the tests took on the student's word, beyond plain values.

An object can lie: `abs(answer - 8) < 0.1` holds if its `-` returns 0. And a locked cell's helper can be
replaced. A first run allows everything, as the student's own kernel would, and keeps a list. If the master's
own solution needs less, the tests run again with only that allowed, and the lower mark stands.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from grading.engine.boundary.wire import Exact
from labkit.sandbox.codec.plain import NotPlainError

Claim = tuple[Any, ...]


@dataclass(frozen=True)
class Limit:
    """All that the master's own solution needs, and so all that a second run allows."""

    claims: frozenset[Claim]
    fixed: dict[str, bytes]  # the values of locked cells that the solution leaves alone
    rebuilt: frozenset[str]  # the helpers that the grader makes for itself, from the master's code


@dataclass
class HandleUse:
    limit: Limit | None = None  # in a second run
    claims: set[Claim] = field(default_factory=set)
    givens: dict[str, set[bytes]] = field(default_factory=dict)  # digests of each locked cell's value
    helpers: dict[str, bool] = field(default_factory=dict)  # names that could be rebuilt: is it all data?
    fixed: dict[str, bytes] = field(
        default_factory=dict
    )  # in the master's run: as its locked cells made them

    def allows(self, *claim: Any) -> bool:
        self.claims.add(claim)
        return self.limit is None or claim in self.limit.claims

    def saw(self, name: str, value: Any) -> None:
        if len(seen := self.givens.setdefault(name, set())) < 2:  # two are enough to know that it changed
            line = encoded(value)
            seen.add(_digest(line))
            self.helpers.setdefault(name, bool(line))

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
