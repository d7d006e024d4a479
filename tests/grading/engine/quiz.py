"""A small assignment, made of the cells that docs/teach/adding-exercises.md tells an instructor to write."""

import re
import textwrap

import nbformat
from nbformat import v4

from grading.release import release
from tests.support.course import REPO, Course

_PAGE = (REPO / "docs/teach/adding-exercises.md").read_text(encoding="utf-8")
DOUBLE, DOUBLE_TEST, PRIVATE_CHEAT, CHECKS_TEST = (
    textwrap.dedent(block).strip() for block in re.findall(r"(?s)```py\n(.*?) *```", _PAGE)
)


def cell(name, source, *, solution=False, points=None, make=v4.new_code_cell):
    marks = {"grade": points is not None, "solution": solution, "locked": not solution, "task": False}
    marks |= {"grade_id": name, "schema_version": 3} | ({} if points is None else {"points": points})
    return make(source, id=name, metadata={"nbgrader": marks})


def exercise(name, solution, test, points=1):
    return [
        cell(name, f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION", solution=True),
        cell(f"{name}-test", f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS", points=points),
    ]


def write_master(course, *more_cells, **limits):
    cells = [
        v4.new_markdown_cell("# Quiz", id="title"),
        cell("double", DOUBLE, solution=True),
        cell("double-test", DOUBLE_TEST, points=2),
        *more_cells,
    ]
    write_notebook(course.folder.solutions / "quiz" / "quiz.ipynb", cells, **limits)


def write_notebook(path, cells, **limits):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel, "labkit": limits}), path)


def course_with_quiz(folder, *more_cells, **limits):
    course = Course(folder)
    write_master(course, *more_cells, **limits)
    release(course.folder, ["quiz"], proof=False)
    return course


def find(notebook, cell_id):
    return next(cell for cell in notebook.cells if cell.id == cell_id)


def feedback(course, student, lab):
    """Everything in a student's feedback and autograded folders."""
    folders = (course.folder.feedback, course.folder.autograded)
    files = [path for folder in folders for path in (folder / student / lab).rglob("*") if path.is_file()]
    return "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in files)
