"""`python -m grading collect`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from grading.classroom.lms.download import STUDENT_MB, TOTAL_MB
from grading.classroom.lms.layouts import Layout
from grading.cli.options import Assignment, parse_encoding, parse_moment
from grading.course import CourseFolder
from grading.terminal import count, listing, say, short


def collect(
    assignment: Assignment,
    download: Annotated[Path, typer.Argument(help="A Canvas or Moodle bulk download, or a folder.")],
    layout: Annotated[Layout | None, typer.Option(help="The default is to tell by the file names.")] = None,
    submitted_at: Annotated[
        datetime | None,
        typer.Option(
            parser=parse_moment,
            metavar="TIME",
            help="The time of new and changed work, and of late work that has none.",
        ),
    ] = None,
    name_encoding: Annotated[
        str | None,
        typer.Option(parser=parse_encoding, metavar="NAME", help="For a zip whose names come out garbled."),
    ] = None,
    student_mb: Annotated[
        int, typer.Option(min=1, help="The most that one upload may unpack to.")
    ] = STUDENT_MB,
    total_mb: Annotated[
        int, typer.Option(min=1, help="The most that the download may unpack to.")
    ] = TOTAL_MB,
) -> None:
    """Sort a bulk download into grading/submitted/, keeping the originals."""
    from grading.classroom.collecting.collect import collect

    course = CourseFolder.here()
    found = collect(
        course,
        assignment,
        download,
        layout=layout,
        submitted_at=submitted_at,
        name_encoding=name_encoding,
        student_mb=student_mb,
        total_mb=total_mb,
    )
    total = len(found.new) + len(found.replaced) + len(found.unchanged)
    say(
        f"Collected {count(total, 'submission')} ({found.layout} layout): {len(found.new)} new, "
        f"{len(found.replaced)} replaced, {len(found.unchanged)} unchanged."
    )
    say(f"Every file is kept as it came in {short(course.originals / assignment)}.")
    if found.is_first and not submitted_at and found.layout is not Layout.CANVAS:
        but = ", but for work that Moodle's worksheet calls late" if found.layout is Layout.MOODLE else ""
        say(f"This first download has no times, so it counts as in time{but}.")
    listing("Replaced an earlier submission", found.replaced)
    listing("Late, says Canvas", found.late)
    listing("Given the time that they lacked", found.timed)
    listing("Repairs and notes", found.notes)
    listing("Refused", found.refused)
    listing("No notebook to grade", found.problems)
