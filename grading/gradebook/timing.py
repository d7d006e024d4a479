"""When a submission came, where that is open to doubt or the instructor has decided it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grading.course import TIMESTAMP, CourseFolder, claimed_time, submission_time
from grading.dates import read_time, shown
from grading.stored import Stored


@dataclass(kw_only=True)
class Timing(Stored):
    """Times are in UTC without a zone, as nbgrader keeps them."""

    decided: datetime | None = None  # by the instructor. It goes before any other time.
    doubt: str = ""  # why the work may have come later than its time says, or than the deadline
    latest: datetime | None = None  # it came no later than this, if that is known


@dataclass(kw_only=True)
class _Flag(Stored):
    """The part of `collect`'s receipt that bears on the time."""

    late: bool = False


def stored_timing(course: CourseFolder, assignment: str, student: str) -> Timing:
    advice = "Delete it, and give that submission's time with the late command."
    return Timing.read(_path(course, assignment, student), advice)


def read_timing(course: CourseFolder, assignment: str, student: str) -> Timing:
    """What is stored, or else the doubt that an LMS's flag or a timestamp from elsewhere raises."""
    timing = stored_timing(course, assignment, student)
    if timing.decided or submission_time(course, student, assignment):
        return timing
    receipt = course.originals / assignment / student / "receipt.json"
    if _Flag.read(receipt, "Delete it and collect the download again.").late:
        return Timing(doubt="Canvas flags it as late, and it has no time")
    if claimed := claimed_time(course, student, assignment):
        with suppress(ValueError):
            time = read_time(claimed.decode())
            return Timing(doubt=f"its {TIMESTAMP} is not ours, and says {shown(time)}", latest=time)
    return timing


def write_timing(course: CourseFolder, assignment: str, student: str, timing: Timing) -> None:
    if timing == Timing():
        _path(course, assignment, student).unlink(missing_ok=True)
    else:
        timing.write(_path(course, assignment, student))


def _path(course: CourseFolder, assignment: str, student: str) -> Path:
    return course.records / assignment / f"{student}.timing"
