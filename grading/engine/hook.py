"""Point nbgrader at this course, and have its commands use our grader and our one way of adding up a grade.

A preprocessor would come too late: before any runs, nbgrader has followed a submission's links, copied its
files towards the feedback, read its timestamp and dropped a renamed notebook. So each `start` is replaced.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import ClearSolutions
from traitlets.config.loader import Config

from grading.course import FOLDERS, CourseError, CourseFolder
from grading.nbgrader_ext import (
    autograde,
    exchange,
    exporter,
    formgrader,
    generate_assignment,
    generate_feedback,
)
from grading.nbgrader_ext.stubs import ValidStubs
from grading.settings import CODE_STUB, IGNORE, do_without_alembic_command


def configure(config: Config, root: Path) -> None:
    """Set this repo's layout and stubs, and `protect`. A master that fails its own test is not released.

    Args:
        config: The `c` of `nbgrader_config.py`.
        root: The folder that holds `solutions/`, `notebooks/` and `grading/`.

    Example:
        ```python
        configure(c, Path(__file__).resolve().parent)
        ```
    """
    course = CourseFolder(root)
    config.CourseDirectory.root = str(course.root)
    config.CourseDirectory.course_id = "labkit"
    config.CourseDirectory.db_url = course.db_url
    for setting, folder in FOLDERS.items():
        config.CourseDirectory[setting] = str(getattr(course, folder).relative_to(course.root))
    config.CourseDirectory.ignore = list(IGNORE)
    config.ClearSolutions.code_stub = {"python": CODE_STUB}  # no raise: Run All must show no traceback
    steps = GenerateAssignment.preprocessors.default_args[0]
    config.GenerateAssignment.preprocessors = [ValidStubs if s is ClearSolutions else s for s in steps]
    config.Labkit.refuse_wrong_masters = True
    protect(config)


def protect(
    config: Config, *, allow_unprotected: bool = False, readable: Iterable[str | os.PathLike[str]] = ()
) -> None:
    """Have nbgrader and Formgrader use this grader. It is all that an existing course's config needs.

    Args:
        config: The `c` of `nbgrader_config.py`.
        allow_unprotected: Accept the mark of a test that can be run only beside the student's code, where it
            can be forged. Without this, each pass of such a test is held for you.
        readable: Folders that notebooks may read besides their own, such as shared data sets.

    Example:
        ```python
        from grading.engine.hook import protect

        protect(c, readable=["/srv/datasets"])
        ```
    """
    if not isinstance(allow_unprotected, bool):
        raise CourseError(f"allow_unprotected must be True or False, not {allow_unprotected!r}.")
    folders = [readable] if isinstance(readable, str | os.PathLike) else readable
    config.Labkit.allow_unprotected = allow_unprotected
    config.Labkit.readable = [os.path.expanduser(folder) for folder in folders]
    for part in (autograde, generate_assignment, generate_feedback, exchange, exporter, formgrader):
        part.take_part()
    do_without_alembic_command()
    if executor := os.environ.get("LABKIT_EXECUTOR"):
        from grading.nbgrader_ext.stock_executor import use_stock_executor

        use_stock_executor(config, executor)
