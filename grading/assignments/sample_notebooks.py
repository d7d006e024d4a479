"""A master's answers, and notebooks as students would hand them in: for samples, tests and benchmarks."""

from collections.abc import Mapping
from pathlib import Path
from typing import cast

import nbformat
from nbformat import NotebookNode

from grading.assignments.master import read_master
from grading.course import CourseError, CourseFolder


def solved_cells(master: Path) -> dict[str, str]:
    """Every cell's text by its id, with the master's answers in place and without markers or hidden tests."""
    return {cell.id: cell.solved for cell in read_master(master).cells}


def with_answers(
    course: CourseFolder, assignment: str, answers: Mapping[str, str], solved: bool = False
) -> NotebookNode:
    """The released notebook with `answers`, by cell id; if `solved`, with the master's for the rest."""
    master = course.master(assignment)
    notebook = cast(NotebookNode, nbformat.read(course.notebooks / assignment / master.name, as_version=4))
    sources = {cell.id: cell.solved for cell in read_master(master).cells if solved and cell.is_answer}
    if unknown := set(answers) - {cell.id for cell in notebook.cells}:
        raise CourseError(f"{assignment} has no cell with the id {min(unknown)!r}.")
    for cell in notebook.cells:
        cell.source = answers.get(cell.id, sources.get(cell.id, cell.source))
    return notebook
