"""`import labkit`, `labkit start` and `labkit doctor`, each in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import labkit
from tests.support.course import REPO


def run(*arguments, **env):
    return subprocess.run(arguments, env=os.environ | env, capture_output=True, encoding="utf-8")


def command(*arguments, **env):
    return run(Path(sys.executable).with_name("labkit"), *arguments, **env)


def test_importing_the_public_names_loads_nothing_heavy():
    script = "import sys; from labkit import *; print(*sys.modules)"
    loaded = set(run(sys.executable, "-c", script).stdout.split())
    assert "labkit.loop" in loaded
    assert not loaded & {"ipywidgets", "matplotlib", "numpy", "scipy", "openai", "hypothesis", "grading"}


def test_no_module_shares_its_name_with_an_export():
    assert not {path.stem for path in (REPO / "labkit").iterdir()} & set(labkit.__all__)


def test_start_copies_every_lab_and_never_overwrites_an_edit():
    assert command("start", "--no-launch").returncode == 0
    released = {path.relative_to(REPO / "notebooks") for path in (REPO / "notebooks").glob("lab*/*.ipynb")}
    assert released == {path.relative_to("work") for path in Path("work").glob("*/*.ipynb")}
    assert Path("work/.gitignore").read_text() == "*\n"
    Path("work/lab1/goal_checks.ipynb").write_text("my work")
    Path("work/start.ipynb").unlink()
    assert "1 file(s) copied" in command("start", "--no-launch").stdout
    assert Path("work/lab1/goal_checks.ipynb").read_text() == "my work"


def test_start_copes_with_a_folder_that_the_console_cannot_spell():
    done = run(
        sys.executable, "-m", "labkit", "start", "Dvořák labs", "--no-launch", PYTHONIOENCODING="ascii"
    )
    assert "Dvo\\u0159\\xe1k labs" in done.stdout and Path("Dvořák labs/start.ipynb").is_file()


def test_start_names_a_folder_that_it_cannot_use():
    Path("taken").write_text("a file")
    done = command("start", "taken", "--no-launch")
    assert done.returncode == 2 and "taken" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.confined
def test_doctor_finds_that_everything_holds():
    done = command("doctor")
    assert done.returncode == 0 and done.stdout.count("holds ") == 11


def test_doctor_finds_the_holes_of_the_fallback_and_the_kit_says_so_once():
    done = command("doctor", LABKIT_SANDBOX="off")
    assert done.returncode == 1
    assert (
        "FAILS  cannot read a file outside" in done.stdout
        and "FAILS  cannot reach the network" in done.stdout
    )
    assert "holds  is stopped after its time" in done.stdout
    assert done.stderr.count("without confinement") == 1
