"""Real graders, started once for each master and shared by every test's copy of a course.

Starting one costs more than grading a small class. Work that was graded before gets the same result again.
"""

import atexit
import itertools
import shutil
import tempfile
from contextlib import ExitStack, nullcontext
from copy import deepcopy

from grading.assignments.assignment import lay_out, read_assignment
from grading.course import CourseFolder
from grading.engine.workers import Worker
from grading.submissions.fingerprints import assignment_digest, digest

_open = ExitStack()
atexit.register(_open.close)
_graders = {}
_names = (f"student-{number}" for number in itertools.count())


class _Grader:
    def __init__(self, course, assignment):
        self.home = CourseFolder(_open.enter_context(tempfile.TemporaryDirectory(prefix="labkit-graders-")))
        found = read_assignment(course, assignment)
        lay_out(
            found.given_files() | {m.path.name: m.path for m in found.masters},
            self.home.solutions / assignment,
        )
        shutil.copy(course.root / "nbgrader_config.py", self.home.root)
        self.assignment, self.seen = assignment, {}
        self.worker = _open.enter_context(Worker(self.home, assignment))

    def grade(self, course, student):
        key = digest(course, self.assignment, student, "")
        if key not in self.seen:
            name = next(_names)
            handed_in = course.submitted / student / self.assignment
            shutil.copytree(handed_in, self.home.submitted / name / self.assignment, symlinks=True)
            if (time := course.records / self.assignment / f"{student}.time").exists():
                (self.home.records / self.assignment).mkdir(parents=True, exist_ok=True)
                shutil.copy(time, self.home.records / self.assignment / f"{name}.time")
            self.seen[key] = self.worker.grade({"student": name}), self.home.autograded / name
        result, graded = self.seen[key]
        if graded.exists():
            shutil.copytree(graded, course.autograded / student, dirs_exist_ok=True)
        return deepcopy(result)


def _grader(course, assignment):
    key = assignment, assignment_digest(course, read_assignment(course, assignment))
    if key not in _graders:
        _graders[key] = _Grader(course, assignment)
    return _graders[key]


def grade_all(course, assignment, students, *_, **__):
    """Stands in for `grading.engine.workers.grade_all`."""
    for student in students:
        yield student, _grader(course, assignment).grade(course, student)


def borrowed(course, assignment, *_):
    """Stands in for the `Worker` that proves a master."""
    return nullcontext(_grader(course, assignment).worker)
