"""Fixtures that do slow work once for the whole session, whichever test file or xdist worker asks first.

Treat what they give as read-only. They import lazily, so that a quick test starts quickly.
"""

import os
import shutil
import tempfile
import zipfile
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import pytest
from filelock import FileLock

_TESTS = Path(__file__).parents[1]
_browser = ExitStack()  # open from one `jupyter` test to the next
_pages = []


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(name, build)` calls `build(folder)` for the first asker, and gives every asker that folder."""
    base = tmp_path_factory.getbasetemp()
    home = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "once"
    home.mkdir(exist_ok=True)

    def share(name, build):
        folder, outcome = home / name, home / f"{name}.outcome"
        with FileLock(home / f"{name}.lock"):
            if not outcome.exists():
                folder.mkdir(exist_ok=True)
                try:
                    build(folder)
                except Exception as error:
                    outcome.write_text(f"{name} could not be built: {error}", encoding="utf-8")
                    raise
                outcome.touch()
        if failure := outcome.read_text(encoding="utf-8"):
            pytest.fail(failure, pytrace=False)
        return folder

    return share


@pytest.fixture(scope="session")
def graded(once):
    """`graded("lab1")` is a `Course` in which that lab's class has been through `nbgrader autograde`.

    The class is "solved", "untouched", "released" and "released-2" (the lab as solved on each release),
    and the `STUDENTS` of `students.py` in that lab's tests: answers by cell id, by student. Their other
    cells are blank, or solved if that file sets `SOLVED = True`. `feedback=True` writes the pages too.
    """
    from tests.release.frozen import BACKUP, NOTEBOOKS, SECOND_BACKUP, SECOND_NOTEBOOKS
    from tests.support.course import Course

    def grade(lab, folder):
        course = Course(folder)
        course.submit("solved", lab, solved=True)
        course.submit("untouched", lab)
        releases = {"released": (BACKUP, NOTEBOOKS), "released-2": (SECOND_BACKUP, SECOND_NOTEBOOKS)}
        for student, (path, notebooks) in releases.items():
            if lab in notebooks:
                with zipfile.ZipFile(path) as backup:
                    backup.extract(notebooks[lab], course.folder.submitted / student)
        if (_TESTS / "labkit/lessons" / lab / "students.py").exists():
            own = import_module(f"tests.labkit.lessons.{lab}.students")
            for student, answers in own.STUDENTS.items():
                course.submit(student, lab, solved=getattr(own, "SOLVED", False), answers=answers)
        course.autograde(lab)

    def course_of(lab, feedback=False):
        course = Course(once(f"graded-{lab}", lambda folder: grade(lab, folder)))
        if feedback:
            once(f"feedback-{lab}", lambda _: course.run("nbgrader", "generate_feedback", lab))
        return course

    return course_of


@pytest.fixture(scope="session")
def ran(once):
    """`ran("lab1")` is the `Run` of the solved lab in a real kernel. `solved=False` runs it untouched."""
    from labkit.lessons.content.catalogue import listing
    from tests.support.labs import Run, run_all, solve

    def run_of(name, solved=True):
        lab = listing(name)
        return Run(once(f"ran-{name}-{solved}", lambda work: run_all(solve(work, lab, solved))) / lab.path)

    return run_of


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    from tests.support.browser import jupyter_server

    root = tmp_path_factory.mktemp("jupyter")
    with jupyter_server(root) as server, _browser:
        yield root, server


@pytest.fixture
def jupyter(shared_server):
    """JupyterLab in a browser. Paths start in `jupyter.folder`, this test's own copy of `notebooks/`."""
    from tests.support.browser import JupyterLab, chromium

    root, server = shared_server
    if not _pages:
        _browser.callback(_pages.clear)
        _pages.append(JupyterLab(_browser.enter_context(chromium()), *server))
    (lab,) = _pages
    lab.folder = Path(tempfile.mkdtemp(dir=root), "notebooks")
    lab.within = f"{lab.folder.relative_to(root).as_posix()}/"
    shutil.copytree(_TESTS.parent / "notebooks", lab.folder)
    yield lab
    try:
        lab.reset()
    except Exception:
        _browser.close()
        raise


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: "jupyter" in item.fixturenames)


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(nextitem):
    """Playwright keeps an event loop running, which would break the next test's own."""
    if nextitem is None or "jupyter" not in nextitem.fixturenames:
        _browser.close()
