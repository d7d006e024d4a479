"""`python -m grading sample-class`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from grading.course import CourseFolder
from grading.terminal import say


def sample_class(
    folder: Annotated[Path, typer.Argument(help="A new folder.")] = Path("sample-class"),
) -> None:
    """Make a throwaway copy of the course with a small synthetic class to grade."""
    from grading.classroom.sample.course import STUDENTS, write_sample
    from grading.classroom.sample.synthetic_work import ASSIGNMENT

    write_sample(CourseFolder.here(), folder)
    say(
        f"Copied the course to {folder}, with a synthetic class of {len(STUDENTS)}: nobody in it is real.\n"
        "It has a gradebook of its own. Delete the folder when you are done. Try:\n\n"
        f"  cd {shlex.quote(str(folder))}\n"
        f"  python -m grading collect {ASSIGNMENT} canvas-submissions.zip\n"
        f"  python -m grading autograde {ASSIGNMENT}\n"
        f"  python -m grading report {ASSIGNMENT}\n"
        f"  python -m grading export {ASSIGNMENT} canvas-gradebook.csv\n\n"
        "For Moodle, use moodle-submissions.zip and moodle-worksheet.csv in their place, in a fresh copy."
    )
