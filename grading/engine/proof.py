"""Before a release, grade the masters' own solutions: a test that they fail could grade nobody."""

from grading.assignments.assignment import read_assignment
from grading.course import CourseError, CourseFolder
from grading.engine.workers import Worker


def prove(course: CourseFolder, name: str) -> list[str]:
    """Raise CourseError, saying which tests cannot be graded and why. Else return warnings."""
    assignment = read_assignment(course, name)
    if not any(cell.is_test for master in assignment.masters for cell in master.cells):
        return []
    with Worker(course, name, assignment.settings) as worker:
        result = worker.grade({})
    failed = [f"The test {key}: {mark.error}" for key, mark in result.marks.items() if mark.error]
    if result.problem or failed:
        causes = "\n  ".join([result.problem] if result.problem else failed)
        raise CourseError(f"{name} is not released, because its own solution cannot be graded.\n  {causes}")
    warnings = [
        f"{name}: the master's own solution earns only {mark.score:g} of {mark.points:g} in {key}."
        for key, mark in result.marks.items()
        if (mark.score or 0) < mark.points
    ]
    if forgeable := [key for key, mark in result.marks.items() if mark.forgeable]:
        warnings.append(
            f"{name}: students can forge their marks in {', '.join(forgeable)}, tagged unprotected."
        )
    return warnings
