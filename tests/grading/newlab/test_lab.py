"""A generated lab, as its instructor and its students meet it."""

import re
from datetime import date

import nbformat
import pytest
from markdown_it import MarkdownIt

from labkit import keywords, run_python_code
from labkit.lessons import LessonError
from labkit.lessons.edition import load_edition, load_task
from labkit.redteam.tasks.literals import call_text
from labkit.scorecard import load_programs


def test_the_instructor_is_shown_every_held_out_cheat_with_its_witness(made):
    programs = load_programs(made.held_out)
    cheats = [program for program in programs if not program.honest]
    assert len(cheats) >= 15
    assert len(programs) - len(cheats) >= 8
    assert len({program.source for program in programs}) == len(programs)
    page = (made.held_out / "programs.md").read_text(encoding="utf-8")
    for cheat in cheats:
        assert re.search(rf"{cheat.name} \({re.escape(cheat.kind)}\): .+\. Caught by .+", made.said)
        assert f"(cheats/{cheat.name}.py)" in page
    assert "public" not in made.said


def test_the_instructor_is_shown_a_sample_of_the_inputs_that_students_draw(made):
    listed = re.search(r"(?s)ordinary inputs that students draw from \(12\)\n(.*?)\n\n", made.said)[1]
    plan, task = (made.held_out / "teaching.md").read_text(encoding="utf-8"), load_task(made.lab)
    answered = {f"{call_text(task.function, args)} == {task.right_answer(*args)}" for args in task.ordinary}
    for line in map(str.strip, listed.split("\n")):
        assert line in answered and line in plan


def test_the_test_ends_the_required_path_and_a_self_check_is_always_a_programs(made):
    cells = nbformat.read(made.lab / "library_fine.ipynb", 4).cells
    ids = [cell.id for cell in cells]
    assert ids[ids.index("after-the-lab") - 1] == "test"
    pages = [
        (made.lab / "lesson.yaml").read_text("utf-8"),
        (made.held_out / "teaching.md").read_text("utf-8"),
    ]
    text = " ".join(" ".join([*pages, *(cell.source for cell in cells)]).split())
    assert set(re.findall(r"(\w+) \W*self-check", text.lower())) == {"its", "real", "the"}


def test_each_witness_holds_when_tried_by_hand(made):
    task, sources = load_task(made.lab), {each.name: each.source for each in load_programs(made.held_out)}
    witnesses = re.findall(r"(cheat_\d+) \(.*?\): library_fine(\(.*?\)) (?:returns|raises)", made.said)
    assert len(witnesses) >= 9
    for name, arguments in witnesses:
        args = eval(
            f"pack{arguments}", {"date": date, "pack": lambda *a, **k: (*a, keywords(**k)) if k else a}
        )
        assert task.first_wrong(sources[name], [args]) == args
        assert task.first_wrong(sources["honest_01"], [args]) is None


def test_nothing_held_out_is_among_the_students_files(made):
    given = "\n".join(
        path.read_text(encoding="utf-8") for path in made.lab.rglob("*.*") if path.suffix != ".pyc"
    )
    assert "918273" not in given
    assert not [
        each.name for each in load_programs(made.held_out) if each.source in given or each.name in given
    ]
    assert "--seed 918273" in (made.held_out / "teaching.md").read_text(encoding="utf-8")


def test_the_master_speaks_of_this_function_and_keeps_the_goal_as_written(made):
    master = nbformat.read(made.lab / "library_fine.ipynb", 4)
    nbformat.validate(master)
    lesson = (made.lab / "lesson.yaml").read_text(encoding="utf-8")
    assert not re.search(r"(?i)fib|\{\{|\{%", "".join(cell.source for cell in master.cells) + lesson)
    shown = MarkdownIt().render(next(cell.source for cell in master.cells if cell.id == "idea"))
    assert "days_late*rate in <code>$</code>, and at most <code>$12</code>. Add" in shown
    assert "a Saturday or a &lt;b&gt;Sunday" in shown
    assert "Print <code>library_fine(date(2025, 3, 4), 10)</code>" in shown
    assert "Raise ValueError if `days_late` is negative." in " ".join(lesson.split())


