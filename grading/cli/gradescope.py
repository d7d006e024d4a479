"""`python -m grading gradescope`."""

from pathlib import Path
from typing import Annotated

import typer

from grading.classroom.gradescope.autograder_zip import Visibility, autograder_zip
from grading.cli.options import Assignment
from grading.course import CourseFolder
from grading.terminal import listing, say, short
from labkit.files import write_whole


def gradescope(
    assignment: Assignment,
    to: Annotated[
        Path | None, typer.Option(help="The default is grading/results/ASSIGNMENT/gradescope.zip.")
    ] = None,
    visibility: Annotated[
        Visibility, typer.Option(help="When students see their marks.")
    ] = Visibility.AFTER_PUBLISHED,
    require: Annotated[
        list[str] | None, typer.Option(metavar="PACKAGE", help="Also install this. Repeat for more.")
    ] = None,
    allow_unconfined: Annotated[
        bool,
        typer.Option("--allow-unconfined", help="Grade even where students' code can read the answers."),
    ] = False,
) -> None:
    """Build an autograder zip for Gradescope."""
    from grading.assignments.support_files import with_files_sorted
    from grading.classroom.reports.class_results import results_folder
    from grading.engine.proof import prove

    course = CourseFolder.here()
    masters = with_files_sorted(course, assignment)
    for warning in prove(course, assignment):
        say(f"Warning: {warning}")
    target = to or results_folder(course, assignment) / "gradescope.zip"
    write_whole(target, autograder_zip(course, masters, visibility, require or [], allow_unconfined))
    cells = [(m.key(c), c) for m in masters.masters for c in m.cells if c.is_graded or c.is_task]
    say(f"Wrote {short(target)}. It holds the answers, so give it to Gradescope alone.")
    say(f"Set the autograder's points to {sum(cell.points for _, cell in cells if cell.is_test):g}.")
    listing("Left for you to mark there by hand", [key for key, cell in cells if not cell.is_test])
    if allow_unconfined:
        say("Warning: with neither confinement nor root, a student's code can read the answers.")
    say("This follows Gradescope's published format, and has not been tried on the live service.")
