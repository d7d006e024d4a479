"""`python -m grading report`."""

from pathlib import Path
from typing import Annotated

import typer

from grading.cli.options import Assignment
from grading.course import CourseFolder
from grading.terminal import count, say, short
from labkit.files import write_whole


def report(
    assignment: Assignment,
    to: Annotated[
        Path | None, typer.Option(help="The default is grading/results/ASSIGNMENT/report.html.")
    ] = None,
) -> None:
    """Write one HTML page on how the class did, and what needs a look."""
    from grading.classroom.reports.class_results import read_results, results_folder
    from grading.classroom.reports.report import render_report

    course = CourseFolder.here()
    results = read_results(course, assignment)
    page = to or results_folder(course, assignment) / "report.html"
    write_whole(page, render_report(course, results))
    say(f"Wrote {short(page)}: {len(results.graded)} of {count(len(results.results), 'submission')} graded.")
