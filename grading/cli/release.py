"""`python -m grading release`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from grading.cli.shared import list_files
from grading.course import CourseError, CourseFolder
from grading.terminal import say, short

if TYPE_CHECKING:
    from grading.assignments.assignment import Assignment as Masters
    from grading.gradebook.migration import Migration


def release(
    assignments: Annotated[list[str] | None, typer.Argument(help="The default is every one.")] = None,
    rename: Annotated[
        list[str] | None,
        typer.Option(
            metavar="OLD=NEW", help="Move the marks of a cell whose id you changed. Repeat for more."
        ),
    ] = None,
    drop_marks: Annotated[
        bool, typer.Option("--drop-marks", help="Do not ask before dropping the marks of a removed cell.")
    ] = False,
) -> None:
    """Rebuild notebooks/ from solutions/ and prepare the gradebook, keeping its marks."""
    from grading.release import release

    if rename and (len(assignments or ()) != 1 or any("=" not in pair for pair in rename)):
        raise CourseError("Name one assignment, and write --rename as OLD=NEW, such as --rename q1=sorting.")

    def confirm(at_stake: str) -> bool:
        question = f"{at_stake}\nDrop them? The gradebook is backed up first."
        return drop_marks or (sys.stdin.isatty() and typer.confirm(question))

    def on_released(assignment: "Masters", migration: "Migration | None") -> None:
        if migration:
            say(str(migration))
        list_files(assignment)

    course = CourseFolder.here()
    renamed = dict(pair.split("=", 1) for pair in rename or [])
    for warning in release(course, assignments, renamed=renamed, confirm=confirm, on_released=on_released):
        say(f"Warning: {warning}")
    say(f"Released {', '.join(assignments or course.assignments())} to {short(course.notebooks)}.")
