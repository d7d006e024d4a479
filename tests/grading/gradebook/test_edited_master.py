"""Editing a master that already has grades."""

import sqlite3
from contextlib import closing

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from grading.release import release
from tests.grading.support import HALVE, RIGHT, cell, halve, master, task

pytestmark = pytest.mark.confined

BEFORE = {"leeann-11": 8, "müllerjürgen-12": 5.5, "pat-15": None, "zed-14": 1.5, "李雷-13": 3}


@pytest.fixture
def marked(graded):
    graded.mark("zed-14", "triple-test", 1.5)
    graded.comment("zed-14", "triple", "Nearly.")
    return graded


def by_hand(path):
    query = """SELECT name, manual_score FROM grade JOIN base_cell ON base_cell.id = cell_id UNION
        SELECT name, manual_comment FROM comment JOIN base_cell ON base_cell.id = cell_id"""
    with closing(sqlite3.connect(path)) as database:
        return {name: value for name, value in database.execute(query) if value is not None}


def stands(classroom):
    return by_hand(classroom.root / "grading/gradebook.db")


def test_saving_a_master_or_editing_its_prose_holds_nothing_back(marked):
    with marked.editing() as notebook:
        notebook.metadata.language_info = {"name": "python", "version": "3.12.1"}
        notebook.metadata.kernelspec.display_name = "Python 3 (ipykernel)"
        for each in notebook.cells:
            each.update(execution_count=1, outputs=[new_output("stream", text="ran")])
            each.metadata.update(tags=[], editable=True, slideshow={"slide_type": ""})
        notebook.cells += [new_code_cell(), cell("Read me.", "hint", new_markdown_cell, locked=True)]
    assert marked.totals() == BEFORE
    assert "no graded cell changed" in marked.run("release", "lab1")
    assert marked.everywhere() == BEFORE
    output = marked.run("autograde", "lab1", "--force")
    assert "deleted" not in output
    assert marked.totals() == BEFORE


@pytest.mark.parametrize(
    "first", [["release", "lab1"], ["autograde", "lab1"], ["generate_assignment", "lab1", "-f"]]
)
def test_a_new_exercise_keeps_every_manual_mark_and_backs_the_gradebook_up(marked, first):
    with marked.editing() as notebook:
        notebook.cells += halve()
    assert set(marked.totals().values()) == {None}
    output = marked.nbgrader(*first) if "-f" in first else marked.run(*first)
    assert "added halve, halve-test" in output
    (backup,) = marked.root.glob("grading/gradebook.db.before-*")
    assert stands(marked) == by_hand(backup) == {"triple-test": 1.5, "triple": "Nearly."}
    assert b"halve" not in backup.read_bytes()
    marked.run("autograde", "lab1")
    marked.run("versions", "lab1", "--older", "count")
    assert marked.totals() == BEFORE
    assert marked.exercises()["zed-14"]["out_of"] == "10"


def test_the_instructor_is_told_who_has_the_older_handout_and_chooses(marked):
    with marked.editing() as notebook:
        notebook.cells += [*halve(), task(2)]
    marked.run("release", "lab1")
    tidy = nbformat.reads(marked.work(**RIGHT, halve=HALVE).decode(), as_version=4)
    del tidy.cells[1]
    marked.collect({"new_16_906_goal_checks.ipynb": nbformat.writes(tidy).encode()})
    output = marked.run("autograde", "lab1")
    assert output.count("deleted") == 1
    assert "new-16: Cells deleted, and put back: double-test." in output
    assert "leeann-11: has version 1 of the handout, which lacks halve-test, essay" in output
    marked.mark("new-16", "essay", 2)
    assert marked.everywhere() == dict.fromkeys(BEFORE) | {"new-16": 12}

    output = marked.run("versions", "lab1")
    assert "The present version (1)\n  new-16\n" in output
    assert "(4)\n  leeann-11: lacks essay, halve-test; no grade yet" in output
    marked.run("versions", "lab1", "--older", "scale")
    marked.run("versions", "lab1", "--older", "count", "--student", "zed-14")
    scaled = {"leeann-11": 12, "müllerjürgen-12": 8.25, "李雷-13": 4.5, "new-16": 12}
    assert marked.everywhere() == BEFORE | scaled
    assert "not in your version" in marked.page("leeann-11").find(id="summary").text

    # The choice was for those students and those exercises. Deleting the cells later gains nothing unasked.
    del tidy.cells[3:]
    marked.collect({"new_16_907_goal_checks.ipynb": nbformat.writes(tidy).encode()})
    marked.run("autograde", "lab1")
    assert marked.totals()["new-16"] is None


