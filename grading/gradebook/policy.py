"""Today's policy: nbgrader's rule for late work, and what the instructor has granted to single students."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from grading.course import CourseError, CourseFolder
from grading.stored import Stored

if TYPE_CHECKING:
    from traitlets.config import Config

SECTIONS = ("LateSubmissionPlugin", "AssignLatePenalties")  # where nbgrader's config sets the rule


class Older(StrEnum):
    """What becomes of exercises that a student's version of the handout lacked."""

    SCALE = "scale"
    COUNT = "count"


@dataclass
class Terms:
    """What one student was granted for one assignment."""

    waived: bool = False
    until: datetime | None = None  # in UTC without a zone, as nbgrader keeps times
    older: Older | None = None
    unseen: list[str] = field(default_factory=list)  # the exercises that `older` was chosen for


@dataclass(kw_only=True)
class _Granted(Stored):
    students: dict[str, Terms] = field(default_factory=dict)


class LateRule:
    """nbgrader's late submission plugin, or the instructor's own in its place."""

    def __init__(self, config: "Config") -> None:
        from nbgrader.plugins import LateSubmissionPlugin
        from nbgrader.preprocessors import AssignLatePenalties

        with _as_course_error():
            kind = AssignLatePenalties(config=config).plugin_class
            self._plugin = kind(config=config, log=logging.Logger("late", logging.ERROR))
        is_stock = kind is LateSubmissionPlugin
        self.is_set: bool = not is_stock or self._plugin.penalty_method != "none"

    def __call__(self, student: str, score: float, seconds_late: float) -> float:
        """The points to take off one notebook: from none to all that it earned."""
        with _as_course_error():
            penalty = float(self._plugin.late_submission_penalty(student, score, seconds_late) or 0)
            if math.isnan(penalty):
                raise ValueError(f"the penalty for {student} is not a number")
        return min(max(penalty, 0.0), score)


def read_terms(course: CourseFolder, assignment: str) -> dict[str, Terms]:
    advice = "It holds waivers and extensions: restore it, or delete it and grant them again."
    return _Granted.read(_path(course, assignment), advice).students


@contextmanager
def changing_terms(course: CourseFolder, assignment: str) -> Iterator[dict[str, Terms]]:
    course.records.mkdir(parents=True, exist_ok=True)
    with FileLock(course.records / ".terms.lock"):
        terms = read_terms(course, assignment)
        yield terms
        kept = {student: granted for student, granted in terms.items() if granted != Terms()}
        _Granted(students=kept).write(_path(course, assignment))


def _path(course: CourseFolder, assignment: str) -> Path:
    return course.records / f"{assignment}.terms.json"


@contextmanager
def _as_course_error() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the plugin may be the instructor's own code
        raise CourseError(f"The late policy failed: {error}. Put it right in nbgrader_config.py.") from error
