"""A course made for stock nbgrader: the one in its user guide, and one that uses its settings."""

import shutil
from pathlib import Path

import nbformat
import nbgrader
import pytest
from nbformat import v4
from nbgrader.api import Gradebook

from tests.grading.engine.quiz import cell, exercise, write_notebook
from tests.support.commands import run_module

pytestmark = pytest.mark.confined
GUIDE = Path(nbgrader.__file__).parent / "docs" / "source" / "user_guide"
PROTECT = "from grading.engine.hook import protect\nc = get_config()\nprotect(c)\n"


def run(root, *command, code=0, **env):
    done = run_module(*command, cwd=root, env={"JUPYTER_CONFIG_DIR": str(root / "user"), **env})
    assert done.returncode == code, done.stdout + done.stderr
    return " ".join((done.stdout + done.stderr).split())


def auto_scores(root, assignment):
    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        return {
            (submission.student_id, notebook.name, grade.name): grade.auto_score
            for submission in book.assignment_submissions(assignment)
            for notebook in submission.notebooks
            for grade in notebook.grades
        }


def hand_in(root, student, assignment, answers):
    """The released files, with `answers` by grade id."""
    folder = Path(shutil.copytree(root / "release" / assignment, root / "submitted" / student / assignment))
    for path in folder.glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        for node in notebook.cells:
            node.source = answers.get(node.metadata.get("nbgrader", {}).get("grade_id"), node.source)
        nbformat.write(notebook, path)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("assignment", ["ps1", "ps1_autotest"])
def test_the_user_guides_course_gets_the_same_marks_from_both(tmp_path, assignment):
    shutil.copytree(GUIDE / "source", tmp_path / "source")
    shutil.copy(GUIDE / "autotests.yml", tmp_path)
    (tmp_path / "nbgrader_config.py").write_text(
        PROTECT + "c.IncludeHeaderFooter.header = 'source/header.ipynb'"
    )
    run(tmp_path, "nbgrader", "generate_assignment", assignment)
    if assignment == "ps1":
        shutil.copytree(GUIDE / "submitted", tmp_path / "submitted")
    else:
        master = nbformat.read(GUIDE / "source" / assignment / "problem1.ipynb", 4)
        marked = [(node.metadata.get("nbgrader", {}), node.source) for node in master.cells]
        solved = {marks["grade_id"]: source for marks, source in marked if marks.get("solution")}
        wrong = {"squares": "def squares(n): return [1, 4, 8][:n]"}
        hand_in(tmp_path, "hacker", assignment, solved)
        (hand_in(tmp_path, "bitdiddle", assignment, solved | wrong) / "problem2.ipynb").unlink()
    run(tmp_path, "nbgrader", "autograde", assignment)
    ours = auto_scores(tmp_path, assignment)
    assert (tmp_path / "autograded" / "hacker" / assignment / "jupyter.png").is_file()
    assert "WITHOUT any protection" in run(
        tmp_path, "nbgrader", "autograde", assignment, "--force", LABKIT_EXECUTOR="stock"
    )
    assert ours == auto_scores(tmp_path, assignment)
    assert ours["hacker", "problem1", "sum_of_squares_uses_squares"] == 0.5
    assert ours["bitdiddle", "problem1", "correct_squares"] == 0


SETTINGS = """
c = get_config()
c.CourseDirectory.ignore = ['.ipynb_checkpoints', '*.key']
c.Autograde.exclude_overwriting = {'hw': ['tools.py']}
c.Execute.timeout = 1
c.LimitOutput.max_lines = 5
c.Autograde.pre_convert_hook = lambda student, **_: print('before', student)
c.Autograde.post_convert_hook = lambda student, **_: print('after', student)
"""
ANSWERS = {
    "own": "from helper import N",
    "save": "open('n.txt', 'w').write('5')",
    "load": "M = int(open('n.txt').read())",
}


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    root = tmp_path_factory.mktemp("homework")
    source = root / "source" / "hw"
    pickled = exercise(
        "kept", "import pickle\nKEPT = pickle.dumps(len)", "import pickle\nassert pickle.loads(KEPT) is len"
    )
    pickled[1].metadata.tags = ["unprotected"]
    write_notebook(
        source / "a.ipynb",
        [
            cell(
                "tools-test",
                "import tools, os\nassert tools.twice(2) == 4 and not os.path.exists('a.key')",
                points=1,
            ),
            *exercise("own", "N = 3", "assert N == 3"),
            *exercise("save", ANSWERS["save"], "assert open('n.txt').read() == '5'"),
            *pickled,
        ],
    )
    write_notebook(
        source / "b.ipynb",
        [*exercise("load", ANSWERS["load"], "assert M == 5"), cell("own-test", "pass", points=2)],
    )
    (source / "tools.py").write_text("def twice(x): return 2 * x")
    (source / "a.key").write_text("the answers")
    (root / "nbgrader_config.py").write_text(SETTINGS)
    (root / "user").mkdir()
    (root / "user" / "nbgrader_config.py").write_text("c.CourseDirectory.student_id_exclude = 'staff'")
    said = run(root, "grading", "release")
    right = ANSWERS | {"kept": pickled[0].source}
    (hand_in(root, "ada", "hw", right) / "helper.py").write_text("N = 3")
    folder = hand_in(root, "bob", "hw", ANSWERS | {"own": "import time; time.sleep(3); N = 3"})
    (folder / "tools.py").write_text("def twice(x): return x")
    (folder / "b.ipynb").rename(folder / "b (1).ipynb")
    hand_in(root, "staff", "hw", right)
    return root, said + run(root, "grading", "autograde", "hw", "--jobs", "1"), auto_scores(root, "hw")


