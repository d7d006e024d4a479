import dataclasses
import json
import subprocess
import sys

import pytest

from labkit.lessons import (
    Exercise,
    Item,
    Lab,
    Option,
    Prediction,
    Question,
    Reveal,
    Step,
    load_lab,
    not_attempted,
    passed,
    wrong,
)
from labkit.lessons.content.catalogue import LABS
from labkit.lessons.content.lesson import SHIPPED
from labkit.lessons.kit import selfstudy
from labkit.lessons.views.quiz import Quiz


def doubles(function):
    if function is None:
        return not_attempted()
    return passed("Good.") if function(2) == 4 else wrong("`double(2)` should be 4.")


LAB = Lab(
    name="lab1",
    level="Basic Python",
    contents=("Doubling",),
    steps=tuple(Step(f"Step {n}", "Text.") for n in range(6)),
    exercises=(Exercise("double", "Double it", doubles, ("Think.", "Multiply."), cell="answer"),),
    predictions=(Prediction("p", "Which?", ("yes", "no"), (Item("a"), Item("b"), Item("c"))),),
    reveals=(Reveal("why", "Why?", "Because.", "hard"), Reveal("how", "How?", "Thus.", "short")),
    questions=tuple(
        Question(f"Q{n}", (Option("A", f"Yes {n}.", right=True), Option("B", f"No {n}."))) for n in range(5)
    ),
)

pytestmark = pytest.mark.usefixtures("shown")


@pytest.mark.parametrize(
    ("answer", "words", "hints"),
    [
        (None, "○ Double it: not attempted yet", True),
        (lambda x: x, "✗ Double it: not right yet", True),
        (lambda x: 1 / 0, "ZeroDivisionError", True),
        (lambda x: sys.exit(), "SystemExit", True),
        (lambda x: 2 * x, "✓ Double it: passed", False),
    ],
)
def test_a_check_tells_its_outcomes_apart(shown, answer, words, hints):
    LAB.check("double", answer)
    text = shown()
    assert words in text
    assert ("Hint 2 of 2" in text) is hints


def test_hints_are_numbered(shown):
    LAB.hint("double", 2)
    assert shown() == "Hint 2 of 2 Multiply."
    LAB.hint("double", 0)
    assert "hints 1 to 2" in shown()


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"no exercise named 'triple'\. It has: 'double'"):
        LAB.hint("triple")


def test_reveals_come_by_group_or_by_id(shown):
    LAB.reveal("hard")
    LAB.reveal("how")
    assert shown() == "Why? Because. How? Thus."


def test_every_widget_has_a_static_form(shown):
    LAB.in_60_seconds()
    LAB.predict("p")
    LAB.test()
    text = shown()
    assert all(words in text for words in ("6 of 6", "Choose from: yes · no", "Yes 4.", "No 4."))


def test_a_guess_is_shown_beside_the_result(shown):
    LAB.progress.set("prediction/p", {"a": "yes", "b": "yes"})
    LAB.compare("p", ["yes", "no", "no"])
    assert "a yes yes ✓ as you said b yes no ! surprise c – no ○ no guess" in shown()


@pytest.mark.parametrize(("picks", "words"), [("AABBB", "✗ not passed yet, 2"), ("BABAA", "✓ passed, 3")])
def test_the_test_is_passed_at_three_first_picks(shown, picks, words):
    for index, pick in enumerate(picks):
        quiz = Quiz(LAB.questions, LAB.progress)  # a new one each time, as after a restart
        quiz.pick(index, pick)
        quiz.pick(index, "A")
    quiz.clear()
    LAB.onward()
    assert words in shown()


def test_a_lab_of_the_wrong_shape_is_refused():
    with pytest.raises(ValueError, match="6 steps"):
        dataclasses.replace(LAB, steps=LAB.steps[:2])
    with pytest.raises(ValueError, match="exactly one option"):
        Question("Q", (Option("A", ""),))


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b"\xff\xfe\x00", b'{"version": 1, "values": 3}'])
def test_damaged_progress_is_set_aside(damage):
    LAB.progress.set("old", 1)
    LAB.progress.path.write_bytes(damage)
    assert LAB.progress.get("old", 0) == 0
    LAB.progress.set("new", 2)
    assert json.loads(LAB.progress.path.read_bytes()) == {"version": 1, "values": {"new": 2}}
    assert LAB.progress.path.with_suffix(".damaged").read_bytes() == damage


def test_progress_from_a_newer_labkit_is_left_alone(shown):
    LAB.progress.set("old", 1)
    LAB.progress.path.write_bytes(b'{"version": 2}')
    LAB.check("double", lambda x: 2 * x)
    assert "Upgrade labkit" in shown()
    assert LAB.progress.path.read_bytes() == b'{"version": 2}'


def test_a_lab_goes_on_where_progress_cannot_be_written(shown):
    LAB.progress.path.parent.write_bytes(b"a file where the folder should be")
    LAB.check("double", lambda x: 2 * x)
    assert "Progress is not being saved" in shown()
    LAB.onward()
    assert "✓ passed" in shown()


def test_binder_gets_a_warning(shown, monkeypatch):
    monkeypatch.delenv("BINDER_REPO_URL", raising=False)
    LAB.header()
    assert "Binder" not in shown()
    monkeypatch.setenv("BINDER_REPO_URL", "https://example.com/course")
    monkeypatch.setattr("labkit.lessons.kit.lab._warned_of_binder", False)
    for warned in (True, False):
        LAB.check("double", None)
        assert ("Binder keeps nothing" in shown()) is warned
    LAB.header()
    assert "Binder keeps nothing" in shown()


def test_a_handout_says_kindly_that_it_has_no_solutions_or_grader(shown):
    LAB.solution("double")
    assert "They stay with your instructor" in shown()
    LAB.grade()
    assert "Your instructor grades your notebook" in shown()
    LAB.onward()
    assert "lab.grade()" not in shown()


def test_importing_the_lessons_loads_no_widgets_or_plots():
    imports = "; ".join(f"import labkit.lessons.{lab.name}" for lab in LABS)
    script = f"import sys; {imports}; print(sorted({{'ipywidgets', 'matplotlib'}} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_work_folder_outside_the_course_finds_its_solutions_and_says_when_they_move(shown, tmp_path):
    command = [sys.executable, "-m", "labkit", "start", tmp_path, "--no-launch"]
    subprocess.run(command, check=True, capture_output=True)
    load_lab(SHIPPED / "lab1").solution("cheat")
    assert "One solution" in shown()
    assert selfstudy.course_root(LAB.listing) == SHIPPED.parents[1]
    (tmp_path / ".labkit/course.json").write_text(
        json.dumps({"version": 1, "course": str(tmp_path / "gone")})
    )
    LAB.grade()
    assert "no longer where it was" in shown()
