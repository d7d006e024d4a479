"""Commands for what only the instructor can decide. Each decision shows in every grade at once."""

import difflib
from collections.abc import Collection
from datetime import datetime
from typing import Annotated

import typer

from grading.classroom.terminal import listing, say
from grading.cli.options import Assignment, parse_moment
from grading.course import CourseError, CourseFolder
from grading.gradebook.policy import Older, Terms, changing_terms, read_terms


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
    revoke: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Take back this student's waiver and extension.")
    ] = None,
) -> None:
    """List late work, waive a penalty or give an extension."""
    from grading.classroom.feedback_pages import lateness, points
    from grading.gradebook.class_grades import read_grades

    if bool(extend) != bool(until):
        raise CourseError(
            "Give --extend and --until together, such as --extend ann --until 2027-03-04T17:00."
        )
    course = CourseFolder.here()
    found = read_grades(course, assignment)
    if named := [*(waive or ()), *(extend or ()), *(revoke or ())]:
        _check_known(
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
                    granted.until = until.replace(tzinfo=None)
        found = read_grades(course, assignment)

    if found.due:
        say(f"{assignment} is due at {_shown(found.due)}.")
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
    granted_to = read_terms(course, assignment).items()
    listing("Waived", [student for student, granted in granted_to if granted.waived])
    listing("Extended", [(student, f"to {_shown(t.until)}") for student, t in granted_to if t.until])


def versions(
    assignment: Assignment,
    older: Annotated[
        Older | None,
        typer.Option(help="Scale up what a student's version had, or count what it lacked as not done."),
    ] = None,
    student: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Choose only for this student. Repeat for more.")
    ] = None,
) -> None:
    """List who has which version of an assignment, and choose how older ones count."""
    from grading.assignments.handout_versions import read_editions
    from grading.classroom.feedback_pages import points
    from grading.gradebook.class_grades import read_grades
    from grading.gradebook.grade import Waits

    if student and not older:
        raise CourseError("Give --older scale or --older count with --student.")
    course = CourseFolder.here()
    found = read_grades(course, assignment)
    records = {name: g.work.record for name, g in found.grades.items() if g.work.record and g.is_autograded}
    graded = {exercise.key for exercise in found.exercises}
    lacking = {
        name: keys for name, record in records.items() if (keys := sorted(graded & set(record.unseen)))
    }
    if older:
        _check_known(student or [], lacking, "listed as lacking an exercise")
        with changing_terms(course, assignment) as terms:
            for name in student or lacking:
                granted = terms.setdefault(name, Terms())
                granted.older, granted.unseen = older, lacking[name]
        found = read_grades(course, assignment)

    def standing(name: str) -> tuple[str, str]:
        grade = found.grades[name]
        how = "scaled" if grade.excused else "counted"
        total = "no grade yet" if grade.hold else f"{points(grade.total)} / {points(found.out_of)}"
        if name not in lacking:
            return name, f"lacks no exercise; {total}"
        return name, f"lacks {', '.join(lacking[name])}; {total}{'' if grade.hold else f', {how}'}"

    listing("The present version", [name for name, record in records.items() if not record.edition])
    for number, edition in enumerate(read_editions(course, assignment), 1):
        since = f", given out from {edition.since}" if edition.since else ""
        listing(f"Version {number}{since}", [standing(n) for n, r in records.items() if r.edition == number])
    listing("Not known until they are autograded", [name for name in found.grades if name not in records])
    if any(grade.waits is Waits.CHOICE for grade in found.grades.values()):
        say(
            "\nA notebook whose new cells were deleted looks the same as an older one. Choose with:\n"
            "  --older scale   grade them on what they had, scaled up to the present maximum\n"
            "  --older count   count what they lacked as not done"
        )


def _check_known(students: list[str], known: Collection[str], where: str) -> None:
    if unknown := [student for student in students if student not in known]:
        close = difflib.get_close_matches(unknown[0], known, n=3, cutoff=0.4)
        hint = f"Did you mean {' or '.join(close)}?" if close else "Give an id as the report lists it."
        raise CourseError(f"{unknown[0]} is not {where}. {hint} Nothing was changed.")


def _shown(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"
