"""`python -m grading versions`."""

from typing import Annotated

import typer

from grading.cli.options import Assignment
from grading.cli.shared import check_known
from grading.course import CourseError, CourseFolder
from grading.gradebook.policy import Older, Terms, changing_terms
from grading.terminal import listing, say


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
    from grading.formatting import points
    from grading.gradebook.class_grades import read_grades
    from grading.gradebook.holds import Waits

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
        check_known(student or [], lacking, "listed as lacking an exercise")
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
    if any(grade.waits_for(Waits.CHOICE) for grade in found.grades.values()):
        say(
            "\nA notebook whose new cells were deleted looks the same as an older one. Choose with:\n"
            "  --older scale   grade them on what they had, scaled up to the present maximum\n"
            "  --older count   count what they lacked as not done"
        )
