"""What grading one submission comes to."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Doubt:
    """Why a cell's mark is held for the instructor."""

    protected: float | None  # what each run of its test gave; None if that run was not made
    native: float | None
    reason: str  # in our own words, for the instructor
    lasting: bool = True  # False if grading the same work again may settle it


@dataclass(frozen=True)
class Mark:
    score: float | None  # None when a person must grade it
    points: float
    lines: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    wrongly_rejected: list[str] = field(default_factory=list)
    forgeable: bool = False  # its test ran in the student's process
    error: str = ""  # what stopped its test. It may quote the student's code, so it is never feedback.
    doubt: Doubt | None = None  # with one, `score` is the lower of the two runs' marks


@dataclass(frozen=True)
class Run:
    """What running one notebook showed."""

    marks: dict[str, Mark] = field(default_factory=dict)  # by grade id
    outputs: dict[str, Any] = field(
        default_factory=dict
    )  # by cell id, as the student's process reported them
    fatal: dict[str, str] = field(default_factory=dict)  # by cell id: how it killed its process
    notes: list[str] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)  # what it wrote, for the next notebook


@dataclass(frozen=True)
class Result:
    marks: dict[str, Mark] = field(default_factory=dict)  # by Master.key, as are the two lists of cells
    unanswered: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the instructor
    problem: str = ""  # why there is no grade
    fault: bool = False  # whether that problem is ours
    absent: list[str] = field(default_factory=list)  # the masters' cells that the submission did not hold

    def __add__(self, other: "Result") -> "Result":
        """The results of two notebooks as one."""
        return Result(
            self.marks | other.marks,
            self.unanswered + other.unanswered,
            self.notes + other.notes,
            absent=self.absent + other.absent,
        )

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Result":
        marks = {
            name: Mark(**mark | {"doubt": mark["doubt"] and Doubt(**mark["doubt"])})
            for name, mark in fields.pop("marks").items()
        }
        return cls(marks, **fields)
