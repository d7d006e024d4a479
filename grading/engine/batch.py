"""Grade a class. `nbgrader autograde`, Formgrader and `python -m grading autograde` all end up here."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, closing, contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from filelock import FileLock, Timeout
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from grading.assignments.assignment import Assignment
from grading.assignments.handout_versions import read_editions
from grading.assignments.support_files import with_files_sorted
from grading.course import CourseError, CourseFolder
from grading.engine.workers import grade_all
from grading.gradebook.class_grades import read_grades
from grading.gradebook.entering import Book
from grading.gradebook.grade import Grade
from grading.gradebook.saving import Attempt
from grading.settings import not_applied
from grading.submissions.fingerprints import assignment_digest
from labkit.sandbox import UnconfinedError, require_confinement
from labkit.sandbox.backend import cores


@dataclass(frozen=True)
class Batch:
    graded: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)  # by student: why there is no grade
    warnings: list[str] = field(default_factory=list)  # about the run as a whole
    held: dict[str, str] = field(default_factory=dict)  # by student: what a graded submission still waits for
    would_fall: dict[str, str] = field(default_factory=dict)  # by student: a regrade that was not entered


def autograde(
    course: CourseFolder,
    assignment: str,
    *,
    students: Iterable[str] | None = None,
    force: bool = False,
    jobs: int | None = None,
    on_progress: Callable[[int, int], None] | None = None,
    config: Config | None = None,
    create_students: bool = True,
) -> Batch:
    """Grade what is new or has changed (or everything, if `force`), saving each result as it comes."""
    course = CourseFolder.configured(config) if config else course
    config = course.config()
    options = Autograde(coursedir=CourseDirectory(config=config), config=config.copy())
    _refuse_what_cannot_be_done(config)
    found = with_files_sorted(course, assignment)
    excluded = options.coursedir.student_id_exclude.split(",")
    chosen = [name for name in _chosen(course, assignment, students) if name not in excluded]
    notebooks = _notebooks(found, options.coursedir.notebook_id)
    batch = Batch(
        warnings=[f"{name} is set, but this grader does not use it." for name in not_applied(config)]
    )

    def run_hook(hook: Callable[..., object] | None, student: str) -> None:
        try:
            if hook:
                paths = [str(course.submitted / student / assignment / name) for name in notebooks]
                with chdir(course.root):
                    hook(assignment=assignment, student=student, notebooks=paths)
        except Exception as error:  # as in nbgrader, it does not stop the grading
            batch.warnings.append(f"A convert hook failed for {student}: {error!r}")

    with _alone(course, assignment), closing(Book(course, found)) as book:
        batch.warnings.extend([str(book.migration)] if book.migration else [])
        before, editions = read_grades(course, found).grades, read_editions(course, assignment)
        ours, attempts = assignment_digest(course, found), {}
        for student in chosen:
            folder = course.autograded / student / assignment
            kept = all((folder / name).is_file() for name in notebooks)
            if not ((create_students and options.create_student) or book.knows(student)):
                batch.problems[student] = "is not in the gradebook; add them with `nbgrader db student add`"
            elif force or options.force or not (_stands(before[student]) and kept):
                run_hook(options.pre_convert_hook, student)
                attempts[student] = Attempt(course, found, ours, before[student])
            else:
                batch.unchanged.append(student)
        progress = on_progress or (lambda done, total: None)
        progress(0, len(attempts))
        results = grade_all(course, assignment, list(attempts), jobs or cores(), notebooks)
        for done, (student, result) in enumerate(results, 1):
            attempts[student].save(book, result, editions, whole=len(notebooks) == len(found.masters))
            if result.problem:
                batch.problems[student] = result.problem
            else:
                batch.graded.append(student)
                run_hook(options.post_convert_hook, student)
            progress(done, len(attempts))
        after = read_grades(course, found).grades  # which also stores the late penalties for nbgrader
    held = {s: hold for s in chosen if (hold := after[s].hold) and after[s].is_autograded}
    problems = dict(sorted(batch.problems.items()))
    would_fall = {student: fall for student in chosen if (fall := after[student].would_fall)}
    return Batch(sorted(batch.graded), batch.unchanged, problems, batch.warnings, held, would_fall)


def _stands(grade: Grade) -> bool:
    """Whether grading it again could only repeat what is stored."""
    record = grade.work.record
    if record is None or record.inherited or not grade.is_autograded:
        return False
    return all(doubt.lasting for doubt in grade.work.open_doubts.values())


def _refuse_what_cannot_be_done(config: Config) -> None:
    if any(config[name].get("enabled") is False for name in ("Execute", "ExecutePreprocessor")):
        raise CourseError(
            "--no-execute (Execute.enabled = False) would take marks from the outputs that students saved, "
            "which they can edit. Nothing was run or graded. To accept that, set LABKIT_EXECUTOR=stock "
            "and run `nbgrader autograde --no-execute`."
        )
    try:
        require_confinement("other people's notebooks")
    except UnconfinedError as error:
        raise CourseError(str(error)) from None


def _notebooks(assignment: Assignment, pattern: str) -> list[str]:
    paths = [master.path for master in assignment.masters]
    if not (matching := [path.name for path in paths if fnmatchcase(path.stem, pattern)]):
        names = ", ".join(path.stem for path in paths)
        raise CourseError(f"{assignment.name} has no notebook {pattern!r}. Choose from: {names}.")
    return matching


def _chosen(course: CourseFolder, assignment: str, students: Iterable[str] | None) -> list[str]:
    everyone, submitted = course.students(assignment), os.path.relpath(course.submitted, course.root)
    chosen = everyone if students is None else list(dict.fromkeys(students))
    if not everyone or not chosen:
        raise CourseError(
            f"There are no submissions to {assignment} to grade. "
            f"Put each in {submitted}/STUDENT/{assignment}/, "
            f"or run `python -m grading collect {assignment} DOWNLOAD.zip`."
        )
    if unknown := set(chosen) - set(everyone):
        raise CourseError(
            f"{min(unknown)} has handed nothing in for {assignment}. Ids are the folders in {submitted}/."
        )
    return chosen


@contextmanager
def _alone(course: CourseFolder, assignment: str) -> Iterator[None]:
    (course.records / assignment).mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(course.records / assignment / ".lock").acquire(timeout=2)
    except Timeout:
        raise CourseError(
            f"{assignment} is being graded by another process. Wait for it, or stop it."
        ) from None
    with held:
        yield
