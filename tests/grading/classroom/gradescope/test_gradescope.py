"""The autograder zip, run in Gradescope's folder layout. This environment stands in for setup.sh's."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

import pytest

from labkit.files.validating import Validator
from tests.grading.support import RIGHT, task

pytestmark = pytest.mark.confined

Visibility = Literal["hidden", "after_due_date", "after_published", "visible"]
Format = Literal["text", "html", "simple_format", "md", "ansi"]


@dataclass
class Case:
    """This and Results hold the fields of Gradescope's "Autograder Specifications" that we use."""

    score: float
    max_score: float
    name: str
    output: str
    name_format: Format
    output_format: Format


@dataclass
class Results:
    score: float
    output: str = ""
    output_format: Format = "text"
    visibility: Visibility = "visible"
    stdout_visibility: Visibility = "hidden"
    tests: list[Case] = field(default_factory=list)


@pytest.fixture(scope="module")
def built(graded_once, tmp_path_factory):
    home = tmp_path_factory.mktemp("autograder")
    classroom = graded_once.copy(tmp_path_factory.mktemp("gradescope") / "course")
    with classroom.editing() as master:
        master.cells.append(task())
    said = classroom.run("gradescope", "lab1", "--require", "pandas")
    with zipfile.ZipFile(classroom.result("gradescope.zip")) as archive:
        archive.extractall(home / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    shutil.copy(home / "source/run_autograder", home)
    (home / "venv").symlink_to(sys.prefix)
    return classroom, home, said


def run(home, files, **environment):
    for folder in ("submission", "results"):
        shutil.rmtree(home / folder, ignore_errors=True)
        (home / folder).mkdir()
    for name, content in files.items():
        (home / "submission" / name).write_bytes(content)
    subprocess.run(
        ["bash", home / "run_autograder"], cwd=home, env=os.environ | environment, check=True, timeout=300
    )
    return Validator().read(json.loads((home / "results/results.json").read_bytes()), Results)


def test_the_zip_holds_one_assignment_and_nothing_of_the_class(built):
    _, home, said = built
    assert "points to 8" in said and "by hand (1)\n  essay" in said and "not been tried on the live" in said
    assert [path.name for path in home.glob("source/course/solutions/*")] == ["lab1"]
    assert not [
        path for path in (home / "source").rglob("*") if "leeann" in str(path) or path.suffix == ".db"
    ]
    pins = dict(line.split("==") for line in (home / "source/requirements.txt").read_text("utf-8").split())
    assert pins["nbgrader"] == "0.9.6" and {"pandas", "sqlalchemy", "traitlets"} <= pins.keys()
    assert "mypy" not in pins and "verifier-labkit" not in pins
    subprocess.run(["bash", "-n", home / "source/setup.sh"], check=True)


def test_a_submission_gets_its_marks_and_cannot_read_the_master(built):
    classroom, home, _ = built
    peek = f"open({str(home / 'source/course/solutions/lab1/goal_checks.ipynb')!r})\n{RIGHT['triple']}"
    work = classroom.work(double=RIGHT["double"], triple=f"def triple(n): return 0\n{peek}")
    results = run(home, {"goal_checks (1).ipynb": work})
    assert [(case.name, case.score, case.max_score) for case in results.tests] == [
        ("double-test", 3, 3),
        ("triple-test (held for your instructor)", 2.5, 5),  # its answer was refused a file
    ]
    assert (results.score, results.visibility) == (5.5, "after_published")
    assert "large" in results.tests[1].output
    assert "99" not in json.dumps(asdict(results))


def test_a_file_that_is_no_notebook_is_told_at_once(built):
    results = run(built[1], {"essay.pdf": b"%PDF-1.7"})
    assert (results.score, results.visibility) == (0, "visible")
    assert "only essay.pdf" in results.output


def test_a_package_that_is_not_here_cannot_be_pinned(built):
    assert "Install numpy<1 here first" in built[0].run("gradescope", "lab1", "--require", "numpy<1", code=2)


@pytest.mark.parametrize(
    ("lost", "said"),
    [("venv", "stopped before"), ("source/course/solutions/lab1/goal_checks.ipynb", "a fault")],
)
def test_a_fault_is_told_to_be_no_mark(built, tmp_path, lost, said):
    home = shutil.copytree(built[1], tmp_path / "autograder", symlinks=True)
    (home / lost).unlink()
    results = run(home, {"goal_checks.ipynb": built[0].work(**RIGHT)})
    assert (results.visibility, results.tests) == ("visible", [])
    assert said in results.output and "no mark of your work" in results.output


@pytest.fixture
def open_to_all(built):
    """As in the container, where any user can run Python. pytest's own folders are private."""
    python = Path(f"/usr/bin/python{sysconfig.get_python_version()}")
    if os.geteuid() != 0 or not python.exists():
        pytest.skip("needs root, and this version of Python in /usr/bin")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(
            shutil.copytree(built[1], folder, ignore=shutil.ignore_patterns("venv"), dirs_exist_ok=True)
        )
        home.chmod(0o755)
        subprocess.run([python, "-m", "venv", "--without-pip", home / "venv"], check=True)
        next(home.glob("venv/lib/*/site-packages")).joinpath("ours.pth").write_text(
            sysconfig.get_path("purelib")
        )
        if subprocess.run([home / "venv/bin/python", "-c", "import traitlets"], user=65534).returncode:
            pytest.skip("another user cannot read this environment's packages")
        yield home


@pytest.mark.slow
def test_without_confinement_the_notebook_and_its_programs_cannot_read_the_answers(built, open_to_all):
    master, results = (open_to_all / n for n in ("source/course/solutions/lab1/goal_checks.ipynb", "results"))
    access = f"os.access({str(master)!r}, os.R_OK), os.access({str(results)!r}, os.W_OK)"
    reads = f"import os; print(os.getuid(), {access})"
    kept_out = f"""
import contextlib, io, labkit
with contextlib.redirect_stdout(io.StringIO()) as here:
    exec({reads!r})
open("notes.txt", "w").close()
assert here.getvalue() == "65534 False False\\n"
assert "65534 False False" in labkit.run_python_code({reads!r}, timeout=60)
{RIGHT["double"]}"""
    work = built[0].work(double=kept_out, triple=RIGHT["triple"])
    assert run(open_to_all, {"goal_checks.ipynb": work}, LABKIT_SANDBOX="off").score == 8
