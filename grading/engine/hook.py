"""Point nbgrader at this course, and have its commands use our grader and our one way of adding up a grade.

A preprocessor would come too late: before any runs, nbgrader has followed a submission's links, copied its
files towards the feedback, read its timestamp and dropped a renamed notebook. So each `start` is replaced.
"""

import os
from pathlib import Path

from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import ClearSolutions
from traitlets.config.loader import Config

from grading.course import FOLDERS, CourseFolder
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
    """This repo's layout and stubs, and `protect`."""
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
    protect(config)


def protect(config: Config) -> None:
    """Have nbgrader and Formgrader use this grader. It is all that an existing course's config needs."""
    for part in (autograde, generate_assignment, generate_feedback, exchange, exporter, formgrader):
        part.take_part()
    do_without_alembic_command()
    if executor := os.environ.get("LABKIT_EXECUTOR"):
        from grading.nbgrader_ext.stock_executor import use_stock_executor

        use_stock_executor(config, executor)
