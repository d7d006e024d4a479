"""The pages that students get back."""

import sys
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.grading.support import REPO, RIGHT, halve

pytestmark = pytest.mark.confined

COMMENT = "Two things:\n1. <script>alert(1)</script>\n\n2. *not* $x$ & [a](b)"


@pytest.fixture(scope="module")
def given(released, tmp_path_factory):
    classroom = released.copy(tmp_path_factory.mktemp("feedback") / "course")
    with classroom.editing() as master:
        master.cells.insert(
            0, new_markdown_cell("# Quiz\n## Exercise 1: `double` it (2 min)\n```\n## no\n```")
        )
        master.cells[1].source += "\n# Twice."
    classroom.run("release", "lab1")
    fails = "import labkit, json\ntry: json.loads('{')\nexcept ValueError: labkit.behaves_like()"
    half = classroom.work(double=f"{RIGHT['double']}\n{fails}", triple="def triple(n): return 0")
    classroom.collect(
        {"20270042_11_901_a.ipynb": half, "anon_12_902_a.ipynb": half, "o’neil2_LATE_13_903_a.ipynb": half}
    )
    classroom.run("autograde", "lab1")
    classroom.mark("20270042-11", "triple-test", 4)
    classroom.comment("20270042-11", "triple", COMMENT)
    classroom.run("feedback", "lab1")
    return classroom


def test_exercises_are_named_and_an_override_says_what_it_replaces(given):
    page = given.page("20270042-11")
    assert page.find(id="total").text == "7 / 8"
    names = ["Exercise 1: double it (double-test)", "Exercise 1: double it (triple-test)"]
    assert [link.text for link in page.select("#summary th a")] == names
    marked = " ".join(page.find(id="cell-triple-test").text.split())
    assert "4 / 5 Marked by hand, in place of the 2.5 from the automatic tests." in marked
    assert "Out[" not in page.text and "Test cell" not in page.text


def test_a_comment_keeps_its_lines_and_stays_text(given):
    page = given.page("20270042-11")
    assert page.find(id="comment-triple").text == COMMENT
    assert not page("script")


def test_no_path_of_the_instructors_shows_in_a_traceback(given):
    page = given.page("20270042-11")
    assert "json/decoder.py" in page.select_one("pre.error").text
    graded = (given.root / "grading/autograded/20270042-11/lab1/goal_checks.ipynb").read_text("utf-8")
    for folder in (given.root, REPO, sys.prefix, sys.base_prefix, "~/"):
        assert str(folder) not in page.text + graded


def test_canvas_finds_each_student_by_the_first_two_numbers_in_the_name(given):
    with zipfile.ZipFile(given.result("feedback-canvas.zip")) as pack:
        assert pack.namelist() == [
            "oneil_13_903_feedback.html",
            "student_11_901_feedback.html",  # Canvas would take 20270042 for the user
            "student_12_902_feedback.html",  # and "anon" for the start of an anonymous name
        ]
        assert [b"7 / 8" in pack.read(name) for name in pack.namelist()] == [False, True, False]


def test_an_anonymous_download_is_packed_by_its_code_and_a_held_grade_is_not(classroom):
    classroom.collect({"anon_x7Kp2_901_a.ipynb": classroom.work(**RIGHT), "anon_y8Lq3_902_a.pdf": b"%PDF"})
    classroom.run("autograde", "lab1")
    assert "not packed (1)\n  anon_y8Lq3" in classroom.run("feedback", "lab1")
    with zipfile.ZipFile(classroom.result("feedback-canvas.zip")) as pack:
        assert pack.namelist() == ["anon_x7Kp2_901_feedback.html"]


def test_an_answer_with_a_missing_bracket_is_not_called_unattempted(classroom):
    with classroom.editing() as master:
        master.cells[1].source = master.cells[1].source.replace(
            "assert double(4) == 8",
            "from grading.marks import mark_checks\nmark_checks([], [], 3) if double(4) is None else 3",
        )
        master.cells.insert(0, new_code_cell("def double(n): return None"))
    classroom.collect(
        {"ann.ipynb": classroom.work(double="def double(n): return (2 * n"), "bo.ipynb": classroom.work()}
    )
    classroom.run("autograde", "lab1")
    classroom.run("feedback", "lab1")
    said = {student: classroom.page(student).find(id="cell-double-test").text for student in ("ann", "bo")}
    assert "stopped with an error before it was tested: SyntaxError" in said["ann"]
    assert ["Not attempted" in text for text in said.values()] == [False, True]


@pytest.mark.parametrize("choice", ["scale", "count"])
def test_an_exercise_that_the_handout_lacked_is_not_called_failed(classroom, choice):
    classroom.collect({"ann.ipynb": classroom.work(**RIGHT)})
    with classroom.editing() as master:
        master.cells += halve()
    classroom.run("autograde", "lab1")
    classroom.run("versions", "lab1", "--older", choice)
    classroom.run("feedback", "lab1")
    page = classroom.page("ann")
    assert "did not have this exercise" in page.find(id="cell-halve-test").text
    assert "No response" not in page.text and "failed" not in page.text


def test_a_course_with_its_own_feedback_steps_keeps_nbgraders_page_with_the_same_grade(given, tmp_path):
    classroom = given.copy(tmp_path / "course")
    classroom.configure(
        'c.GenerateFeedback.preprocessors = ["nbgrader.preprocessors.GetGrades",',
        '"nbconvert.preprocessors.CSSHTMLHeaderPreprocessor"]',
    )
    classroom.mark("20270042-11", "triple-test", 40)
    classroom.nbgrader("generate_feedback", "lab1", "--student", "20270042-11")
    assert "(Score: 8.0 / 8.0)" in classroom.page("20270042-11").h4.text
