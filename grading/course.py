"""Where a course keeps its files."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from grading.settings import Settings, read_config
from labkit.files import write_whole

if TYPE_CHECKING:
    from traitlets.config import Config

TIMESTAMP = "timestamp.txt"
SUBMISSION_SECRET = "submission_secret.txt"  # nbgrader's exchange adds it
# CourseFolder's attributes, by nbgrader's settings for them.
FOLDERS = {
    "source_directory": "solutions",
    "release_directory": "notebooks",
    "submitted_directory": "submitted",
    "autograded_directory": "autograded",
    "feedback_directory": "feedback",
}
# What grading a class leaves in grading/. A copy of the course goes without it.
CLASS_DATA = ("submitted", "autograded", "feedback", "originals", "records", "results", "gradebook.db*")


class CourseError(Exception):
    """Something that the instructor can put right. The message says what and how."""


@contextmanager
def faults_of_the_machine() -> Iterator[None]:
    """Turn a refused read or write into a CourseError."""
    again = "What was saved before is whole. Make room on the disk, or raise the limit, and run this again."
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.filename is not None and error.errno not in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
            raise CourseError(f"cannot use {error.filename}: {error.strerror}.") from error
        cause = error.strerror or str(error).rstrip(".")
        raise CourseError(f"a file could not be written: {cause}. {again}") from error
    except Exception as error:
        # SQLAlchemy wraps it, and nbgrader may raise an InvalidEntry in place of that.
        wrapped = error.__context__ if type(error).__name__ == "InvalidEntry" else error
        refusal = getattr(wrapped, "orig", wrapped)
        if type(refusal) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise
        code = getattr(refusal, "sqlite_errorcode", 0) & 0xFF
        if code not in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL):
            again = (
                "Check that it is a gradebook, that you may write to it, and that nothing else has it open."
            )
        raise CourseError(f"the gradebook could not be used: {refusal}. {again}") from error


class CourseFolder:
    """A course in this repo's layout. `configured` and `here` take any layout from nbgrader's config."""

    def __init__(self, root: str | os.PathLike[str]) -> None:
        self._config: Config | None = None
        self.root = Path(root).resolve()
        self.solutions = self.root / "solutions"
        self.notebooks = self.root / "notebooks"
        grading = self.root / "grading"
        self.heldout = grading / "heldout"
        self.submitted = grading / "submitted"
        self.autograded = grading / "autograded"
        self.feedback = grading / "feedback"
        self.originals = grading / "originals"
        self.records = grading / "records"  # not under autograded/, whose files nbgrader copies to students
        self.gradebook = grading / "gradebook.db"
        self.db_url = f"sqlite:///{self.gradebook}"

    @classmethod
    def configured(cls, config: "Config") -> "CourseFolder":
        from nbgrader.coursedir import CourseDirectory

        folders = CourseDirectory(config=config)
        if folders.directory_structure != CourseDirectory.directory_structure.default_value:
            raise CourseError(
                "This grader does not support CourseDirectory.directory_structure. Remove that setting, "
                "and keep submissions in submitted/STUDENT/ASSIGNMENT/."
            )
        course = cls(folders.root)
        for setting, folder in FOLDERS.items():
            setattr(course, folder, course.root / getattr(folders, setting))
        course._config, course.db_url = config, folders.db_url
        if course.db_url.startswith("sqlite:///"):
            course.gradebook = course.root / course.db_url.removeprefix("sqlite:///")
            course.db_url = config.CourseDirectory.db_url = f"sqlite:///{course.gradebook}"
        return course

    @classmethod
    def here(cls) -> "CourseFolder":
        """The course that holds the current folder."""
        for folder in (Path.cwd(), *Path.cwd().parents):
            if (folder / "nbgrader_config.py").is_file() or (folder / "gradebook.db").is_file():
                course = cls.configured(read_config(folder))
                if course.solutions.is_dir():
                    return course
        raise CourseError(
            "This is not a course folder. Run the command where nbgrader_config.py and solutions/ are."
        )

    def config(self) -> "Config":
        """A copy of nbgrader's configuration for this course, the user's own included."""
        config = deepcopy(self._config) if self._config else read_config(self.root)
        config.CourseDirectory.db_url = self.db_url
        return config

    def settings(self) -> Settings:
        return Settings.of(self.config(), self.root)

    def assignments(self) -> list[str]:
        return sorted({path.parent.name for path in self.solutions.glob("[!.]*/[!.]*.ipynb")})

    def masters(self, assignment: str) -> list[Path]:
        """An assignment's notebooks, in the order in which they are graded."""
        if assignment not in self.assignments():
            raise CourseError(
                f"There is no assignment {assignment!r}. Choose from: {', '.join(self.assignments())}."
            )
        return sorted((self.solutions / assignment).glob("[!.]*.ipynb"))

    def master(self, assignment: str) -> Path:
        """The first of `masters`, which for a lab is the only one."""
        return self.masters(assignment)[0]

    def students(self, assignment: str) -> list[str]:
        """Everyone who handed in anything at all."""
        folders = self.submitted.glob("[!.]*")
        return sorted(folder.name for folder in folders if os.path.lexists(folder / assignment))


def stamp(course: CourseFolder, student: str, assignment: str, when: datetime) -> None:
    """Set a submission's time. A copy outside the submission tells this file from one that a student made."""
    utc = when.astimezone(UTC) if when.tzinfo else when
    text = utc.strftime("%Y-%m-%d %H:%M:%S.%f UTC").encode()
    write_whole(course.submitted / student / assignment / TIMESTAMP, text)
    write_whole(course.records / assignment / f"{student}.time", text)


def small_file(path: Path, limit: int = 1000) -> bytes:
    """What a file that a student may have made says, if it is a small, ordinary one."""
    ordinary = not path.is_symlink() and path.is_file() and path.stat().st_size < limit
    return path.read_bytes() if ordinary else b""


def claimed_time(course: CourseFolder, student: str, assignment: str) -> bytes:
    """What the submission's own timestamp.txt says."""
    return small_file(course.submitted / student / assignment / TIMESTAMP, 100)


def submission_time(course: CourseFolder, student: str, assignment: str) -> str | None:
    """The time that `stamp` set for this submission, if it set one."""
    ours = course.records / assignment / f"{student}.time"
    claimed = claimed_time(course, student, assignment)
    return claimed.decode() if ours.is_file() and ours.read_bytes() == claimed else None
