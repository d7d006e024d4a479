"""`python -m grading late`."""

from datetime import datetime
from typing import Annotated

import typer

from grading.cli.options import Assignment, parse_moment
from grading.cli.shared import check_known
from grading.course import CourseError, CourseFolder
from grading.dates import shown
from grading.gradebook.policy import Terms, changing_terms, read_terms
from grading.terminal import listing, say


def late(
    assignment: Assignment,
    waive: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Take nothing off for this student. Repeat for more."),
    ] = None,
    extend: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Give this student the deadline in --until.")
    ] = None,
    until: Annotated[datetime | None, typer.Option(parser=parse_moment, metavar="TIME")] = None,
    submitted: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="This student's work came at the time in --at.")
    ] = None,
    at: Annotated[datetime | None, typer.Option(parser=parse_moment, metavar="TIME")] = None,
    revoke: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Take back this student's waiver and extension.")
    ] = None,
) -> None:
    """List late work, waive a penalty, give an extension or set a submission's time."""
    from grading.formatting import lateness, points
    from grading.gradebook.class_grades import read_grades
    from grading.gradebook.holds import Waits
    from grading.gradebook.timing import Timing, write_timing

    if bool(extend) != bool(until):
        raise CourseError(
            "Give --extend and --until together, such as --extend ann --until 2027-03-04T17:00."
        )
    if bool(submitted) != bool(at):
        raise CourseError(
            "Give --submitted and --at together, such as --submitted ann --at 2027-03-02T09:00."
        )
    course = CourseFolder.here()
    found = read_grades(course, assignment)
    check_known(submitted or [], found.grades, f"among those who handed in {assignment}")
    if named := [*(waive or ()), *(extend or ()), *(revoke or ())]:
        check_known(
            named,
            found.students | {path.name for path in course.submitted.glob("*")},
            "a student of this course",
        )
        with changing_terms(course, assignment) as terms:
            for student in named:
                granted = terms.setdefault(student, Terms())
                if student in (revoke or ()):
                    granted.waived, granted.until = False, None
                granted.waived |= student in (waive or ())
                if until and student in (extend or ()):
                    granted.until = until
    for student in submitted or ():
        write_timing(course, assignment, student, Timing(decided=at))
    if named or submitted:
        found = read_grades(course, assignment)

    if found.due:
        say(f"{assignment} is due at {shown(found.due)}.")
    else:
        say(f"{assignment} has no deadline. Set one: nbgrader db assignment add {assignment} --duedate TIME")
    late = []
    for student, grade in found.grades.items():
        if grade.seconds_late:
            effect = "waived" if grade.waived else f"{points(grade.penalty)} taken off"
            total = (
                "no grade yet" if grade.hold else f"{effect}, {points(grade.total)} / {points(found.out_of)}"
            )
            late.append((student, f"{lateness(grade.seconds_late)} late, {total}"))
    listing("Late", late)
    doubted = [
        (s, grade.work.timing.doubt) for s, grade in found.grades.items() if grade.waits_for(Waits.TIME)
    ]
    listing("Held until you give --submitted ID --at TIME, or --waive ID", doubted)
    granted_to = read_terms(course, assignment).items()
    listing("Waived", [student for student, granted in granted_to if granted.waived])
    listing("Extended", [(student, f"to {shown(t.until)}") for student, t in granted_to if t.until])
