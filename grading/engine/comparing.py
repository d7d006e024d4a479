"""Grade work that a course has already marked, in a scratch folder, and find the marks that would differ."""

import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise
from math import isclose
from pathlib import Path
from statistics import median

from nbgrader.api import Gradebook, MissingEntry

from grading.assignments.assignment import Assignment, Sorting
from grading.assignments.notebook_files import Unreadable, read_json
from grading.assignments.support_files import with_files_sorted
from grading.course import CourseError, CourseFolder
from grading.engine.workers import grade_all
from grading.gradebook.results import Mark, Result
from labkit.sandbox import UnconfinedError, require_confinement
from labkit.sandbox.backend import cores

_SAME_RUN = 60  # seconds: after a longer pause, the next notebook was graded by another command


@dataclass(frozen=True)
class Difference:
    student: str
    key: str  # Master.key
    stored: float | None  # the gradebook's automatic mark
    ours: Mark
    why: str


@dataclass
class Comparison:
    students: list[str]
    their_seconds: float | None  # from the times that nbgrader left in its notebooks
    our_seconds: float = 0.0
    marks: int = 0
    differences: list[Difference] = field(default_factory=list)  # and the marks that would be held
    problems: dict[str, str] = field(default_factory=dict)  # by student: why we could not grade the work


def compare(
    course: CourseFolder, name: str, jobs: int | None, on_progress: Callable[[int, int], None]
) -> Comparison:
    """Nothing in the course is written to, not even its gradebook."""
    course.masters(name)  # refuses an unknown name
    try:
        require_confinement("other people's notebooks")
    except UnconfinedError as error:
        raise CourseError(str(error)) from None
    with tempfile.TemporaryDirectory(prefix="labkit-") as scratch:
        trial = _scratch_copy(course, name, Path(scratch))
        assignment = with_files_sorted(trial, name)
        stored = _stored_marks(trial, assignment)
        if not (students := [student for student in course.students(name) if student in stored]):
            raise CourseError(
                f"No submission to {name} has marks in the gradebook, so there is nothing to compare with. "
                f"Choose an assignment that nbgrader has autograded, and keep its {course.submitted.name}/."
            )
        found = Comparison(students, _their_seconds(course, name, students))
        start = time.monotonic()
        for done, (student, result) in enumerate(grade_all(trial, name, students, jobs or cores()), 1):
            _add(found, student, stored[student], result)
            on_progress(done, len(students))
        found.our_seconds = time.monotonic() - start
    found.differences.sort(key=lambda difference: difference.student)
    return found


def _scratch_copy(course: CourseFolder, name: str, scratch: Path) -> CourseFolder:
    trial = copy(course)
    trial.autograded, trial.records = scratch / "autograded", scratch / "records"
    trial.records.mkdir()
    if Sorting.path(course, name).is_file():
        shutil.copyfile(Sorting.path(course, name), Sorting.path(trial, name))
    if course.db_url.startswith("sqlite:///"):
        trial.db_url = f"sqlite:///{scratch / 'gradebook.db'}"
        if course.gradebook.is_file():
            shutil.copyfile(course.gradebook, scratch / "gradebook.db")
    return trial


def _stored_marks(course: CourseFolder, assignment: Assignment) -> dict[str, dict[str, float | None]]:
    prefixes = {master.path.stem: master.prefix for master in assignment.masters}
    with Gradebook(course.db_url, course_id="") as book, suppress(MissingEntry):
        return {
            submission.student_id: {
                prefixes.get(notebook.name, f"{notebook.name}/") + grade.name: grade.auto_score
                for notebook in submission.notebooks
                for grade in notebook.grades
            }
            for submission in book.find_assignment(assignment.name).submissions
        }
    return {}


def _add(found: Comparison, student: str, stored: dict[str, float | None], result: Result) -> None:
    if result.problem:
        found.problems[student] = result.problem
        return
    for key in [*result.marks, *sorted(stored.keys() - result.marks.keys())]:
        found.marks += 1
        theirs, ours = stored.get(key), result.marks.get(key)
        if ours is None:
            found.differences.append(Difference(student, key, theirs, Mark(None, 0), "No master has it now."))
        elif ours.doubt or not _are_equal(theirs, ours.score):
            notes = [note for note in result.notes if key.rpartition("/")[2] in note] or result.notes[:2]
            why = ours.doubt.reason if ours.doubt else " ".join([*notes, *ours.lines])
            found.differences.append(Difference(student, key, theirs, ours, why))


def _are_equal(one: float | None, other: float | None) -> bool:
    return one is other if one is None or other is None else isclose(one, other, abs_tol=1e-9)


def _their_seconds(course: CourseFolder, name: str, students: list[str]) -> float | None:
    """Each notebook's first cell to its last, plus the usual pause between two, in which a kernel starts."""
    paths = [path for student in students for path in (course.autograded / student / name).glob("*.ipynb")]
    spans = sorted(filter(None, map(_span, paths)))
    if not spans:
        return None
    pauses = [start - end for (_, end), (start, _) in pairwise(spans) if 0 <= start - end < _SAME_RUN]
    running = sum(end - start for start, end in spans) / len(spans)
    return len(paths) * (running + median(pauses or [0]))


def _span(notebook: Path) -> tuple[float, float] | None:
    with suppress(Unreadable, ValueError, TypeError, AttributeError):
        times = [
            datetime.fromisoformat(text).timestamp()
            for cell in read_json(notebook)["cells"]
            for text in cell.get("metadata", {}).get("execution", {}).values()
        ]
        return min(times), max(times)
    return None
