"""Build the students' notebooks from the masters, with nbgrader, and enter them in the gradebook."""

from collections.abc import Callable, Iterable, Mapping

from grading.assignments.assignment import Assignment
from grading.assignments.support_files import cleared_for_students
from grading.course import CourseError, CourseFolder
from grading.engine.proof import prove
from grading.gradebook.generation import follow_masters, generate, remember_handing_out
from grading.gradebook.migration import Migration
from labkit.files import write_whole
from labkit.lessons.content.catalogue import update_start_page

__all__ = ["generate", "release"]


def release(
    course: CourseFolder,
    assignments: Iterable[str] | None = None,
    *,
    proof: bool = True,
    renamed: Mapping[str, str] | None = None,
    confirm: Callable[[str], bool] | None = None,
    on_released: Callable[[Assignment, Migration | None], None] | None = None,
) -> list[str]:
    """Rebuild `notebooks/`, and return warnings for the instructor.

    A master that nbgrader refuses, or one of this repo's that fails its own test, leaves the last release.

    Args:
        course: The course.
        assignments: Their names. The default is all.
        proof: Whether to try each test on the solution and on the blank handout first.
        renamed: For a cell whose grade id has changed, the new id by the old.
        confirm: Asked before any manual mark or comment is dropped.
        on_released: Called with each assignment, and with what changed in its gradebook.

    Example:
        ```python
        warnings = release(CourseFolder.here(), ["lab1"])
        ```
    """
    warnings = []
    for name in assignments or course.assignments():
        assignment = cleared_for_students(course, name)
        warnings += prove(course, name) if proof else []
        migration = follow_masters(course, assignment, renamed=renamed, confirm=confirm)
        files, target = generate(course, name), course.notebooks / name
        remember_handing_out(course, assignment)
        for old in sorted(target.rglob("*"), reverse=True):
            if old.is_file() and old.relative_to(target) not in files:
                old.unlink()
            elif old.is_dir() and not old.is_symlink() and not any(old.iterdir()):
                old.rmdir()
        for path, data in files.items():
            write_whole(target / path, data)
        if on_released:
            on_released(assignment, migration)
    try:
        update_start_page(course.notebooks)
    except ValueError as error:
        raise CourseError(str(error)) from None
    return warnings
