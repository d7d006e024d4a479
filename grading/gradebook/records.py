"""What the grader remembers of each submission, beyond the gradebook: notes, and what exactly it graded."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path

from grading.assignments.assignment import Assignment, read_assignment
from grading.course import CourseError, CourseFolder
from grading.submissions import fingerprints as digests
from labkit.files import check_version, write_whole

VERSION = 2  # 2 has a digest of its own kind, and the fields from `forgeable` on


@dataclass(frozen=True)
class Record:
    digest: str = ""  # of the submission and the assignment, when it was graded
    problem: str = ""  # why it has no grade
    fault: bool = False  # whether that problem is the grader's
    notes: list[str] = field(default_factory=list)
    missed: dict[str, list[str]] = field(default_factory=dict)  # kinds of cheat, by Master.key
    wrongly_rejected: dict[str, list[str]] = field(default_factory=dict)
    forgeable: list[str] = field(default_factory=list)  # marks from tests that ran unprotected
    edition: int | None = None  # the older version of the handout that it began as
    unseen: list[str] = field(default_factory=list)  # the cells which that version lacked
    inherited: bool = (
        False  # graded by labkit 0.1.0's master of this lab. It stands until the next autograde.
    )
    stale: bool = False  # the submission or the assignment has changed since; worked out on reading


def begin_grading(course: CourseFolder, assignment: str, student: str) -> None:
    """From now until `write_record`, the gradebook may hold marks for other work than the record's."""
    _path(course, assignment, student, ".begun").touch()


def write_record(course: CourseFolder, assignment: str, student: str, record: Record) -> None:
    fields = {"version": VERSION, **asdict(record)}
    del fields["stale"]
    write_whole(_path(course, assignment, student), json.dumps(fields, indent=1))
    _path(course, assignment, student, ".begun").unlink(missing_ok=True)


def read_records(course: CourseFolder, assignment: str | Assignment) -> dict[str, Record]:
    """A damaged record reads as stale, which has that submission graded again. An old one is upgraded."""
    found = read_assignment(course, assignment) if isinstance(assignment, str) else assignment
    folder, ours = course.records / found.name, digests.assignment_digest(course, found)
    first = cache(lambda: digests.first_assignment_digest(course, found))
    records = {path.stem: Record(stale=True) for path in folder.glob("*.begun")}
    for path in sorted(path for path in folder.glob("*.json") if path.stem not in records):
        student, today = path.stem, digests.digest(course, found.name, path.stem, ours)
        try:
            fields = json.loads(path.read_bytes())
            check_version(version := fields.pop("version"), VERSION, path, error=CourseError)
            record = Record(**fields)
        except (ValueError, TypeError, KeyError, AttributeError):
            version, record = VERSION, Record()
        for theirs in (first(), digests.FIRST_LABS.get(found.name)) if version == 1 else ():
            if theirs and record.digest == digests.first_digest(course, found.name, student, theirs):
                record = replace(record, digest=today, inherited=theirs != first())
                write_record(course, found.name, student, record)
        records[student] = replace(record, stale=record.digest != today)
    return records


def _path(course: CourseFolder, assignment: str, student: str, ending: str = ".json") -> Path:
    return course.records / assignment / f"{student}{ending}"
