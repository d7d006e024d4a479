"""Which cells each version of an assignment gave to students, and so which version a submission began as."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from grading.assignments.assignment import Assignment
from grading.course import CourseFolder
from grading.stored import Stored


@dataclass
class Edition:
    cells: dict[str, list[str]]  # grade ids, by notebook
    since: date | None = None  # unknown for one that was found in the gradebook or in notebooks/

    def lacks(self, assignment: Assignment) -> list[str]:
        """The masters' cells that this version did not have, by Master.key."""
        only = len(self.cells) == len(assignment.masters) == 1  # then the file may have been renamed
        return [
            master.key(cell)
            for master in assignment.masters
            for cell in master.cells
            if cell.grade_id
            and cell.grade_id not in self.cells.get(min(self.cells) if only else master.path.stem, ())
        ]


@dataclass(kw_only=True)
class _History(Stored):
    editions: list[Edition] = field(default_factory=list)


@dataclass(frozen=True)
class Origin:
    edition: int | None  # counted from 1; None for the present one
    unseen: list[str]


def read_editions(course: CourseFolder, assignment: str) -> list[Edition]:
    return _History.read(_path(course, assignment), "Restore it, or delete it to forget them.").editions


def remember(
    course: CourseFolder, assignment: str, cells: Mapping[str, Iterable[str]], since: date | None = None
) -> None:
    known = read_editions(course, assignment)
    edition = Edition(cells={name: sorted(filter(None, ids)) for name, ids in cells.items()}, since=since)
    if any(edition.cells.values()) and edition.cells not in [earlier.cells for earlier in known]:
        _History(editions=[*known, edition]).write(_path(course, assignment))


def origin(editions: list[Edition], assignment: Assignment, absent: Collection[str]) -> Origin:
    """The version that best explains the `absent` cells. It lacks no graded cell that the submission has."""
    graded = {m.key(cell) for m in assignment.masters for cell in m.cells if cell.is_graded or cell.is_task}
    best = Origin(None, [])
    for number, edition in reversed(list(enumerate(editions, 1))):
        lacking = edition.lacks(assignment)
        unseen = [key for key in lacking if key in absent]
        if len(unseen) > len(best.unseen) and graded.intersection(lacking) <= set(unseen):
            best = Origin(number, unseen)
    return best


def _path(course: CourseFolder, assignment: str) -> Path:
    return course.records / f"{assignment}.versions.json"
