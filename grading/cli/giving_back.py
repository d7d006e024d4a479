"""Commands that turn the grades into something to read or to upload."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grading.classroom.layouts import Layout
from grading.classroom.terminal import count, listing, say, short
from grading.cli.options import Assignment, parse_encoding, parse_points
from grading.course import CourseError, CourseFolder
from labkit.files import write_whole

if TYPE_CHECKING:
    from grading.classroom.results import ClassResults
    from grading.classroom.sheet_rows import Seating

Column = Annotated[str | None, typer.Option(help="The default is the one named after the assignment.")]
Match = Annotated[
    list[str] | None,
    typer.Option(metavar="STUDENT=ID", help="Give a student the row with this id, login or address."),
]
Groups = Annotated[
    Path | None, typer.Option(metavar="CSV", help="A list of groups, with columns such as Group and Login.")
]
Encoding = Annotated[
    str | None,
    typer.Option(parser=parse_encoding, metavar="NAME", help="For a sheet whose names come out garbled."),
]


def report(
    assignment: Assignment,
    to: Annotated[
        Path | None, typer.Option(help="The default is grading/results/ASSIGNMENT/report.html.")
    ] = None,
) -> None:
    """Write one HTML page on how the class did, and what needs a look."""
    from grading.classroom.report import render_report
    from grading.classroom.results import read_results, results_folder

    course = CourseFolder.here()
    results = read_results(course, assignment)
    page = to or results_folder(course, assignment) / "report.html"
    write_whole(page, render_report(results))
    say(f"Wrote {short(page)}: {len(results.graded)} of {count(len(results.results), 'submission')} graded.")


def export(
    assignment: Assignment,
    sheet: Annotated[Path | None, typer.Argument(help="The CSV that Canvas or Moodle exported.")] = None,
    to: Annotated[
        Path | None, typer.Option(help="The default is grading/results/ASSIGNMENT/upload.csv.")
    ] = None,
    column: Column = None,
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
    _warn(results)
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
    seating = _seating(course, results, sheet, match, groups, column, encoding)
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


def feedback(
    assignment: Assignment,
    worksheet: Annotated[
        Path | None, typer.Argument(help="Moodle's grading worksheet. Canvas needs none.")
    ] = None,
    match: Match = None,
    groups: Groups = None,
    by_group: Annotated[
        bool, typer.Option("--by-group", help="Address groups by their own ids, as newer Moodle expects.")
    ] = False,
    encoding: Encoding = None,
) -> None:
    """Write every feedback page, and pack them for Canvas's or Moodle's bulk upload."""
    from grading.classroom.feedback_pages import feedback_page, write_pages
    from grading.classroom.packs import canvas_pack, moodle_pack, zipped
    from grading.classroom.results import read_results, results_folder

    course = CourseFolder.here()
    results = read_results(course, assignment)
    _warn(results)
    found, masters = results.grades, results.grades.assignment.masters
    written = write_pages(course, found, found.grades, masters)
    say(f"Wrote feedback on {count(len(written.pages), 'submission')} to {short(course.feedback)}.")
    listing("No grade yet, so not packed", written.held)
    ready = set(written.pages) - {student for student, _ in written.held}
    for layout in (Layout.CANVAS, Layout.MOODLE):
        target = results_folder(course, assignment) / f"feedback-{layout}.zip"
        target.unlink(missing_ok=True)  # it may hold an old grade
        roster = {r.student: r.receipt for r in results.results if r.receipt and r.receipt.layout is layout}
        if not roster.keys() & ready:
            continue
        if layout is Layout.CANVAS:
            pack = canvas_pack(roster, ready)
        else:
            seating = (
                _seating(course, results, worksheet, match, groups, None, encoding) if worksheet else None
            )
            pack = moodle_pack(roster, ready, seating, by_group)
        listing("Not packed; attach each page by hand", pack.left_out)
        if pack.files:
            pages = {
                s: feedback_page(course, found, found.grades[s], masters) for s in set(pack.files.values())
            }
            write_whole(target, zipped({name: pages[student] for name, student in pack.files.items()}))
            say(f"\nPacked {count(len(pack.files), 'page')}. {pack.advice}\nTo upload: {short(target)}")


def _warn(results: "ClassResults") -> None:
    for warning in results.warnings:
        say(f"Warning: {warning}")


def _seating(
    course: CourseFolder,
    results: "ClassResults",
    sheet: Path,
    match: list[str] | None,
    groups: Path | None,
    column: str | None,
    encoding: str | None,
) -> "Seating":
    from grading.classroom.sheet_rows import read_seating
    from grading.gradebook.people import remember_names

    if any("=" not in pair for pair in match or []):
        raise CourseError("Write --match as STUDENT=ID, such as --match ann-lee=ann@example.edu.")
    seating = read_seating(
        sheet,
        {result.student: result.sender for result in results.results},
        titles=[results.assignment, course.master(results.assignment).stem],
        by_hand=dict(pair.split("=", 1) for pair in match or []),
        groups=groups,
        column=column,
        encoding=encoding,
    )
    own = {s: seats for s, seats in seating.pairing.seats.items() if s not in seating.pairing.groups}
    remember_names(course, {student: seats[0].label for student, seats in own.items() if len(seats) == 1})
    return seating
