"""`python -m grading compare`."""

from typing import Annotated

import typer

from grading.cli.options import Assignment
from grading.course import CourseFolder
from grading.terminal import count, listing, progress_bar, say


def compare(
    assignment: Assignment,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many at once. The default is one per core.")
    ] = None,
) -> None:
    """Grade work that nbgrader has already marked, change nothing, and list each mark that would differ."""
    from grading.engine.comparing import compare

    with progress_bar(f"Comparing {assignment}") as advance:
        found = compare(CourseFolder.here(), assignment, jobs, advance)
    for heading, are_held in (("Marks that would differ", False), ("Marks that would be held for you", True)):
        listing(
            heading,
            [
                f"{each.student}, {each.key}: {_shown(each.stored)} in the gradebook, "
                f"{_shown(each.ours.score)} here. {each.why}".strip()
                for each in found.differences
                if bool(each.ours.doubt) == are_held
            ],
        )
    listing("Would not be graded", sorted(found.problems.items()))
    same = found.marks - len(found.differences)
    say(f"\n{same:,} of {count(found.marks, 'mark')} agree, in {count(len(found.students), 'submission')}.")
    if found.their_seconds is None:
        theirs = "nbgrader's time is not known, as its autograded notebooks are gone or hold no times"
    else:
        theirs = f"nbgrader took about {found.their_seconds:.1f} s, by the times in its autograded notebooks"
    say(f"This grader took {found.our_seconds:.1f} s; {theirs}.\nNothing was changed.")
    if found.differences or found.problems:
        raise typer.Exit(1)


def _shown(score: float | None) -> str:
    return "no automatic mark" if score is None else f"{score:g}"
