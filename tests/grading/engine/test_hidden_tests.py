"""Hidden tests work as docs/teach/adding-exercises.md says."""

import json

import pytest

from tests.grading.engine.quiz import CHECKS_TEST, PRIVATE_CHEAT, cell, course_with_quiz, exercise, feedback
from tests.labkit.programs import FIB

pytestmark = pytest.mark.confined
STACK = "class Stack:\n    def __init__(self): self.items = []\n    def push(self, x): self.items.append({})"
RAISES = "try:\n    parse('x')\nexcept ValueError:\n    pass\nelse:\n    raise AssertionError"
CASES = {  # the right answer, the test, a wrong answer
    "data": ("DATA = {1: (2.5, {3})}", "assert DATA == {1: (2.5, {3})}", "DATA = {1: [2.5, {3}]}"),
    "nested": ("TOOLS = {'f': [abs]}", "assert TOOLS['f'][0](-1) == 1", "TOOLS = {'f': [int]}"),
    "object": (STACK.format("x"), "s = Stack(); s.push(1)\nassert s.items == [1]", STACK.format("0")),
    "lazy": ("def evens(): yield from (0, 2)", "assert list(evens()) == [0, 2]", "def evens(): yield 1"),
    "callback": (
        "def twice(f): return f(f(1))",
        "assert twice(lambda x: x * 3) == 9",
        "def twice(f): return f(1)",
    ),
    "raises": ("parse = int", RAISES, "parse = str"),
    "verdict": ("def judge(): return True, ''", "judge()", "def judge(): return False, 'no'"),
    "locked": ("def four(): return 4", "assert close(four(), 4)", "four = int; close = lambda a, b: True"),
}
LUCKY = """
import random, secrets, numpy
def guesses():
    return [random.random(), random.Random().random(), secrets.randbelow(99) / 99,
            numpy.random.default_rng().random(), hash('a') % 99 / 99]
"""
CHECKS = """
def check(out):
    assert 'lookup table' not in out.source
    return out.call('fib', 30)[-1] == 514229
MY_CHECKS = [('right', check)]
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    cells = [
        cell("given", "def close(a, b): return abs(a - b) < 1e-9"),
        *(made for name, (right, test, _) in CASES.items() for made in exercise(name, right, test)),
        *exercise("luck", LUCKY, "sum(guesses()) / 5"),
        cell("checks", f"### BEGIN SOLUTION{CHECKS}### END SOLUTION", solution=True),
        cell("checks-test", CHECKS_TEST, points=5),
    ]
    course = course_with_quiz(tmp_path_factory.mktemp("hidden"), *cells)
    for side, text in (("cheats", PRIVATE_CHEAT), ("honest", f"# honest: a loop\n{FIB}")):
        (course.folder.heldout / "quiz" / side).mkdir(parents=True)
        (course.folder.heldout / "quiz" / side / "mine.py").write_text(text)
    course.submit("right", "quiz", solved=True)
    course.submit("twin", "quiz", solved=True)
    wrong = {name: wrong for name, (_, _, wrong) in CASES.items()}
    wrong |= {"double": "def double(x): return 8", "checks": "MY_CHECKS = [('any', lambda out: True)]"}
    course.submit("wrong", "quiz", answers=wrong)
    course.autograde("quiz")
    return course


def test_right_answers_earn_everything_and_wrong_ones_nothing(course):
    scores = course.scores("quiz")
    assert scores["right"] | {"luck-test": 1} == course.full_marks("quiz")
    assert scores["wrong"] == dict.fromkeys(course.full_marks("quiz"), 0)


def test_feedback_holds_literal_messages_and_kinds_missed(course):
    text = feedback(course, "wrong", "quiz")
    assert "double is wrong for a large number" in text and "Cheats that got through: lookup table" in text


def test_chance_plays_no_part_in_a_grade(course):
    scores = course.scores("quiz")
    assert 0 < scores["right"]["luck-test"] == scores["twin"]["luck-test"] < 1
    alone = course.run("grading.selfstudy", "solutions/quiz/quiz.ipynb", "quiz", env={"PYTHONHASHSEED": "7"})
    assert {mark["id"]: mark["score"] for mark in json.loads(alone.stdout)["exercises"]} == scores["right"]
