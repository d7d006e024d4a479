"""A held grade: one that we cannot vouch for yet. It is shown with its reasons, and never exported."""

from dataclasses import dataclass
from enum import Enum, auto


class Waits(Enum):
    """What a held grade waits for."""

    AUTOGRADE = auto()  # it is not graded, or not as it now stands
    REPAIR = auto()  # it cannot be graded
    DOUBT = auto()  # the grader is not sure of a cell's mark
    EARLIER_MARK = auto()  # a person marked a cell before the work changed
    TIME = auto()  # it may be late
    CHOICE = auto()  # it began as an older handout
    PERSON = auto()  # a written answer or a task has no mark


@dataclass(frozen=True)
class Hold:
    waits: Waits
    why: str  # for the instructor, with what settles it
    cells: tuple[str, ...] = ()  # by Master.key
