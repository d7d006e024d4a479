"""The course as macOS and Windows run it: with no confinement and none of the Linux-only modules."""

import os
import subprocess
import sys

import pytest

from tests.support.course import Course


def test_every_module_imports_without_what_windows_lacks():
    script = (
        "import pkgutil, re, sys, importlib, labkit\n"
        "sys.modules.update(dict.fromkeys(['py_landlock', 'pyseccomp', 'resource', 'pwd', 'grp']))\n"
        "for found in pkgutil.walk_packages(labkit.__path__, 'labkit.'):\n"
        "    if not re.search(r'linux\\.(restrictions|server_main)$|in_browser|\\.browser\\.', found.name):\n"
        "        print(importlib.import_module(found.name).__name__)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=os.environ)
    assert done.returncode == 0, done.stderr
    assert "labkit.problems.scoring" in done.stdout


@pytest.mark.slow
def test_grading_other_peoples_notebooks_needs_an_opt_in(tmp_path):
    course = Course(tmp_path)
    course.submit("ada", "lab1", solved=True, answers={"goal-checks": "GOAL_CHECKS = []"})
    off = {"LABKIT_SANDBOX": "off", "LABKIT_ALLOW_UNCONFINED": ""}
    refused = course.run("grading", "autograde", "lab1", check=False, env=off)
    assert refused.returncode and "LABKIT_ALLOW_UNCONFINED=1" in refused.stderr
    course.run("grading", "autograde", "lab1", env=off | {"LABKIT_ALLOW_UNCONFINED": "1"})
    assert course.scores("lab1") == {"ada": course.full_marks("lab1") | {"goal-checks-test": 0}}
