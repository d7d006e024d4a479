"""Commands that take in a class's work and grade it."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from grading.classroom.download import STUDENT_MB, TOTAL_MB
from grading.classroom.layouts import Layout
from grading.classroom.terminal import count, listing, progress_bar, say, short
from grading.cli.options import Assignment, parse_encoding, parse_moment
from grading.course import CourseFolder


def collect(
    assignment: Assignment,
    download: Annotated[Path, typer.Argument(help="A Canvas or Moodle bulk download, or a folder.")],
    layout: Annotated[Layout | None, typer.Option(help="The default is to tell by the file names.")] = None,
    submitted_at: Annotated[
        datetime | None,
        typer.Option(
            parser=parse_moment, metavar="TIME", help="The time to record for new and changed submissions."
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
    from grading.classroom.collect import collect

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
    listing("Replaced an earlier submission", found.replaced)
    listing("Late, says Canvas", found.late)
    listing("Repairs and notes", found.notes)
    listing("Refused", found.refused)
    listing("No notebook to grade", found.problems)


def autograde(
    assignment: Assignment,
    student: Annotated[
        list[str] | None, typer.Option(help="Grade only this student id. Repeat for more.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Grade unchanged submissions again too.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many at once. The default is one per core.")
    ] = None,
) -> None:
    """Grade what is new or changed. Manual grades and comments are kept."""
    from grading.engine.workers import start_early

    start_early(min(jobs or 2, len(student) if student else 2), assignment)  # before nbgrader's slow import
    from grading.classroom.roster import read_roster, why_ungraded
    from grading.engine.batch import autograde
    from grading.gradebook.records import read_records

    course = CourseFolder.here()
    try:
        with progress_bar(f"Grading {assignment}") as advance:
            batch = autograde(
                course, assignment, students=student or None, force=force, jobs=jobs, on_progress=advance
            )
    except KeyboardInterrupt:
        say("Stopped. What was graded is saved: run the same command to go on.", err=True)
        raise typer.Exit(130) from None
    for warning in batch.warnings:
        say(f"Warning: {warning}", err=True)
    say(f"Graded {count(len(batch.graded), 'submission')}; {len(batch.unchanged)} unchanged since last time.")
    records, roster = read_records(course, assignment), read_roster(course, assignment)
    noted = [name for name in batch.graded if records[name].notes]
    listing("Graded, with a note", [(name, " ".join(records[name].notes)) for name in noted])
    listing("Graded, but with no grade yet", batch.held.items())
    listing(
        "Not graded, and no zero recorded",
        [(name, why_ungraded(problem, roster.get(name))) for name, problem in batch.problems.items()],
    )
    if any(name not in records or records[name].fault for name in batch.problems):
        raise typer.Exit(1)
