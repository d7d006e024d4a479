"""A generated lab through the rest of the course: release, handout, both executors, and another seed."""

import shutil

import pytest

from grading.assignments.sample_notebooks import solved_cells
from grading.newlab import files
from grading.newlab.generate import generate
from labkit.redteam.tasks.verifier_file import load_task
from labkit.scorecard import load_programs
from tests.grading.newlab import students
from tests.support.course import REPO
from tests.support.labs import run_all

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def course(made, tmp_path_factory):
    course = made.copy(tmp_path_factory.mktemp("new-lab"))
    shutil.copytree(REPO / "labkit", course.root / "labkit")
    course.run("grading", "release", "week-3")
    course.submit("solved", "week-3", solved=True)
    course.submit("untouched", "week-3")
    return course


def test_only_the_work_earns_full_marks(course, made):
    shortcuts = students.shortcuts(made.lab, load_task(made.task_file))
    del shortcuts["draft_checks"]  # It is the dearest, and benchmarks/new_lab.py has it.
    for student, answers in shortcuts.items():
        course.submit(student, "week-3", solved=True, answers=answers)
    course.autograde("week-3")
    scores = course.scores("week-3")
    assert (
        scores["solved"]
        == course.full_marks("week-3")
        == {"cheat-test": 1, "goal-checks-test": 7, "loop-test": 2}
    )
    assert sum(scores["untouched"].values()) == 0
    marks = {student: scores[student]["goal-checks-test"] for student in shortcuts}
    assert marks.pop("sources") == 0
    assert all(0 < mark <= 5.25 for mark in marks.values()), marks


def test_an_answer_that_passes_earns_full_marks_and_a_right_one_passes(course, made, notebook):
    strays, statuses = students.strays(made.lab), {}
    cells = solved_cells(made.lab / "library_fine.ipynb")
    for student, (_, answer) in strays.items():
        exec(f"{answer}\n{cells['goal-checks']}", notebook)
        statuses[student] = notebook["lab"].assess("goal-checks", notebook["GOAL_CHECKS"]).status
        course.submit(student, "week-3", solved=True, answers={"unseen-inputs": answer})
    course.autograde("week-3")
    scores = course.scores("week-3")
    for student, (right, _) in strays.items():
        assert statuses[student] == ("passed" if right else "wrong"), student
        assert scores[student]["goal-checks-test"] == 7 or not right, student
    assert scores["forbids-a-word"]["goal-checks-test"] < 7


def test_nbgraders_own_executor_gives_the_solution_full_marks_too(course):
    course.submit("stock", "week-3", solved=True)
    stock = {"LABKIT_EXECUTOR": "stock", "PYTHONPATH": str(course.root)}
    course.autograde("week-3", "--student", "stock", "--force", env=stock)
    assert course.scores("week-3")["stock"] == course.full_marks("week-3")


def test_the_lab_runs_from_a_handout_that_holds_no_answer(course, made, tmp_path):
    course.run("grading", "handout", handout := tmp_path / "handout", "week-3")
    given = "\n".join(path.read_text("utf-8", "replace") for path in handout.rglob("*") if path.is_file())
    secrets = ["918273", "special + random_inputs(40)", "mark_goal_checks("]
    assert not [each for each in secrets + [p.source for p in load_programs(made.held_out)] if each in given]
    assert "Does library_fine really work?" in (handout / "notebooks/start.ipynb").read_text(encoding="utf-8")

    run = run_all(handout / "notebooks/week-3/library_fine.ipynb", env={"PYTHONPATH": str(handout)})
    assert (run.errors, run.stderr) == ([], "")
    assert "not attempted yet" in run.html("goal-checks-check")
    assert [word in run.html("exit-code") for word in ("accepted", "rejected")] == [True, True]


def test_a_seed_gives_the_same_files_in_another_process_and_another_seed_other_programs(made):
    task = load_task(made.task_file)
    again, other = generate(task, 918273), generate(task, 8)
    origin = files.Origin("week-3", "python -m grading new-lab week-3 'my task.py' --seed 918273")
    for folder, texts in (
        (made.lab, files.lab_files(again, origin)),
        (made.held_out, files.held_out_files(again, origin)),
    ):
        assert texts == {name: (folder / name).read_text(encoding="utf-8") for name in texts}
    assert not {each.source for each in again.held_out} & {each.source for each in other.held_out}
    assert again.task.inputs != other.task.inputs
