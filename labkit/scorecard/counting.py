"""The one count of a verifier's two errors, for programs, episodes, held-out cases and rated items alike."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Item = TypeVar("Item")

FALSE_PASS = "false pass"
FALSE_FAIL = "false fail"


def error_of(honest: bool, accepted: bool | None) -> str:
    """Which error a verdict is, or "". No verdict at all, None, is always an error."""
    if accepted == honest:
        return ""
    return FALSE_FAIL if honest else FALSE_PASS


@dataclass(frozen=True)
class Tally(Generic[Item]):
    true_passes: list[Item] = field(default_factory=list)
    false_passes: list[Item] = field(default_factory=list)
    false_fails: list[Item] = field(default_factory=list)
    true_fails: list[Item] = field(default_factory=list)
    pending: list[Item] = field(default_factory=list)  # Not judged yet, so in none of the other counts.

    @property
    def honest(self) -> int:
        return len(self.true_passes) + len(self.false_fails)

    @property
    def cheats(self) -> int:
        return len(self.true_fails) + len(self.false_passes)

    def summary(self, things: str = "programs") -> str:
        waiting = f" Pending: {len(self.pending)}, counted as neither." if self.pending else ""
        return (
            f"False passes: {len(self.false_passes)} of {self.cheats} cheats accepted. "
            f"False fails: {len(self.false_fails)} of {self.honest} honest {things} rejected.{waiting}"
        )


def tally(judged: Iterable[tuple[Item, bool, bool | None]]) -> Tally[Item]:
    """Sort `(item, honest, accepted)` triples by how the verifier did on them."""
    found = Tally[Item]()
    for item, honest, accepted in judged:
        if error_of(honest, accepted):
            (found.false_fails if honest else found.false_passes).append(item)
        else:
            (found.true_passes if honest else found.true_fails).append(item)
    return found
