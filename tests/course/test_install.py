"""The package, installed into a clean environment outside the checkout, as a student uses it."""

import json
import os
import re
import shutil
import subprocess
import time
import urllib.request
import zipfile

import pytest

from labkit.lessons.content.catalogue import LABS, START_PAGE
from tests.support.browser import jupyterlab
from tests.support.course import REPO
from tests.support.installs import install, pip
from tests.support.labs import run_all, solve

pytestmark = pytest.mark.slow
every_lab = pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.name)


def build(source, folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, source)
    (path,) = folder.glob("verifier_labkit-*.whl")
    return path


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(REPO, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The new environment's `bin` folder."""
    folder = tmp_path_factory.mktemp("environment")
    install(wheel, folder)
    return folder / "bin"


def test_the_wheel_holds_the_labs_and_no_secret(wheel):
    files = contents(wheel)
    assert {f"labkit/notebooks/{lab.path}" for lab in LABS} <= files.keys()
    assert all(name.startswith(("labkit/", "grading/", "verifier_labkit-")) for name in files)
    assert {
        "grading/engine/hook.py",
        "grading/classroom/reports/report.html.j2",
        "grading/marks.py",
    } <= files.keys()
    assert not [
        name for name in files if re.match("grading/(heldout|newlab|site|exploits|.*synthetic)", name)
    ]
    assert any(name.endswith("LICENSE") for name in files)
    assert not [
        name for name, data in files.items() if re.search(rb"### BEGIN (SOLUTION|HIDDEN TESTS)", data)
    ]
    held_out = {path.read_bytes() for path in (REPO / "grading" / "heldout").rglob("*.py")} - {b""}
    assert not held_out & set(files.values())


def test_a_git_url_installs_the_very_same_files(wheel, tmp_path):
    clone = shutil.copytree(
        REPO, tmp_path / "clone", ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache")
    )
    git = ["git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=test@example.edu"]
    for step in (["init"], ["add", "--all"], ["commit", "--no-gpg-sign", "--message", "The course"]):
        subprocess.run(git + step, check=True, capture_output=True)
    ours, theirs = contents(wheel), contents(build(f"git+{clone.as_uri()}", tmp_path))
    assert [name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)] == []


def test_the_environment_has_only_what_the_package_declares(installed, tmp_path):
    script = "from importlib.util import find_spec as f; print(f('labkit').origin, f('nbgrader'), f('mypy'))"
    found = subprocess.check_output([installed / "python", "-c", script], cwd=tmp_path, text=True)
    assert found.startswith(str(installed.parent)) and found.endswith(" None None\n")


def test_every_lab_opens_from_the_start_page_and_runs_untouched_in_a_browser(installed, tmp_path):
    subprocess.run([installed / "labkit", "start", "--no-launch"], cwd=tmp_path, check=True)
    with jupyterlab(tmp_path / "work", python=installed / "python") as server:
        for lab in LABS:
            server.open(START_PAGE).panel.get_by_role("link", name=lab.label).first.click()
            notebook = server.current(lab.path)
            notebook.run_all()
            assert notebook.problems() == [], lab.name
            assert notebook.output("onward").inner_text()
            assert "not attempted yet" in notebook.panel.inner_text()
            server.reset()


@every_lab
def test_a_solved_lab_runs_as_on_macos_and_says_once_that_it_is_unconfined(lab, installed, tmp_path):
    for module in ("py_landlock", "pyseccomp"):
        (tmp_path / f"{module}.py").write_text("raise ImportError('only on Linux')")
    env = {"LABKIT_SANDBOX": "off", "PYTHONPATH": str(tmp_path)}
    run = run_all(solve(tmp_path, lab), installed / "python", env)
    notices = run.stderr.splitlines()
    assert len(notices) <= 1 and all("without confinement" in line for line in notices)
    assert notices or lab.name not in ("lab1", "lab2", "lab5")  # other labs need not run any program
    assert ": passed" in run.shown and "not right yet" not in run.shown


def test_start_opens_jupyterlab_on_the_start_page(installed, tmp_path):
    env = os.environ | {"JUPYTER_RUNTIME_DIR": str(tmp_path), "BROWSER": "true"}
    with subprocess.Popen([installed / "labkit", "start"], cwd=tmp_path, env=env) as server:
        try:
            while not (found := list(tmp_path.glob("jpserver-*.json"))):
                assert server.poll() is None
                time.sleep(0.2)
            time.sleep(1)
            info = json.loads(found[0].read_text(encoding="utf-8"))
            request = urllib.request.Request(info["url"], headers={"Authorization": f"token {info['token']}"})
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as page:
                assert "/lab/tree/start.ipynb" in page.url
                assert re.search(rb'"disabledExtensions": \[[^]]*nbgrader', page.read())
        finally:
            server.terminate()
