"""Commands that build something from the masters."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grading.classroom.gradescope import Visibility, autograder_zip
from grading.classroom.terminal import count, listing, say, short
from grading.cli.options import Assignment
from grading.course import CourseError, CourseFolder
from labkit.files import write_whole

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
        _list_files(assignment)

    course = CourseFolder.here()
    renamed = dict(pair.split("=", 1) for pair in rename or [])
    for warning in release(course, assignments, renamed=renamed, confirm=confirm, on_released=on_released):
        say(f"Warning: {warning}")
    say(f"Released {', '.join(assignments or course.assignments())} to {short(course.notebooks)}.")


def _list_files(assignment: "Masters") -> None:
    listing(f"Other files that go out with {assignment.name}", assignment.sorting.given or [])
    listing(
        f"Left out of {assignment.name}, since its master's own run writes them", assignment.sorting.written
    )


def handout(
    folder: Annotated[
        Path, typer.Argument(help="A new folder, an empty clone, or an earlier handout to update.")
    ],
    assignments: Annotated[
        list[str] | None,
        typer.Argument(help="Publish these, beside any that it already holds. The default is every one."),
    ] = None,
    repo: Annotated[
        str | None, typer.Option(help="Where you will publish it. The default is the folder's git remote.")
    ] = None,
    branch: Annotated[str | None, typer.Option(help="The default is the folder's branch, or main.")] = None,
    hub: Annotated[
        str | None, typer.Option(help="Your JupyterHub's address, for the nbgitpuller link.")
    ] = None,
) -> None:
    """Write a copy of the course for students: no solutions, no grader, no history."""
    from grading.classroom.handout import write_handout
    from grading.classroom.links import binder_link, nbgitpuller_link

    written = write_handout(CourseFolder.here(), folder, repo=repo, branch=branch, chosen=assignments)
    say(f"Wrote {count(written.files, 'file')} for students to {folder}.")
    say(f"It holds {', '.join(assignment.name for assignment in written.assignments)}.")
    for assignment in written.assignments:
        _list_files(assignment)
    listing("Kept as you edited them; delete one to get the course's version", written.kept)
    say("\nPublish that folder as a repository of its own, never as a fork or a branch of this one.")
    if written.repository is None:
        say("\nFor its Binder and nbgitpuller links, run this again with --repo URL.")
        return
    say(f"\nBinder (the repository must be public):\n  {binder_link(written.repository, written.branch)}")
    say(f"\nnbgitpuller{'' if hub else ' (put your hub in place of YOUR-HUB, or give --hub)'}:")
    say(f"  {nbgitpuller_link(written.repository, written.branch, hub or 'YOUR-HUB')}")
    say(f"The hub's environment needs: pip install git+{written.repository.url}@{written.branch}")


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
        typer.Option("--allow-unconfined", help="Grade even where students' code cannot be confined."),
    ] = False,
) -> None:
    """Build an autograder zip for Gradescope."""
    from grading.assignments.support_files import with_files_sorted
    from grading.classroom.results import results_folder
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
        say("Warning: where it runs unconfined, a student's code can read the answers and forge its marks.")
    say("This follows Gradescope's published format, and has not been tried on the live service.")


def sample_class(
    folder: Annotated[Path, typer.Argument(help="A new folder.")] = Path("sample-class"),
) -> None:
    """Make a throwaway copy of the course with a small synthetic class to grade."""
    from grading.classroom.sample import STUDENTS, write_sample
    from grading.classroom.synthetic import ASSIGNMENT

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
