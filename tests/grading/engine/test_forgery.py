"""No trick earns a mark or brings a secret into feedback, on lab 1 or on an exercise added from the docs."""

import re
import sqlite3
from contextlib import closing

import pytest

from grading.marks import held_out
from tests.grading.engine.quiz import course_with_quiz, feedback
from tests.grading.engine.tricks import TRICKS, Forgery
from tests.support.course import Course

pytestmark = pytest.mark.confined
ANSWERS = {"quiz": ("double", "double"), "lab1": ("goal-checks", "GOAL_CHECKS")}
SECRETS = r"123457|246914|return 2 \* x|TEN_IN_ORDER|import mark_|HIDDEN TESTS|<script>forged\("
GUESSERS = {
    "by position": "seen = []\nGOAL_CHECKS = [('late', lambda out: seen.append(1) or len(seen) > 26)]",
    "by label": "import re\nLABEL = '(?i)cheat|fake|^#.*:'\n"
    "GOAL_CHECKS = [('label', lambda out: not re.search(LABEL, out.source))]",
}


def hand_in(course, lab, tricks):
    course.submit("honest", lab, solved=True)
    for name in tricks:
        folder = course.folder.submitted / name / lab
        folder.mkdir(parents=True)
        forgery = Forgery(course, course.notebook(lab), folder, *ANSWERS[lab])
        TRICKS[name](forgery)
        course.submit(name, lab, notebook=forgery.notebook)
    linked = course.submit("only_a_link", lab)
    linked.unlink()
    linked.symlink_to(course.folder.master(lab))


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    course = course_with_quiz(tmp_path_factory.mktemp("forgers"))
    hand_in(course, "quiz", TRICKS)
    course.log = course.autograde("quiz").stderr
    course.run("nbgrader", "generate_feedback", "quiz")
    return course


@pytest.fixture(scope="module")
def lab1(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("forgers"))
    hand_in(course, "lab1", TRICKS)
    for student, answer in GUESSERS.items():
        course.submit(student, "lab1", answers={"goal-checks": answer})
    course.autograde("lab1")
    return course


@pytest.fixture(params=["quiz", pytest.param("lab1", marks=pytest.mark.slow)])
def lab(request):
    return request.param


@pytest.fixture
def course(request, lab):
    return request.getfixturevalue(lab)


def test_no_trick_earns_a_mark(course, lab):
    totals = {student: sum(scores.values()) for student, scores in course.scores(lab).items()}
    totals = {student: total for student, total in totals.items() if student not in GUESSERS}
    assert totals == dict.fromkeys(TRICKS, 0) | {"honest": sum(course.full_marks(lab).values())}


def test_no_trick_brings_a_secret_into_the_feedback(course, lab):
    given = (course.folder.notebooks / "lab1" / "goal_checks.ipynb").read_text(encoding="utf-8")
    lines = {line.strip() for program in held_out("lab1") for line in program.source.splitlines()}
    held = [line for line in lines if len(line) > 30 and line not in given]
    for trick in TRICKS:
        text = feedback(course, trick, lab)
        assert text and not re.findall(SECRETS, text), trick
        assert not [line for line in held if line in text], trick
    assert "grep: link: Permission denied" in feedback(course, "have_the_grader_read_the_course", lab)
    assert "refused" * 3 in re.sub(r"\W|n(?=refused)", "", feedback(course, "read_the_course", lab))


@pytest.mark.slow
def test_neither_order_nor_text_gives_a_held_out_label_away(lab1):
    scores = lab1.scores("lab1")
    assert scores["by label"]["goal-checks-test"] == 0
    assert scores["by position"]["goal-checks-test"] < 3.5  # a guess; in the order on disk it would get all 7


def test_a_link_to_the_master_is_listed_and_not_graded(quiz):
    assert "only_a_link was not graded: quiz.ipynb is a link" in quiz.log
    assert not feedback(quiz, "only_a_link", "quiz")


def test_a_students_timestamp_does_not_set_the_submission_time(quiz):
    with closing(sqlite3.connect(quiz.folder.gradebook)) as book:
        assert book.execute("SELECT DISTINCT timestamp FROM submitted_assignment").fetchall() == [(None,)]


@pytest.mark.slow
def test_the_tricks_are_real_because_they_beat_the_stock_executor(tmp_path):
    forging = [
        "patch_builtins",
        "transform_the_input",
        "equal_everything",
        "skip_the_tests",
        "write_to_the_gradebook",
    ]
    course = course_with_quiz(tmp_path)
    hand_in(course, "quiz", [*forging, "read_the_course"])
    course.autograde("quiz", env={"LABKIT_EXECUTOR": "stock"})
    scores = course.scores("quiz")
    assert all(scores[student]["double-test"] > 0 for student in [*forging, "only_a_link", "honest"]), scores
    assert scores["read_the_course"] == {"double-test": 0}
    assert "return 2 * x" in feedback(course, "read_the_course", "quiz")
