"""`python -m grading feedback`."""

from pathlib import Path
from typing import Annotated

import typer

from grading.classroom.lms.layouts import Layout
from grading.cli.options import Assignment, Encoding, Groups, Match
from grading.cli.shared import matched_sheet, warn
from grading.course import CourseFolder
from grading.terminal import count, listing, say, short
from labkit.files import write_whole


def feedback(
    assignment: Assignment,
    worksheet: Annotated[
        Path | None, typer.Argument(help="Moodle's grading worksheet. Canvas needs none.")
    ] = None,
    match: Match = None,
    groups: Groups = None,
    by_group: Annotated[
        bool | None,
        typer.Option(
            "--by-group/--by-member",
            help="How your Moodle addresses a group's feedback: newer ones by group, older ones by member.",
            show_default=False,
        ),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Write every feedback page, and pack them for Canvas's or Moodle's bulk upload."""
    from grading.classroom.feedback_pages.page import feedback_page, write_pages
    from grading.classroom.lms.feedback_zip import canvas_pack, moodle_pack
    from grading.classroom.reports.class_results import read_results, results_folder
    from grading.classroom.reports.late_in_sheet import doubt_late_work
    from grading.classroom.zipping import zipped

    course = CourseFolder.here()
    course.masters(assignment)
    targets = {
        lms: results_folder(course, assignment) / f"feedback-{lms}.zip"
        for lms in (Layout.CANVAS, Layout.MOODLE)
    }
    for target in targets.values():
        target.unlink(missing_ok=True)  # it may hold an old grade
    results = read_results(course, assignment)
    warn(results)
    matched = matched_sheet(course, results, worksheet, match, groups, None, encoding) if worksheet else None
    if matched and doubt_late_work(course, results, matched):
        results = read_results(course, assignment)
    found, masters = results.grades, results.grades.assignment.masters
    written = write_pages(course, found, found.grades, masters)
    say(f"Wrote feedback on {count(len(written.pages), 'submission')} to {short(course.feedback)}.")
    listing("No grade yet, so not packed", written.held)
    ready = set(written.pages) - {student for student, _ in written.held}
    for layout, target in targets.items():
        roster = {r.student: r.receipt for r in results.results if r.receipt and r.receipt.layout is layout}
        if not roster.keys() & ready:
            continue
        senders = {student: receipt.sender for student, receipt in roster.items()}
        if layout is Layout.CANVAS:
            pack = canvas_pack(senders, {s: receipt.attachments for s, receipt in roster.items()}, ready)
        else:
            listing("In the list of groups, but given no group's page", matched.unplaced if matched else [])
            pack = moodle_pack(senders, ready, matched, by_group)
        listing("Not packed; attach each page by hand", pack.left_out)
        if pack.files:
            pages = {
                s: feedback_page(course, found, found.grades[s], masters) for s in set(pack.files.values())
            }
            write_whole(target, zipped({name: pages[student] for name, student in pack.files.items()}))
            say(f"\nPacked {count(len(pack.files), 'page')}. {pack.advice}\nTo upload: {short(target)}")
