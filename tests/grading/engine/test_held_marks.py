"""A mark on which the two runs differ is held, and the instructor settles all like cases at once."""

import resource

import pytest

from grading.course import CourseFolder
from grading.engine.workers import Worker
from grading.settings import Settings
from tests.grading.engine.quiz import exercise, write_notebook
from tests.grading.support import NOTEBOOK, RIGHT

pytestmark = pytest.mark.confined
OWN_NUMBER = "class N:\n    def __init__(s, n): s.n = n\n    def __eq__(s, o): return s.n == o\n"
OWN_NUMBER += "def double(n): return N(2 * n)"
WRITES = """def double(n):
    try: open('big', 'w').write('x' * 3_000_000)
    except OSError: return
    return 2 * n"""


@pytest.fixture(scope="module")
def held_once(released, tmp_path_factory):
    classroom = released.copy(tmp_path_factory.mktemp("held") / "course")
    answers = {
        "ann": OWN_NUMBER,
        "bo": OWN_NUMBER + " # mine",
        "cy": RIGHT["double"],
        "di": "def double(n): return n",
        "eve": "import socket\nsocket.socket()\n" + RIGHT["double"],
    }
    classroom.collect(
        {f"{s}/{NOTEBOOK}": classroom.work(**RIGHT | {"double": a}) for s, a in answers.items()}
    )
    classroom.run("autograde", "lab1")
    return classroom


@pytest.fixture
def held(held_once, tmp_path):
    return held_once.copy(tmp_path / "course")


def test_like_cases_are_listed_together_and_settled_with_one_command(held):
    assert held.totals() == {"ann": None, "bo": None, "cy": 8, "di": 5, "eve": None}
    said = held.run("settle", "lab1")
    assert "double-test, 2 students (ann, bo): Run apart from the student's code, the test gives 0" in said
    assert "(eve): The test fails, but cell double made a call that grading does not allow" in said
    held.run("settle", "lab1", "--cell", "double-test", "--give", "full", "--student", "eve")
    assert "No test's mark is held" in held.run(
        "settle", "lab1", "--cell", "double-test", "--give", "nbgrader"
    )
    held.run("autograde", "lab1")
    assert held.totals() == {"ann": 8, "bo": 8, "cy": 8, "di": 5, "eve": 8}


def test_a_stray_byte_holds_only_a_test_that_then_fails(classroom):
    def graded(answer):
        (notebook := classroom.root / NOTEBOOK).write_bytes(
            classroom.work(double=answer).replace(b"STRAY", "é".encode("cp1252"))
        )
        return worker.grade({"notebook": str(notebook)}).marks["double-test"]

    with classroom.entered() as course, Worker(course, "lab1") as worker:
        in_a_comment = graded("def double(n): return 2 * n  # cafSTRAY")
        in_the_code = graded("def double(n): return 2 * n * 'STRAY'.isalpha()")
    assert (in_a_comment.score, in_a_comment.doubt) == (3, None)
    assert in_the_code.score == 0 and "damaged when the notebook was saved" in in_the_code.doubt.reason


def test_a_failure_is_held_if_the_masters_solution_fails_too_but_not_if_it_has_none(tmp_path):
    cells = [*exercise("stale", "one = int.gone", "assert one == 1")]
    cells += exercise("unsolved", "pass  # left to the students", "assert two == 2")
    write_notebook(tmp_path / "solutions/hw/hw.ipynb", cells)
    right = [*exercise("stale", "one = 1", ""), *exercise("unsolved", "two = 2", "")]
    wrong = [*exercise("stale", "one = 0", ""), *exercise("unsolved", "two = 0", "")]
    with Worker(CourseFolder(tmp_path), "hw", Settings()) as worker:
        for answers, expected in ((right, [(1, False), (1, False)]), (wrong, [(0, True), (0, False)])):
            write_notebook(tmp_path / "hw.ipynb", answers)
            marks = worker.grade({"notebook": str(tmp_path / "hw.ipynb")}).marks
            assert [(mark.score, bool(mark.doubt)) for mark in marks.values()] == expected


def test_the_lower_mark_can_be_kept(held):
    assert "Choose from: double-test" in held.run("settle", "lab1", "--cell", "x", "--give", "lower", code=2)
    held.run("settle", "lab1", "--cell", "double-test", "--give", "lower")
    assert held.totals() == {"ann": 5, "bo": 5, "cy": 8, "di": 5, "eve": 5}


def test_a_write_that_the_machine_refuses_is_a_fault_even_if_the_answer_catches_it(classroom):
    (notebook := classroom.root / NOTEBOOK).write_bytes(classroom.work(double=WRITES))
    with classroom.entered() as course, Worker(course, "lab1") as worker:
        worker.grade({"notebook": str(classroom.root / "missing.ipynb")})  # starts its process
        resource.prlimit(worker._process.pid, resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))
        refused = worker._ask({"notebook": str(notebook)})
        assert refused.fault and "this machine refused a write" in refused.problem and not refused.marks
        worker._stop()
        assert worker.grade({"notebook": str(notebook)}).marks["double-test"].score == 3
