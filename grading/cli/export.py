"""`python -m grading export`."""

from pathlib import Path
from typing import Annotated

import typer

from grading.cli.options import Assignment, Encoding, Groups, Match, parse_points
from grading.cli.shared import matched_sheet, warn
from grading.course import CourseError, CourseFolder
from grading.terminal import count, listing, say, short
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
        str | None, typer.Option(metavar="POINTS", help="Scale to this. The default is the sheet's maximum.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Also replace grades that were entered in the LMS itself.")
    ] = False,
    match: Match = None,
    groups: Groups = None,
    encoding: Encoding = None,
) -> None:
    """Write this assignment's grades as an upload for your LMS, and a CSV with each exercise."""
    from grading.classroom.lms.upload import upload_text
    from grading.classroom.reports.class_results import read_results, results_folder
    from grading.classroom.reports.export import Exported, plan_upload, write_exercises
    from grading.classroom.reports.late_in_sheet import doubt_late_work

    course = CourseFolder.here()
    course.masters(assignment)
    exercises = results_folder(course, assignment) / "exercises.csv"
    usual = exercises.with_name("upload.csv")
    target = to or usual
    for given in filter(None, (sheet, groups)):
        if given.resolve() in (target.resolve(), usual.resolve(), exercises.resolve()):
            raise CourseError(
                f"That would overwrite {given}. Give the LMS's own file, or another name with --to."
            )
    # From here on, whatever goes wrong, no earlier grades are left to be taken for today's.
    for earlier in (exercises, usual, *([target] if sheet else [])):
        earlier.unlink(missing_ok=True)
    if sheet is None and (to or column or out_of or overwrite or match or groups or encoding):
        raise CourseError("Those options are about the LMS's sheet. Give its CSV file after the assignment.")
    maximum = parse_points(out_of) if out_of is not None else None
    results = read_results(course, assignment)
    warn(results)
    if sheet is None:
        write_exercises(results, exercises)
        say(f"Wrote {short(exercises)}. For an upload too, give your LMS's grade sheet.")
        listing("No grade yet", [(result.student, result.hold) for result in results.results if result.hold])
        return

    matched = matched_sheet(course, results, sheet, match, groups, column, encoding)
    if doubt_late_work(course, results, matched):
        results = read_results(course, assignment)
    write_exercises(results, exercises)
    exported = Exported.read(Exported.path(course, assignment), "Delete it.")
    upload = plan_upload(results, matched, exported, maximum, overwrite=overwrite)
    say(
        f'Filled in {count(len(upload.grades), "grade")} in "{matched.sheet.heading}" ({matched.sheet.kind}).'
    )
    if upload.out_of != results.out_of:
        say(f"Scaled from {results.out_of:g} points to {upload.out_of:g}.")
    listing("Replaced a different grade", upload.replaced)
    listing("Above the maximum", upload.excessive)
    listing("Left as they were", upload.skipped)
    listing("Entered in the LMS, and left so; --overwrite replaces them", upload.entered_there)
    listing(
        "Submissions that match no row; settle each with --match STUDENT=ID",
        sorted(matched.pairing.unmatched.items()),
    )
    listing("In the list of groups, but given no group's grade", matched.unplaced)
    listing("Rows with no submission, left as they were", upload.absent)
    say(f"\nEach exercise: {short(exercises)}")
    if not upload.grades:
        say("No grade went in, so there is nothing to upload. Is this the right sheet?")
        raise typer.Exit(1)
    exported.write(Exported.path(course, assignment))
    write_whole(target, upload_text(matched.sheet, upload.grades, upload.out_of))
    say(f"To upload:     {short(target)}")
