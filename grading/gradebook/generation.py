"""Run nbgrader's generate_assignment, with the gradebook migrated first and no leftover of a master's run."""

import glob
import logging
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import capture_log

from grading.assignments.assignment import Assignment
from grading.assignments.handout_versions import remember
from grading.assignments.notebook_files import Unreadable, read_cells
from grading.assignments.support_files import with_files_sorted
from grading.course import CourseError, CourseFolder
from grading.gradebook.migration import Migration, migrate
from grading.gradebook.records import Record, read_records, write_record


def generate(course: CourseFolder, assignment: str, *, gradebook: bool = True) -> dict[Path, bytes]:
    """Return the files that `nbgrader generate_assignment` makes. Call `follow_masters` first."""
    written = with_files_sorted(course, assignment).sorting.written
    config = course.config()
    config.SaveCells.enabled = gradebook
    log = logging.Logger("release", logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch:
        folders = CourseDirectory(config=config, log=log)
        folders.assignment_id, folders.release_directory = assignment, scratch
        folders.ignore = [*folders.ignore, *as_ignore_patterns(folders, assignment, written)]
        converter = GenerateAssignment(coursedir=folders, config=config, log=log, no_database=not gradebook)
        converter.is_prepared = True
        result = capture_log(converter)
        if not result["success"]:
            log_lines = (result.get("log") or result["error"]).strip().splitlines()
            causes = [line for line in log_lines if re.search(r"\w(Error|Entry|Exception): ", line)]
            advice = f"Fix that cell in {course.solutions.name}/{assignment}."
            if refusals := [line for line in causes if re.search(r"OSError: |OperationalError: ", line)]:
                causes, advice = refusals, "Make room on the disk, or raise the limit, and run this again."
            raise CourseError(f"nbgrader cannot release {assignment}: {(causes or log_lines)[-1]}. {advice}")
        made = Path(scratch, assignment)
        return {path.relative_to(made): path.read_bytes() for path in made.rglob("*") if path.is_file()}


def as_ignore_patterns(folders: CourseDirectory, assignment: str, names: Iterable[str]) -> list[str]:
    """nbgrader joins each pattern to a file's folder, so a whole path matches that one file."""
    source = folders.format_path(folders.source_directory, ".", assignment)
    return [glob.escape(os.path.join(source, *name.split("/"))) for name in names]


def follow_masters(
    course: CourseFolder,
    assignment: Assignment,
    *,
    renamed: Mapping[str, str] | None = None,
    confirm: Callable[[str], bool] | None = None,
) -> Migration | None:
    """Note the version that students have had until now, and bring the gradebook in line with the masters."""
    with Gradebook(course.db_url, course_id="") as book:
        with suppress(MissingEntry):
            notebooks = book.find_assignment(assignment.name).notebooks
            remember(course, assignment.name, {n.name: [c.name for c in n.source_cells] for n in notebooks})
        with suppress(Unreadable):
            released = (course.notebooks / assignment.name).glob("[!.]*.ipynb")
            remember(course, assignment.name, {p.stem: [c.grade_id for c in read_cells(p)] for p in released})
        keep = partial(_keep_cleared_marks, course, assignment)
        return migrate(book, assignment, keep, renamed=renamed, confirm=confirm)


def _keep_cleared_marks(course: CourseFolder, assignment: Assignment, migration: Migration) -> None:
    """So that the next regrade can tell whether it lowers them."""
    records = read_records(course, assignment) if migration.cleared else {}
    for student, marks in migration.cleared.items():
        record = records.get(student, Record())
        write_record(course, assignment.name, student, replace(record, displaced=marks | record.displaced))


def remember_handing_out(course: CourseFolder, assignment: Assignment) -> None:
    cells = {master.path.stem: [cell.grade_id for cell in master.cells] for master in assignment.masters}
    remember(course, assignment.name, cells, date.today())
