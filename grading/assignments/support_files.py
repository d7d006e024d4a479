"""Tell the files that an assignment gives to students from those that running its masters left behind.

A master's run writes solved files. Nothing marks them, so the masters are run in a scratch folder to see.
"""

import os
import re
import subprocess
import tempfile
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePosixPath

from grading.assignments.assignment import Assignment, Sorting, lay_out, read_assignment
from grading.assignments.master import Master
from grading.course import CourseError, CourseFolder
from grading.settings import Settings

_LONG_AGO = 10**9  # the time given to each file before a run, so that any write shows


@dataclass(frozen=True)
class _Trial:
    written: set[str]
    folders: set[str]  # those that the run made
    failed: set[tuple[str, int]]  # the cells that raised


def cleared_for_students(course: CourseFolder, name: str) -> Assignment:
    """`with_files_sorted`, and no file that students would get holds an answer."""
    assignment = with_files_sorted(course, name)
    for path in assignment.support_files():
        if holds_answer(path.read_bytes(), assignment.settings):
            raise CourseError(
                f"{course.notebooks.name}/{path.relative_to(course.solutions).as_posix()} holds a solution "
                f"or a hidden test, which nbgrader strips only from notebooks. Take it out of {path.parent}."
            )
    return assignment


def holds_answer(content: bytes, settings: Settings) -> bool:
    markers = b"|".join(re.escape(region[0].encode()) for region in (settings.solution, settings.hidden))
    return re.search(rb'(?m)^[ \t"]*#+ *(' + markers + b")", content) is not None


def with_files_sorted(course: CourseFolder, name: str) -> Assignment:
    """Sort the files beside the masters and store the result, which `read_assignment` then goes by.

    The masters run only if there are such files, and only when a file is new or a master has changed.
    """
    assignment = read_assignment(course, name)
    files, before = assignment.files_beside(), assignment.sorting
    wanted = [name for m in assignment.masters for name in m.metadata.get("labkit", {}).get("ship", [])]
    doubtful = {name for name in files if not any(fnmatchcase(name, pattern) for pattern in wanted)}
    written = doubtful.intersection(before.written)  # also if today's master would no longer write it
    cleared = before.given if before.masters == assignment.secret else None
    if doubtful - written - set(cleared or ()) or (written and not before.needs_tried):
        # Such as a master's Jupytext twin. If the masters need it, it is given, and the release refused.
        written |= {name for name in doubtful if holds_answer(files[name].read_bytes(), assignment.settings)}
        written = _written(course, assignment, files, doubtful, written)
    given = sorted(files.keys() - written)
    after = Sorting(masters=assignment.secret, given=given, written=sorted(written), needs_tried=True)
    if after != before and (files or before.given or course.students(assignment.name)):
        after.write(Sorting.path(course, assignment.name))
    return replace(assignment, sorting=after)


def _written(
    course: CourseFolder, assignment: Assignment, files: dict[str, Path], doubtful: set[str], known: set[str]
) -> set[str]:
    """The files that a run makes and does not need. Opening a database makes it too, but that is needed."""

    @cache
    def without(names: frozenset[str]) -> _Trial:
        return _try(course, assignment, {name: files[name] for name in files.keys() - names})

    def can_do_without(names: set[str]) -> bool:
        failed = without(frozenset(names)).failed
        return not failed or failed <= without(frozenset()).failed

    bare = without(frozenset(doubtful))  # this finds the files that are made only if missing
    written = known | (doubtful & bare.written)
    if written != doubtful:
        written |= doubtful & without(frozenset(written)).written  # with the rest, the run gets further
    if can_do_without(doubtful):  # the masters read none of the files, so a folder that they make is theirs
        written |= {name for name in doubtful if bare.folders & set(map(str, PurePosixPath(name).parents))}
    if can_do_without(written):
        return written
    spare: set[str] = set()
    for name in sorted(written):
        spare |= {name} if can_do_without(spare | {name}) else set()
    return spare


def _try(course: CourseFolder, assignment: Assignment, files: dict[str, Path]) -> _Trial:
    with tempfile.TemporaryDirectory(prefix="labkit-") as scratch:
        folder = Path(scratch, course.solutions.name, assignment.name)
        lay_out({**files, **{master.path.name: master.path for master in assignment.masters}}, folder)
        before = set(folder.rglob("*"))
        for path in before:
            os.utime(path, (_LONG_AGO, _LONG_AGO))
        failed = {(m.path.name, index) for m in assignment.masters for index in _run(course, m, folder)}
        after = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
        return _Trial(
            {name for name, path in after.items() if path.is_file() and _is_written(path)},
            {name for name, path in after.items() if path.is_dir() and path not in before},
            failed,
        )


def _is_written(path: Path) -> bool:
    """An empty file gives nothing away, and may only have been opened. A lock is always empty."""
    return path.stat().st_mtime != _LONG_AGO and (path.stat().st_size > 0 or path.suffix == ".lock")


def _run(course: CourseFolder, master: Master, folder: Path) -> list[int]:
    """Run All in an ordinary kernel, as the instructor would. Returns the cells that raised."""
    from nbclient import NotebookClient
    from nbformat import v4

    notebook = v4.new_notebook(cells=[v4.new_code_cell(cell.source) for cell in master.cells if cell.is_code])
    kernel = master.metadata.get("kernelspec", {})
    client = NotebookClient(
        notebook,
        kernel_name=kernel["name"] if kernel.get("language", "python").lower() != "python" else "python3",
        allow_errors=True,
        timeout=int(5 * master.limit("test_seconds")),
        shutdown_kernel="immediate",
    )
    path = os.pathsep.join(filter(None, [str(course.root), os.environ.get("PYTHONPATH")]))
    try:
        client.execute(cwd=str(folder), env=os.environ | {"PYTHONPATH": path}, stderr=subprocess.DEVNULL)
    except (RuntimeError, TimeoutError, KeyError) as error:  # the kernel died, hung or is not installed
        raise CourseError(
            f"{master.path.name} could not be run to see which files it writes: {str(error).splitlines()[0]} "
            'Put that right, or list what to release in its metadata, as "labkit": {"ship": [...]}.'
        ) from None
    return [i for i, cell in enumerate(notebook.cells) if any(o.output_type == "error" for o in cell.outputs)]