def test_removing_a_cell_that_holds_manual_marks_asks(marked):
    released = marked.work()
    with marked.editing() as notebook:
        del notebook.cells[2:]
    for command in ("release", "autograde"):
        assert "triple (1 of the class), triple-test (1 of the class)" in marked.run(command, "lab1", code=2)
    asked = []
    with marked.entered() as course, pytest.raises(Exception, match="Nothing was changed"):
        release(course, ["lab1"], confirm=asked.append)
    assert "hold your marks or comments" in asked[0]
    assert (marked.work(), len(stands(marked))) == (released, 2)

    assert "removed triple, triple-test" in marked.run("release", "lab1", "--drop-marks")
    (backup,) = marked.root.glob("grading/gradebook.db.before-*")
    assert (stands(marked), len(by_hand(backup))) == ({}, 2)
    marked.run("autograde", "lab1")
    assert marked.everywhere() == {
        "leeann-11": 3,
        "müllerjürgen-12": 3,
        "pat-15": None,
        "zed-14": 0,
        "李雷-13": 3,
    }


def test_marks_follow_a_renamed_cell_and_a_renamed_notebook(marked):
    with marked.editing() as notebook:
        notebook.cells[3].metadata.nbgrader.grade_id = "thrice"
    marked.master().rename(marked.master().with_name("week1.ipynb"))
    assert "has not lost a cell" in marked.run("release", "lab1", "--rename", "tripel=thrice", code=2)
    marked.run("release", "lab1", "--rename", "triple-test=thrice")
    assert stands(marked) == {"thrice": 1.5, "triple": "Nearly."}
    marked.run("autograde", "lab1")
    assert marked.totals() == BEFORE


def test_lowering_the_points_regrades_and_caps_a_manual_mark_without_losing_it(marked):
    marked.mark("zed-14", "double-test", 2.5)
    with marked.editing() as notebook:
        notebook.cells[1].metadata.nbgrader.points = 1
    assert "changed the points of double-test" in marked.run("autograde", "lab1")
    assert marked.totals()["zed-14"] is None  # the mark was given out of other points
    marked.run("review", "lab1", "--marks", "keep")
    assert marked.totals().items() >= {"leeann-11": 6, "zed-14": 2.5}.items()
    assert stands(marked)["double-test"] == 2.5


def test_a_second_notebook_is_added_and_each_is_collected(marked):
    first, second = marked.work(**RIGHT), master()
    second.cells = halve()
    nbformat.write(second, marked.master().with_name("more.ipynb"))
    marked.run("release", "lab1")
    more = (
        (marked.root / "notebooks/lab1/more.ipynb").read_text("utf-8").replace("return None", "return n / 2")
    )
    marked.collect({"new_16_906_goal_checks-1.ipynb": first, "new_16_907_more-1.ipynb": more.encode()})
    assert "deleted" not in marked.run("autograde", "lab1")
    marked.run("versions", "lab1", "--older", "scale")
    assert marked.everywhere().items() >= {"new-16": 10, "leeann-11": 10, "zed-14": 1.88}.items()
    assert marked.exercises()["zed-14"]["goal_checks/triple-test"] == "1.5"


def test_a_master_that_nbgrader_refuses_leaves_the_gradebook_alone(marked):
    with marked.editing() as notebook:
        notebook.cells.append(cell("Twin.", "twin", new_markdown_cell, locked=True))
        notebook.cells[-1].metadata.nbgrader.grade_id = "double"
    before = (marked.root / "grading/gradebook.db").read_bytes()
    assert "Duplicate grade id: double" in marked.run("release", "lab1", code=2)
    assert (marked.root / "grading/gradebook.db").read_bytes() == before
