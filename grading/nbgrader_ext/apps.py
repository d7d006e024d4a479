"""What each of our parts in an nbgrader command needs: the course, who was chosen, and plain errors."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from fnmatch import fnmatchcase
from functools import wraps
from typing import Any

from nbgrader.converters import NbGraderException

from grading.course import FOLDERS, CourseError, CourseFolder, faults_of_the_machine

Stock = Callable[[], None]


def replace_method(owner: type, name: str, ours: Callable[..., Any]) -> None:
    """Have `owner.name(self, ...)` call `ours(self, stock, ...)`, however often the config is read."""
    stock = getattr(getattr(owner, name), "stock", getattr(owner, name))

    @wraps(stock)
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        return ours(self, stock.__get__(self), *args, **kwargs)

    method.stock = stock  # type: ignore[attr-defined]
    setattr(owner, name, method)


def course_of(app: Any) -> CourseFolder:
    """Formgrader and nbgrader's API set these on the object, not in the config."""
    config = deepcopy(app.config)
    for name in (*FOLDERS, "root", "db_url", "notebook_id", "student_id_exclude", "directory_structure"):
        config.CourseDirectory[name] = getattr(app.coursedir, name)
    return CourseFolder.configured(config)


def matching_assignments(app: Any, course: CourseFolder) -> list[str]:
    return [name for name in course.assignments() if fnmatchcase(name, app.coursedir.assignment_id)]


def matching_students(app: Any, everyone: Collection[str]) -> list[str]:
    pattern, excluded = app.coursedir.student_id or "*", app.coursedir.student_id_exclude.split(",")
    chosen = [pattern] if pattern in everyone else [name for name in everyone if fnmatchcase(name, pattern)]
    return [name for name in chosen if name not in excluded]


@contextmanager
def as_nbgrader_error(app: Any) -> Iterator[None]:
    try:
        with faults_of_the_machine():
            yield
    except CourseError as error:
        app.log.error("%s", error)
        raise NbGraderException(str(error)) from None


def printable(text: str) -> str:
    """A file's name is the student's text, and must not steer the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def runs_unprotected(app: Any) -> bool:
    return "autograde_preprocessors" in app.config.Autograde


def assignments_with_work(app: Any, course: CourseFolder) -> list[str]:
    matching = matching_assignments(app, course)
    return list(filter(course.students, matching)) or matching or [app.coursedir.assignment_id]
