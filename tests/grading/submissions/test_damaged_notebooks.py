"""Whatever happened to the file, a student gets the marks that the work earned."""

import copy
import json

import pytest
from nbformat import v4

from grading.assignments.notebook_files import read_cells
from grading.assignments.sample_notebooks import with_answers
from grading.course import CourseFolder
from grading.gradebook.records import read_records
from tests.grading.engine.quiz import find
from tests.support.course import REPO, Course

pytestmark = pytest.mark.confined
ANSWERS = {"goal-checks": "GOAL_CHECKS = FIB_CHECKS"}  # partial credit, and quick to grade


def duplicate_a_test(notebook):
    notebook.cells.append(copy.deepcopy(find(notebook, "cheat-test")))


def duplicate_an_answer_and_leave_one_blank(notebook):
    twin = copy.deepcopy(find(notebook, "cheat"))
    twin.source, twin.id = find(with_answers(CourseFolder(REPO), "lab1", {}), "cheat").source, "twin"
    notebook.cells.insert(notebook.cells.index(find(notebook, "cheat")) + 1, twin)


def delete_the_tests_and_the_imports(notebook):
    notebook.cells = [cell for cell in notebook.cells if not cell.id.endswith(("-test", "setup"))]


def reverse_the_cells(notebook):
    notebook.cells.reverse()


def change_cell_types(notebook):
    for cell_id, kind in (("cheat", "markdown"), ("loop-test", "raw"), ("idea", "code")):
        find(notebook, cell_id).cell_type = kind


def type_an_answer_again_in_a_new_cell(notebook):
    old = find(notebook, "loop")
    notebook.cells.remove(old)
    notebook.cells.append(v4.new_code_cell(old.source))


def lose_all_metadata(notebook):
    notebook.metadata, notebook.nbformat_minor = {}, 0
    for cell in notebook.cells:
        cell.metadata = {}
        del cell["id"]


def edit_a_locked_cell(notebook):
    find(notebook, "setup").source = "import nothing_like_it"


def define_a_helper_below_its_use(notebook):
    find(notebook, "goal-checks").source = "GOAL_CHECKS = chosen()"
    notebook.cells.append(v4.new_code_cell("def chosen():\n    return FIB_CHECKS"))


def save_from_another_editor(notebook):
    notebook.metadata = {"colab": {}, "kernelspec": {"name": "conda-env-py", "language": "python"}}
    notebook.metadata["widgets"] = {"application/vnd.jupyter.widget-state+json": {"no state": 1}}
    for number, cell in enumerate(notebook.cells):
        cell.id, cell.metadata["id"], cell["vscode"] = f"x{number}", f"x{number}", {}


def keep_30_mb_of_output(notebook):
    find(notebook, "cheat").outputs = [v4.new_output("stream", text="x" * 30_000_000)]


NOTED = {
    duplicate_a_test: "duplicated: cheat-test",
    duplicate_an_answer_and_leave_one_blank: "duplicated: cheat",
    delete_the_tests_and_the_imports: "deleted, and put back: setup",
    reverse_the_cells: "reordered",
    change_cell_types: "another cell type",
    type_an_answer_again_in_a_new_cell: "without its metadata: loop",
    lose_all_metadata: "recognised by content",
    edit_a_locked_cell: "though locked",
    define_a_helper_below_its_use: "moved up",
    save_from_another_editor: "",
    keep_30_mb_of_output: "",
}
ENCODINGS = ["utf-8-sig", "utf-16"]
NOT_NOTEBOOKS = {"empty": b"", "a PDF": b"%PDF-1.7", "a web page": b"<html>", "cut short": b'{"cells": [{'}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("damaged"))
    clean = course.notebook("lab1", solved=True, answers=ANSWERS)
    path = course.submit("clean", "lab1", notebook=clean)
    for damage in NOTED:
        notebook = copy.deepcopy(clean)
        damage(notebook)
        course.submit(damage.__name__, "lab1", notebook=clean).write_text(json.dumps(notebook))
    for encoding in ENCODINGS:
        saved = course.submit(encoding, "lab1", notebook=clean)
        saved.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    for cause, content in NOT_NOTEBOOKS.items():
        course.submit(cause, "lab1", notebook=clean).write_bytes(content)
    course.submit("renamed", "lab1", notebook=clean, name="goal_checks (1).ipynb").with_name("a.csv").touch()
    course.submit("two", "lab1", notebook=clean, name="first.ipynb")
    course.submit("two", "lab1", solved=True, name="second.ipynb")
    course.log = course.autograde("lab1").stderr
    course.notes = {name: " ".join(r.notes) for name, r in read_records(course.folder, "lab1").items()}
    return course


def test_the_clean_notebook_earns_something_everywhere_and_needs_no_note(course):
    assert all(course.scores("lab1")["clean"].values())
    assert course.notes["clean"] == ""


@pytest.mark.parametrize(
    ("student", "note"),
    [
        *((damage.__name__, note) for damage, note in NOTED.items()),
        *((encoding, "") for encoding in ENCODINGS),
        ("renamed", "Graded goal_checks (1).ipynb as goal_checks.ipynb"),
    ],
)
def test_it_earns_what_the_clean_one_does(course, student, note):
    scores = course.scores("lab1")
    assert scores[student] == scores["clean"]
    assert note in course.notes[student] and note in course.log


@pytest.mark.parametrize("cause", NOT_NOTEBOOKS)
def test_a_file_that_is_no_notebook_is_listed_with_its_cause(course, cause):
    assert f"{cause} was not graded: goal_checks.ipynb is not a notebook: it is {cause}" in course.log
    assert cause not in course.scores("lab1")


def test_a_stray_byte_in_one_cell_changes_no_other(tmp_path):
    cells = [{"cell_type": "markdown", "source": "5 POUND"}, {"cell_type": "code", "source": "x = 'café'"}]
    path = tmp_path / "work.ipynb"
    path.write_bytes(json.dumps({"cells": cells}, ensure_ascii=False).encode().replace(b"POUND", b"\xa3"))
    assert [cell.source for cell in read_cells(path)] == ["5 \ufffd", "x = 'café'"]


def test_a_choice_between_two_is_left_to_the_instructor(course):
    assert "two was not graded: both first.ipynb and second.ipynb" in course.log
    assert "two" not in course.scores("lab1")
