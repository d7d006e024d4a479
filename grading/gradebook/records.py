"""What the grader remembers of each submission, beyond the gradebook: notes, and what exactly it graded."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from grading.assignments.assignment import Assignment, read_assignment
from grading.course import CourseError, CourseFolder
from grading.gradebook.results import Doubt
from grading.submissions import fingerprints as digests
from labkit.files import check_version, write_whole
from labkit.files.validating import Validator

VERSION = 3  # 1 and 2 have one `digest`, of the work, its time and the assignment together
_VALIDATOR = Validator(other_keys=True)


@dataclass(frozen=True)
class NewMark:
    """What a regrade of unchanged work would give one exercise."""

    score: float
    why: str


@dataclass(frozen=True)
class Record:
    """Cells are named by Master.key."""

    work: str = ""  # the digests of the submission and of the assignment, when it was graded
    assignment: str = ""
    marks_for: str = ""  # the digest of the work that the gradebook's marks are for, if that is known
    problem: str = ""  # why it has no grade
    fault: bool = False  # whether that problem is the grader's
    notes: list[str] = field(default_factory=list)
    missed: dict[str, list[str]] = field(default_factory=dict)  # kinds of cheat
    wrongly_rejected: dict[str, list[str]] = field(default_factory=dict)
    forgeable: list[str] = field(default_factory=list)  # marks from tests that ran unprotected
    doubts: dict[str, Doubt] = field(default_factory=dict)
    # Cells that a person marked before the work or their points changed. None if that was not recorded.
    earlier_marks: list[str] | None = None
    regrade: dict[str, NewMark] = field(default_factory=dict)  # not entered, since the grade would fall
    regrade_declined: bool = False
    displaced: dict[str, float] = field(default_factory=dict)  # marks of this work that the gradebook lost
    edition: int | None = None  # the older version of the handout that it began as
    unseen: list[str] = field(default_factory=list)  # the cells which that version lacked
    inherited: bool = False  # graded by an earlier labkit. It stands until the next autograde.
    stale: bool = False  # the submission or the assignment has changed since; worked out on reading


def write_record(course: CourseFolder, assignment: str, student: str, record: Record) -> None:
    fields = {"version": VERSION, **_VALIDATOR.plain(record)}
    del fields["stale"]
    path = course.records / assignment / f"{student}.json"
    write_whole(path, json.dumps(fields, indent=1))
    path.with_suffix(".begun").unlink(missing_ok=True)


def read_records(course: CourseFolder, assignment: str | Assignment) -> dict[str, Record]:
    """A damaged record reads as stale, which has that submission graded again. An old one is upgraded."""
    found = read_assignment(course, assignment) if isinstance(assignment, str) else assignment
    folder, reader = course.records / found.name, _Reader(course, found)
    records = {path.stem: Record(stale=True) for path in folder.glob("*.begun")}  # version 2, interrupted
    return records | {p.stem: reader.read(p) for p in sorted(folder.glob("*.json")) if p.stem not in records}


class _Reader:
    def __init__(self, course: CourseFolder, assignment: Assignment) -> None:
        self._course, self._assignment, self._name = course, assignment, assignment.name
        self._today = digests.assignment_digest(course, assignment)

    def read(self, path: Path) -> Record:
        student = path.stem
        try:
            fields = json.loads(path.read_bytes())
            check_version(version := fields["version"], VERSION, path, error=CourseError)
            record = _VALIDATOR.read(fields, Record)
        except (ValueError, TypeError, KeyError):
            return Record(stale=True)
        work = digests.work_digest(self._course, self._name, student)
        if version < VERSION and self._is_unchanged(student, version, fields.get("digest")):
            marks_for = "" if record.problem else work
            record = replace(record, work=work, assignment=self._today, marks_for=marks_for, inherited=True)
            write_record(self._course, self._name, student, record)
        return replace(record, stale=(record.work, record.assignment) != (work, self._today))

    def _is_unchanged(self, student: str, version: int, digest: object) -> bool:
        """Whether an old record is of this work, and of today's masters or those that its release shipped."""
        combined = digests.first_digest if version == 1 else digests.digest
        candidates = filter(None, self._old_assignments[version == 2])
        return any(digest == combined(self._course, self._name, student, theirs) for theirs in candidates)

    @cached_property
    def _old_assignments(self) -> list[list[str | None]]:
        course, found = self._course, self._assignment
        return [
            [digests.first_assignment_digest(course, found), digests.FIRST_LABS.get(self._name)],
            [digests.assignment_digest(course, found, "0.1.0"), digests.SECOND_LABS.get(self._name)],
        ]
