"""Fingerprints of what a grade depends on. When one changes, the submission must be graded again."""

import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path

import labkit
from grading.assignments.assignment import Assignment
from grading.assignments.folder_files import handed_in
from grading.assignments.notebook_files import MAX_BYTES
from grading.course import SUBMISSION_SECRET, TIMESTAMP, CourseFolder, claimed_time, submission_time
from grading.submissions.choosing import could_be_notebook

# `first_assignment_digest` of the five labs, as labkit 0.1.0 shipped them.
FIRST_LABS = {
    "lab1": "efb518f343d745864c9873eab0b7a2b31b0b60c344598e760d348e73c03182dc",
    "lab2": "fbb0a94a746eedbfcdcbab2050a0c5069982c8494de92a59420981fdd3f430a1",
    "lab3": "f6c841f369fadb075696799bff158089f1b2700559ee5d1f166c2d338f0e665b",
    "lab4": "68c85836c9f3380cfb2ae2f1f5ff4ae89b98eda0a9442cb65ea297a3742b4808",
    "lab5": "0ba8b08ce68b97ec003ffac7173a249bc8deb8babaa052bac7496307e8599053",
}
# `assignment_digest` of the six labs, as the release that wrote records of version 2 shipped them.
SECOND_LABS = {
    "lab1": "be7ee63b2e98f6e5062b02cfe05139f1b1f481abf6d5259e22998482be827b40",
    "lab2": "c2ad138e486b46f2ed9741ae3c520106ad8fd89039e11bdbf49667b10b49be93",
    "lab3": "3313fcb125b1e2c48963b57a9c254e972a815e7f242f1be8ffee58624707a2ed",
    "lab4": "1db4ab590adc15ca085b5cac476104c8ac1cd9613206bf7a33c050ff2f662d6b",
    "lab5": "f5fed4a2757e02c86e8e4aadc3feaec278531250aaec14446de6d173a6eb5b7a",
    "lab6": "d609f52c37f048322b20869aead061649b3d70d0fa5a729b40fdf84f4d0c9ccc",
}


def assignment_digest(course: CourseFolder, assignment: Assignment, version: str | None = None) -> str:
    """Covers the masters' code and points, their files, settings and held-out sets, and labkit's version.

    It leaves out prose, outputs, empty cells and whatever else JupyterLab writes when it saves a notebook.
    """
    version = version or labkit.__version__
    facts: list[object] = [version, assignment.students_own, assignment.settings.cell_seconds]
    if assignment.settings.allow_unprotected or assignment.settings.readable:
        facts += [assignment.settings.allow_unprotected, assignment.settings.readable]
    for master in assignment.masters:
        facts += [master.path.name, master.limit("cell_seconds"), master.limit("test_seconds")]
        for cell in master.cells:
            code = cell.source.rstrip() if cell.is_code else ""
            points = cell.points if cell.is_graded or cell.is_task else None
            if code or cell.is_answer or points is not None:
                kind = cell.is_answer, cell.is_editable, cell.is_task, cell.is_demo, cell.is_unprotected
                facts.append((code, cell.grade_id, points, kind))
    return _of_files(repr(facts), [*assignment.support_files(), *held_out_files(course, assignment)])


def work_digest(course: CourseFolder, assignment: str, student: str) -> str:
    """Covers what the student handed in, but not when."""
    folder, summary = course.submitted / student / assignment, hashlib.sha256()
    for path in handed_in(folder):
        if path.name not in (TIMESTAMP, SUBMISSION_SECRET):
            summary.update(os.fsencode(path.relative_to(folder)) + b"\0" + _content_hash(path, bool))
    return summary.hexdigest()


def digest(course: CourseFolder, assignment: str, student: str, ours: str) -> str:
    """As records of version 2 have it: of the submission, its time, and `ours`, the assignment's digest."""
    return _of_submission(course, assignment, student, ours, lambda path: path.name != TIMESTAMP)


def first_assignment_digest(course: CourseFolder, assignment: Assignment) -> str:
    """As records of version 1 have it: of the master's every byte."""
    files = [assignment.masters[0].path, *assignment.files_beside().values()]
    return _of_files("0.1.0", [*files, *held_out_files(course, assignment)])


def first_digest(course: CourseFolder, assignment: str, student: str, ours: str) -> str:
    """As records of version 1 have it: without the content of other files than notebooks."""
    return _of_submission(course, assignment, student, ours, could_be_notebook)


def held_out_files(course: CourseFolder, assignment: Assignment) -> list[Path]:
    text = "\n".join(cell.source for master in assignment.masters for cell in master.cells)
    files = []
    for name in sorted({assignment.name, *re.findall(r"held_?out\W+(?:import\s+)?([\w-]+)", text)}):
        files += sorted([*course.heldout.glob(f"{name}.py"), *(course.heldout / name).rglob("*")])
    return [path for path in files if path.is_file() and "__pycache__" not in path.parts]


def _of_files(facts: str, files: list[Path]) -> str:
    summary = hashlib.sha256(facts.encode(errors="replace"))
    for path in files:
        summary.update(os.fsencode(path.name) + path.read_bytes().replace(b"\r\n", b"\n"))
    return summary.hexdigest()


def _of_submission(
    course: CourseFolder, assignment: str, student: str, ours: str, counts: Callable[[Path], bool]
) -> str:
    folder = course.submitted / student / assignment
    times = [claimed_time(course, student, assignment), submission_time(course, student, assignment)]
    summary = hashlib.sha256(repr([ours, times]).encode())
    for path in handed_in(folder):
        summary.update(os.fsencode(path.relative_to(folder)) + b"\0" + _content_hash(path, counts))
    return summary.hexdigest()


def _content_hash(path: Path, counts: Callable[[Path], bool]) -> bytes:
    try:
        if counts(path) and not path.is_symlink() and path.is_file() and path.stat().st_size <= MAX_BYTES:
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        pass  # grading it will say what is wrong
    return b""
