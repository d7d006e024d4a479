"""Before a release, try each test on the masters' own solutions and on the blank handout."""

from collections.abc import Mapping

from grading.assignments.assignment import read_assignment
from grading.course import CourseError, CourseFolder
from grading.engine.workers import Worker
from grading.gradebook.results import Mark


def prove(course: CourseFolder, name: str) -> list[str]:
    """Return a warning for each test whose marks will be held, can be forged, or need no work.

    Raises CourseError if nothing can be graded, or if one of this repo's own masters is wrong.
    """
    assignment = read_assignment(course, name)
    if not any(cell.is_test for master in assignment.masters for cell in master.cells):
        return []
    with Worker(course, name, assignment.settings) as worker:
        result = worker.grade({})
    # The doubt lasts unless a limit of ours or of the machine may be the cause.
    failed = {key: mark.doubt for key, mark in result.marks.items() if mark.doubt and not mark.score}
    wrong = [f"The test {key}: {doubt.reason}" for key, doubt in failed.items() if doubt.lasting]
    if result.problem or (wrong and assignment.settings.refuse_wrong_masters):
        causes = "\n  ".join([result.problem] if result.problem else wrong)
        raise CourseError(f"{name} is not released, because its own solution cannot be graded.\n  {causes}")
    return [f"{name}: {warning}" for warning in [*_warnings(result.marks), *result.notes]]


def _warnings(marks: Mapping[str, Mark]) -> list[str]:
    warnings = []
    for key, mark in marks.items():
        if mark.doubt:
            warnings.append(f"the test {key}: {mark.doubt.reason}")
        elif (mark.score or 0) < mark.points:
            warnings.append(
                f"the master's own solution earns only {mark.score:g} of {mark.points:g} in {key}."
            )
    if forgeable := [key for key, mark in marks.items() if mark.forgeable]:
        warnings.append(f"students can forge their marks in {', '.join(forgeable)}, which run unprotected.")
    return warnings
