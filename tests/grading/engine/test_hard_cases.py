"""Exercises that once got a wrong mark in silence, or had their assignment refused."""

import pytest
from nbformat import v4

from grading.engine.batch import autograde
from grading.gradebook.records import read_records
from grading.release import release
from tests.grading.engine.hard_cases import HELD, PLAIN, SCIENTIFIC, write_files
from tests.grading.engine.quiz import cell, exercise, write_notebook
from tests.support.course import Course

pytestmark = pytest.mark.confined


def graded(folder, cases, files=None, config=""):
    """{case: {answer: its mark, or HELD}}, and the release's warnings."""
    course, cells = Course(folder), []
    for name, case in cases.items():
        cells += [cell(f"{name}-given", case.given)] if case.given else []
        cells += [v4.new_code_cell(case.plain)] if case.plain else []
        cells += exercise(name, case.answer, case.test)
    write_notebook(course.folder.solutions / "hard" / "hard.ipynb", cells)
    if files:
        files(course.folder.solutions / "hard")
    with (course.root / "nbgrader_config.py").open("a") as file:
        file.write(config)
    warnings = release(course.folder, ["hard"])
    answers = {name: [case.answer, *case.others] for name, case in cases.items()}
    for number in range(max(map(len, answers.values()))):
        chosen = {name: each[number] for name, each in answers.items() if number < len(each)}
        course.submit(f"s{number}", "hard", solved=True, answers=chosen)
    assert not autograde(course.folder, "hard", jobs=1).problems
    scores, records = course.scores("hard"), read_records(course.folder, "hard")

    def mark(name, student):
        score = scores[student][f"{name}-test"]
        return HELD if score == 0 and f"{name}-test" in records[student].doubts else score

    marks = {name: {a: mark(name, f"s{n}") for n, a in enumerate(each)} for name, each in answers.items()}
    return marks, warnings, records


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return graded(tmp_path_factory.mktemp("plain"), PLAIN, write_files)


@pytest.fixture(scope="module")
def scientific(tmp_path_factory):
    consent = "from grading.engine.hook import protect\nprotect(c, allow_unprotected=True)\n"
    return graded(tmp_path_factory.mktemp("scientific"), SCIENTIFIC, config=consent)


@pytest.mark.parametrize("name", PLAIN)
def test_each_answer_gets_its_mark(plain, name):
    assert plain[0][name] == {PLAIN[name].answer: 1} | PLAIN[name].others


def test_none_of_them_needs_a_warning(plain):
    assert plain[1] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", SCIENTIFIC)
def test_each_answer_with_scientific_libraries_gets_its_mark(scientific, name):
    assert scientific[0][name] == {SCIENTIFIC[name].answer: 1} | SCIENTIFIC[name].others


@pytest.mark.slow
def test_consent_covers_only_the_test_that_needs_it(scientific):
    _, warnings, records = scientific
    assert warnings == [
        "hard: students can forge their marks in symbolic-answer-test, which run unprotected."
    ]
    assert records["s1"].forgeable == ["symbolic-answer-test"]
