"""Turn `### AUTOTEST` lines into asserts, as nbgrader does. That takes a kernel, so the result is kept."""

import hashlib
import json
import os
import tempfile
from contextlib import chdir, suppress
from dataclasses import replace
from pathlib import Path

from grading.assignments.assignment import Assignment, lay_out
from grading.assignments.master import Master
from grading.course import CourseFolder
from grading.marks import GraderFault
from labkit.files import write_whole


def with_autotests(course: CourseFolder, assignment: Assignment) -> Assignment:
    return replace(assignment, masters=tuple(_expanded(course, assignment, m) for m in assignment.masters))


def _expanded(course: CourseFolder, assignment: Assignment, master: Master) -> Master:
    if not any(cell.is_code and master.settings.autotest in cell.source for cell in master.cells):
        return master
    summary = hashlib.sha256(assignment.secret.encode())
    for path in [*assignment.support_files(), *sorted(course.root.glob("*.yml"))]:
        summary.update(os.fsencode(path.name) + path.read_bytes())
    kept, sources = course.records / assignment.name / f"{master.path.stem}.autotests", None
    with suppress(OSError, ValueError, KeyError):
        sources = json.loads(kept.read_bytes())[summary.hexdigest()]
    if sources is None:
        sources = _instantiate(course, assignment, master)
        with suppress(OSError):
            write_whole(kept, json.dumps({summary.hexdigest(): sources}))
    cells = (replace(cell, source=source) for cell, source in zip(master.cells, sources, strict=True))
    return replace(master, cells=tuple(cells))


def _instantiate(course: CourseFolder, assignment: Assignment, master: Master) -> list[str]:
    import nbformat
    from nbgrader.preprocessors import InstantiateTests

    cells = [{"cell_type": c.cell_type, "source": c.source, "metadata": c.metadata} for c in master.cells]
    notebook = nbformat.from_dict({"cells": cells, "metadata": master.metadata})
    with tempfile.TemporaryDirectory() as scratch, chdir(course.root):  # where autotests.yml may be
        lay_out(assignment.given_files(), Path(scratch))
        try:
            InstantiateTests(config=course.config()).preprocess(notebook, {"metadata": {"path": scratch}})
        except Exception as error:
            raise GraderFault(
                f"nbgrader cannot expand AUTOTEST in {master.path.name}: {error!r:.500}"
            ) from None
    return [cell.source for cell in notebook.cells]
