"""`python -m grading review`."""

from enum import StrEnum
from typing import Annotated

import typer

from grading.cli.options import Assignment
from grading.cli.shared import check_known, list_falls
from grading.course import CourseError, CourseFolder
from grading.terminal import listing, say


class Regrade(StrEnum):
    ACCEPT = "accept"
    DECLINE = "decline"


class EarlierMarks(StrEnum):
    KEEP = "keep"
    DROP = "drop"


def review(
    assignment: Assignment,
    regrade: Annotated[
        Regrade | None, typer.Option(help="For unchanged work that would now be marked lower.")
    ] = None,
    marks: Annotated[
        EarlierMarks | None, typer.Option(help="For marks that you gave before the work changed.")
    ] = None,
    student: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Decide only for this student. Repeat for more.")
    ] = None,
) -> None:
    """List the grades that are held or would fall, and decide on regrades and on your earlier marks."""
    from grading.formatting import points
    from grading.gradebook.class_grades import read_grades
    from grading.gradebook.holds import Waits
    from grading.gradebook.reviewing import decide_earlier_marks, decide_regrade

    if student and not (regrade or marks):
        raise CourseError("Give --regrade or --marks with --student.")
    course = CourseFolder.here()
    found = read_grades(course, assignment)
    # A regrade that was declined can still be accepted, for a student who is named.
    lower = [
        s for s, g in found.grades.items() if g.would_fall or (student and g.is_autograded and g.work.regrade)
    ]
    earlier = [s for s, g in found.grades.items() if g.waits_for(Waits.EARLIER_MARK)]
    waiting = [*(lower if regrade else []), *(earlier if marks else [])]
    check_known(student or [], waiting, "waiting for that decision")
    chosen = sorted(set(student or waiting))
    for name in chosen:
        if regrade and name in lower:
            decide_regrade(course, found, name, accept=regrade is Regrade.ACCEPT)
        if marks and name in earlier:
            decide_earlier_marks(course, found, name, keep=marks is EarlierMarks.KEEP)

    after = read_grades(course, assignment).grades if chosen else found.grades
    out_of = points(found.out_of)
    listing(
        "Decided", [(s, "held" if after[s].hold else f"{points(after[s].total)} / {out_of}") for s in chosen]
    )
    held = [(name, hold.why) for name, grade in after.items() for hold in grade.holds]
    falls = {name: grade.would_fall for name, grade in after.items() if grade.would_fall}
    listing("Held", held)
    list_falls(assignment, falls)
    if any(grade.waits_for(Waits.EARLIER_MARK) for grade in after.values()):
        say(f"\nFor your earlier marks: python -m grading review {assignment} --marks keep (or drop)")
    if not (held or falls):
        say("No grade is held, and none would fall.")
