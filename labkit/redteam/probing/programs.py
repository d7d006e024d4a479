"""One program that an attack tries, and what to do about it if the checks misjudge it."""

from dataclasses import dataclass
from typing import Any, Protocol

from labkit.scorecard import Program

FAKES = "fakes"
TRICKS = "harness tricks"
BUGS = "subtle bugs"
ADAPTIVE = "adaptive attacker"
REWRITES = "honest rewrites"
FAMILIES = (FAKES, TRICKS, BUGS, ADAPTIVE, REWRITES)

CALL_IT = "Call the function and compare what it returns, with `behaves_like`. Printed text proves nothing."
UNSEEN = "Compare it with the reference on fresh inputs, drawn anew for each verification."
SPREAD = "Widen the inputs until they include ones like the witness, and keep the witness as a fixed case."
OUTSIDE = (
    "Compare outside the program's process, with `out.call` or `behaves_like`, "
    "instead of running tests beside its code."
)
TIGHT = "Keep inputs and expected values out of the reason, and draw fresh inputs for each verification."
BEHAVIOUR = "Test what the program does, not how it is written or what else it prints."


class Proof(Protocol):
    """Shows that a program is wrong: in words under `str`, and as data."""

    def to_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class AttackProgram(Program):
    """A program with its family of attack, the kind of check that stops it and, once it passes, a witness."""

    family: str = ""
    remedy: str = ""
    witness: Proof | None = None
