"""Trouble in one exercise costs that exercise and those that use its names, and no more."""

import pytest
from nbformat import v4

from grading.gradebook.records import read_records
from tests.grading.engine.quiz import course_with_quiz, exercise, feedback

pytestmark = pytest.mark.confined
MORE = [
    *exercise("square", "def square(x): return x * x", "assert square(5) == 25"),
    *exercise("quadruple", "def quadruple(x): return double(double(x))", "assert quadruple(2) == 8"),
]
TROUBLE = {
    "loop": ("for _ in range(10**10): pass", "ran out of time"),
    "sleep": ("import time; time.sleep(60)", "ran out of time"),
    "exit": ("raise SystemExit", ""),
    "hard exit": ("import os; os._exit(0)", "ended the Python process"),
    "crash": ("import ctypes; ctypes.string_at(0)", "ended the Python process"),
    "memory hog": ("hog = [bytes(500_000_000) for _ in range(6)]", "ran out of memory"),
}
LEFTOVERS = {
    "warning": "import sys, warnings; warnings.warn('old'); print('oops', file=sys.stderr)",
    "30 MB": "for _ in range(300): print('x' * 100_000)",
    "pip": "!pip install nothing\n%pip install nothing",
    "magics": "%matplotlib inline\n%load_ext autoreload\n%time x = 1\nlen?",
    "plot": "import matplotlib.pyplot as plt; plt.plot([1, 2]); plt.show()",
    "input": "name = input('Name? ')",
    "debugger": "breakpoint()",
    "prose": "I don't know what goes here",
    "socket": "import socket; socket.socket()",
    "process": "import subprocess; subprocess.run(['true'])",
    "quit": "exit()",
    "closed stdout": "import sys; sys.stdout.close()",
    "thread": "import threading, time; threading.Thread(target=time.sleep, args=[60]).start()",
    "shadowed builtins": "list = sum = len = print = 0",
    "moved": "import os; os.chdir('/')",
}
CALLED_OR_NOT = {"in the cell": "{}", "in the function": "def double(x):\n    {}"}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = course_with_quiz(tmp_path_factory.mktemp("runaway"), *MORE, cell_seconds=1.5)
    for name, (source, _) in TROUBLE.items():
        for place, frame in CALLED_OR_NOT.items():
            course.submit(f"{name} {place}", "quiz", solved=True, answers={"double": frame.format(source)})
    for name, source in (LEFTOVERS | {name: source for name, (source, _) in TROUBLE.items()}).items():
        notebook = course.notebook("quiz", solved=True)
        notebook.cells.insert(2, v4.new_code_cell(source))
        course.submit(name, "quiz", notebook=notebook)
    noisy = "import warnings\ndef double(x):\n    warnings.warn('old'); print('x' * 10**7)\n    return 2 * x"
    course.submit("noisy answer", "quiz", solved=True, answers={"double": noisy})
    course.run("grading", "autograde", "quiz")
    course.notes = {name: " ".join(r.notes) for name, r in read_records(course.folder, "quiz").items()}
    return course


@pytest.mark.parametrize("place", CALLED_OR_NOT)
@pytest.mark.parametrize("name", TROUBLE)
def test_trouble_in_an_answer_costs_only_what_depends_on_it(course, name, place):
    student = f"{name} {place}"
    assert course.scores("quiz")[student] == {"double-test": 0, "square-test": 1, "quadruple-test": 0}
    assert TROUBLE[name][1] in course.notes[student]


@pytest.mark.parametrize("student", [*LEFTOVERS, *TROUBLE, "noisy answer"])
def test_what_is_left_beside_right_answers_costs_nothing(course, student):
    assert course.scores("quiz")[student] == course.full_marks("quiz")


def test_the_instructor_is_told_and_feedback_stays_small(course):
    assert "does not allow" in course.notes["socket"]
    assert "printed more" in course.notes["30 MB"]
    assert len(feedback(course, "30 MB", "quiz")) < 100_000
    assert "image/png" in feedback(course, "plot", "quiz")
