"""`python -m grading export`."""

from pathlib import Path
from typing import Annotated

import typer

from grading.classroom.terminal import count, listing, say, short
from grading.cli.options import Assignment, Encoding, Groups, Match, parse_points
from grading.cli.shared import matched_sheet, warn
from grading.course import CourseError, CourseFolder
from labkit.files import write_whole


def export(
    assignment: Assignment,
    sheet: Annotated[Path | None, typer.Argument(help="The CSV that Canvas or Moodle exported.")] = None,
    to: Annotated[
        Path | None, typer.Option(help="The default is grading/results/ASSIGNMENT/upload.csv.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(help="The default is the one named after the assignment.")
    ] = None,
    out_of: Annotated[
        float | None,
        typer.Option(
            parser=parse_points, metavar="POINTS", help="Scale to this. The default is the sheet's maximum."
        ),
    ] = None,
    match: Match = None,
    groups: Groups = None,
    encoding: Encoding = None,
) -> None:
    """Fill in a copy of your LMS's grade sheet, and write a CSV with each exercise."""
    from grading.classroom.export import fill_sheet, write_exercises
    from grading.classroom.results import read_results, results_folder

    if sheet is None and (to or column or out_of or match or groups or encoding):
        raise CourseError("Those options are about the LMS's sheet. Give its CSV file after the assignment.")
    course = CourseFolder.here()
    results = read_results(course, assignment)
    warn(results)
    exercises = results_folder(course, assignment) / "exercises.csv"
    if sheet is None:
        write_exercises(results, exercises)
        say(f"Wrote {short(exercises)}. To fill in your LMS's grade sheet too, give its CSV file.")
        listing("No grade yet", [(result.student, result.hold) for result in results.results if result.hold])
        return

    upload = to or exercises.with_name("upload.csv")
    if sheet.resolve() in (upload.resolve(), exercises.resolve()):
        raise CourseError(
            f"That would overwrite {sheet}. Give the LMS's own file, or another name with --to."
        )
    seating = matched_sheet(course, results, sheet, match, groups, column, encoding)
    filled = fill_sheet(results, seating, out_of)
    write_exercises(results, exercises)
    say(
        f'Filled in {count(len(filled.grades), "grade")} in "{seating.sheet.heading}" ({seating.sheet.kind}).'
    )
    if filled.out_of != results.out_of:
        say(f"Scaled from {results.out_of:g} points to {filled.out_of:g}.")
    elif not (out_of or seating.sheet.out_of):
        say(f"The sheet gives no maximum, so grades are out of {results.out_of:g}. --out-of scales them.")
    listing("Replaced a different grade", filled.overwritten)
    listing("Above the maximum; Moodle skips these", filled.excessive)
    listing("Left as they were", filled.skipped)
    listing(
        "Submissions that match no row; settle each with --match STUDENT=ID",
        sorted(seating.pairing.unmatched.items()),
    )
    listing("In the list of groups, but given no grade", seating.strangers)
    listing("Rows with no submission, left as they were", filled.absent)
    say(f"\nEach exercise: {short(exercises)}")
    if not filled.grades:
        say("No grade went in, so there is nothing to upload. Is this the right sheet?")
        raise typer.Exit(1)
    write_whole(upload, filled.content)
    say(f"To upload:     {short(upload)}")
