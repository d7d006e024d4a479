"""`python -m grading autograde`."""

from typing import Annotated

import typer

from grading.cli.options import Assignment
from grading.cli.shared import list_falls
from grading.course import CourseFolder
from grading.terminal import count, listing, progress_bar, say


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
    from grading.classroom.collecting.roster import read_roster, why_ungraded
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
    listing("Held", batch.held.items())
    list_falls(assignment, batch.would_fall)
    listing(
        "Not graded, and no zero recorded",
        [(name, why_ungraded(problem, roster.get(name))) for name, problem in batch.problems.items()],
    )
    if any(name not in records or records[name].fault for name in batch.problems):
        raise typer.Exit(1)