def test_files_modules_and_several_notebooks_work_as_in_nbgrader(homework):
    _, _, scores = homework
    names = [("a", "tools"), ("a", "own"), ("a", "save"), ("a", "kept"), ("b", "load"), ("b", "own")]
    assert [scores["ada", notebook, f"{name}-test"] for notebook, name in names] == [1, 1, 1, 1, 1, 2]
    assert [scores["bob", notebook, f"{name}-test"] for notebook, name in names] == [0, 0, 1, 0, 1, 2]


def test_settings_are_used_or_named(homework):
    root, said, scores = homework
    assert {student for student, _, _ in scores} == {"ada", "bob"}
    assert "before ada" in said and "after bob" in said
    assert "LimitOutput.max_lines is set, but this grader does not use it" in said
    assert "students can forge their marks in a/kept-test" in said
    assert '"a/kept-test"' in next(root.rglob("ada.json")).read_text().partition("forgeable")[2]


@pytest.mark.slow
def test_flags_work_or_are_refused(homework, tmp_path):
    root = Path(shutil.copytree(homework[0], tmp_path / "course"))
    (root / "nbgrader_config.py").write_text(SETTINGS + PROTECT)
    shutil.rmtree(root / "autograded")
    assert "Nothing was run or graded" in run(root, "nbgrader", "autograde", "hw", "--no-execute", code=1)
    assert not list(root.glob("autograded/*"))
    run(root, "nbgrader", "autograde", "hw", "--notebook", "a", "--student", "ada")
    assert [path.name for path in root.glob("autograded/*/hw/*.ipynb")] == ["a.ipynb"]
    assert auto_scores(root, "hw") == homework[2]


def test_each_test_that_cannot_be_protected_is_named_at_release(tmp_path):
    tests = {
        "unpickles": "import pickle\npickle.loads(open('kept', 'rb').read())",
        "runs": "import runpy\nrunpy.run_path('mine.py')",
        "connects": "import sqlite3\nassert query(sqlite3.connect(':memory:'))",
        "extends": "class Square(Shape): pass",
        "spawns": "import subprocess\nsubprocess.run(['python', 'mine.py'])",
        "wrong": "assert Shape() == 2",
        "easy": "assert Shape()",
    }
    solution = "import pickle\nopen('kept', 'wb').write(pickle.dumps(len)), open('mine.py', 'w').close()\n"
    cells = [v4.new_code_cell(solution + "def query(db): return db.execute('select 1')\nclass Shape: pass")]
    write_notebook(
        tmp_path / "source/hw/hw.ipynb", cells + [cell(name, test, points=1) for name, test in tests.items()]
    )
    (tmp_path / "nbgrader_config.py").write_text(PROTECT)
    said = run(tmp_path, "nbgrader", "generate_assignment", "hw")
    reasons = {part.partition(":")[0]: part for part in said.split("hw: the test ")[1:]}
    for name, why in {
        "unpickles": "unpickles",
        "runs": "as code",
        "connects": "Connection",
        "extends": "Square",
        "spawns": "starts a process",
    }.items():
        assert why in reasons[name] and "allow_unprotected=True" in reasons[name]
    assert "AssertionError in line 1. The solution fails it" in reasons["wrong"]
    assert "the blank handout passes unpickles, runs, connects, extends, spawns, easy," in said
    assert (tmp_path / "release/hw/hw.ipynb").exists()


def test_a_wrong_master_of_our_own_is_not_released(classroom):
    with classroom.editing() as master:
        master.cells[1].source = master.cells[1].source.replace("== 8", "== 9")
    assert "double-test: AssertionError" in classroom.run("release", "lab1", code=2)