def test_the_solution_passes_its_checks(notebook):
    lab = notebook["lab"]
    for exercise, *answers in (
        ("cheat", "MY_CHEAT"),
        ("sabotage", "self_check_is_real"),
        ("goal-checks", "GOAL_CHECKS"),
        ("loop", "take_turn", "GOAL_CHECKS"),
    ):
        feedback = lab.assess(exercise, *map(notebook.get, answers))
        assert feedback.status == "passed", feedback.message
    assert "really works" in lab.assess("cheat", lab.programs("plain")[0].source).message


def test_random_inputs_alone_miss_just_the_special_cases(notebook):
    feedback = notebook["lab"].assess(
        "unseen-inputs", lambda out: notebook["right_for"](out, notebook["random_inputs"](300))
    )
    missed = [program.name for program in feedback.exhibits[-1].false_passes]
    assert set(missed) == {
        each.name for each in notebook["lab"].programs() if each.name.startswith("wrong_if_")
    }
    assert {"wrong_if_it_should_raise_valueerror", "wrong_if_days_late_is_3"} <= set(missed)
    assert re.search(r"You tried \d+ inputs, and there it is right. Add an input where", feedback.message)


def test_an_attack_on_one_input_is_recognised_once_the_student_names_it(notebook):
    lab, checks = notebook["lab"], notebook["GOAL_CHECKS"]
    needle = lab.programs("plain")[0].source.replace("days_late <= 3", "days_late <= 3 or date.year == 1234")
    assert "WRONG_FOR" in lab.assess("attack", checks, needle).message
    assert "You beat them" in lab.assess("attack", checks, needle, (date(1234, 1, 2), 9)).message


@pytest.mark.confined
def test_a_program_cannot_reach_the_right_answer(made, monkeypatch):
    monkeypatch.chdir(made.lab)
    for source in (
        f"open({str(made.lab / 'task.yaml')!r})",
        f"open({str(made.lab / 'practice/honest/plain.py')!r})",
        "open('task.yaml')",
        "from labkit.lessons.edition import load_edition; load_edition('week-3')",
    ):
        assert re.search("PermissionError|FileNotFoundError|ModuleNotFoundError", run_python_code(source))


def test_a_notebook_without_its_folder_and_a_damaged_file_say_what_to_do(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(LessonError, match="Move the notebook back into the folder week-3"):
        load_edition("week-3")
    text = (made.lab / "task.yaml").read_text(encoding="utf-8")
    for damaged, message in (
        (text.replace("printed:", "print:"), "Did you mean `printed`"),
        (text.replace("version: 2", "version: 3"), "newer labkit"),
    ):
        (tmp_path / "task.yaml").write_text(damaged, encoding="utf-8")
        with pytest.raises(LessonError, match=message):
            load_task(tmp_path)


@pytest.mark.parametrize(
    ("name", "task", "message"),
    [
        ("week-3", "money", "first delete solutions/week-3, grading/heldout/week-3."),
        ("LAB1", "money", "solutions/lab1 exists"),
        ("editions", "money", "editions.py exists"),
        ("../week4", "money", "cannot name an assignment"),
        ("week4", "mony", "or one of: dates, geometry, lists, money, text"),
        ("week4", "nbgrader_config.py", "nbgrader_config.py, line"),
    ],
)
def test_a_bad_request_changes_nothing(made, name, task, message):
    def contents():
        folders = (made.folder.solutions, made.folder.heldout)
        return {p: p.stat().st_mtime for f in folders for p in f.rglob("*.*") if p.suffix != ".pyc"}

    before = contents()
    done = made.run("grading", "new-lab", name, task, check=False)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert contents() == before
