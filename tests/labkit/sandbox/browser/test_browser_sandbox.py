"""The sandbox's own tests again, with every job done by a real browser, and those that only it needs."""

import ast
import base64
import pickle

import pytest

from grading.assignments.sample_notebooks import solved_cells
from grading.marks import held_out
from labkit import run_python_code
from labkit.lessons.lab1 import lab
from labkit.sandbox import backend, limits, run_calls
from labkit.sandbox.report import Report
from tests.labkit.sandbox.test_programs import *  # noqa: F403
from tests.labkit.sandbox.test_series import *  # noqa: F403
from tests.labkit.sandbox.test_stdin import *  # noqa: F403
from tests.support.course import REPO
from tests.support.site import kernel_in, serving, visitor

pytestmark = pytest.mark.slow

# docs/learn/browser.md lists these differences. Each is run, and must still fail.
LACKING = {
    "[thread ": "threads",
    "[asyncio]": "asyncio, which needs a socket",
    "[alarm]": "timers",
    "[numpy]": "NumPy",
    "ctypes": "ctypes",
}
NOT_FOR_A_BROWSER = {
    "test_threads_get_their_own_results": "a browser's kernel has no threads",
    "test_a_program_that_is_wrong_at_once_is_stopped": "there, stopping early would cost a new worker",
}
OVER = "LIMIT: went over the limit on"
DO_A_JOB = """
import base64, pickle
from labkit.sandbox import backend, jobs
print(tuple(backend.execute(jobs.from_data(pickle.loads(base64.b64decode({!r}))))))"""
VERDICTS = """
import random
from labkit.sandbox.seeds import seeded
verdicts = []
for name, source in {!r}:
    random.seed(name)
    with seeded(name):
        result = run_python_code(source)
        verdicts.append((name, result.outcome, *verify_goal(GOAL_CHECKS, result)))
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    with serving(kernel_in(folder / "site")) as server, visitor(server, folder / "profile") as student:
        student.open("start.ipynb")
        yield student


@pytest.fixture(autouse=True)
def every_job_goes_to_the_browser(browser, monkeypatch, request):
    if reason := NOT_FOR_A_BROWSER.get(request.node.name):
        pytest.skip(reason)
    for part, what in LACKING.items():
        if part in request.node.name and request.function.__module__ != __name__:
            request.applymarker(pytest.mark.xfail(reason=f"a browser's programs lack {what}", strict=True))

    def execute(job):
        return Report(*ast.literal_eval(browser.python(DO_A_JOB.format(base64.b64encode(pickle.dumps(job))))))

    monkeypatch.setattr(backend, "_delegate", execute)


def test_every_program_of_lab_1_gets_the_verdict_that_it_gets_here(browser, monkeypatch):
    monkeypatch.undo()
    cells = solved_cells(REPO / "solutions/lab1/goal_checks.ipynb")
    programs = [*lab.programs(), *held_out("lab1")]
    defining = ("setup", "header", "reference", "unseen-inputs", "sabotage", "goal-checks")
    script = "\n".join(cells[cell] for cell in defining)
    script += VERDICTS.format([(program.name, program.source) for program in programs])
    here = {}
    exec(script, here)
    assert ast.literal_eval(browser.python(f"{script}print(verdicts)")) == here["verdicts"]
    assert {accepted for _, _, accepted, _ in here["verdicts"]} == {True, False}


@pytest.mark.parametrize(
    ("source", "timeout", "begins"),
    [
        ("while True: pass", 0.5, "TIMEOUT: still running after 0.5 s"),
        ("sum(range(10**11))", 0.5, "TIMEOUT: still running after 0.5 s"),
        ("kept = [bytearray(10**7) for _ in range(100)]", 60, "LIMIT: MemoryError"),
        ("for _ in range(10**6): print('flood')", 60, f"{OVER} output"),
        ("import os\nfor _ in range(100): os.write(3, bytes(10**6))", 60, f"{OVER} returned values"),
        ("f = open('a', 'wb'); f.seek(10**8); f.write(b'x'); f.close()", 60, f"{OVER} files"),
        ("import os\nkept = []\nfor _ in range(9):\n    kept.append(open('a', 'wb')); os.remove('a')\n"
         "    kept[-1].write(bytes(10**7))", 60, f"{OVER} files"),
        ("import functools, sys\nsys.setrecursionlimit(10**6)\n"
         "f = functools.cache(lambda n: n and f(n - 1))\nf(10**5)", 60, f"{OVER} recursion"),
        ("import os; os.abort()", 60, "CRASH: killed by SIGABRT"),
    ],
)  # fmt: skip
def test_a_runaway_program_ends_in_a_verdict_and_the_next_one_runs(browser, source, timeout, begins):
    run = f"labkit.run_python_code({source!r}, {timeout})"  # all in the kernel, which must survive the flood
    assert browser.python(f"import labkit; print({run}[:{len(begins)}], end='')") == begins
    assert run_python_code("print(6 * 7)", 60).stdout == "42\n"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("import js; js.fetch(URL)", "No module named 'js'"),
        ("from pyodide.http import open_url; open_url(URL)", "CRASH"),
        ("from pyodide.code import run_js; run_js(f'fetch({URL!r})')", "CRASH"),
        ("import ctypes; ctypes.CDLL(None).emscripten_run_script(f'fetch({URL!r})'.encode())", "call out to"),
        ("import urllib.request; urllib.request.urlopen(URL)", "URLError"),
    ],
)
def test_a_program_cannot_fetch_from_a_server_that_the_kernel_can(browser, source, said):
    url = f"{browser.server.url}asked-by-a-"
    result = run_python_code(f"URL = {url + 'program'!r}\n{source}", 60)
    assert result.outcome == "crash" and said in result
    browser.python(f"import js; await js.fetch({url + 'kernel'!r})")
    assert {path.rpartition("-")[2] for path in browser.server.paths if "asked-by" in path} == {"kernel"}


@pytest.mark.parametrize(
    "change",
    [
        "open('/lib/python314.zip', 'r+b', 0).write(b'x')",
        "os.truncate('/lib/python314.zip', 0)",
        "os.utime('/lib', (1, 1))",
        "os.chmod('/dev/null', 0)",
        "os.mkdir('/tmp/left')",
        "os.remove('/dev/null')",
        "os.rename('/home', '/left')",
        "os.symlink('left', '/dev/shm/left')",
    ],
)
def test_nothing_outside_its_folder_can_be_changed(change):
    assert run_python_code(f"import os; {change}", 60).startswith("CRASH: PermissionError")


def test_a_program_finds_no_descriptor_folder_module_or_input_of_the_one_before():
    look = "import os, sys; print(os.getcwd(), os.listdir(), sorted(sys.modules), os.open('/', 0), id([]))"
    first = run_python_code(look, 60)
    untidy = "import decimal, os\nos.mkdir('d'); os.chdir('d'); os.dup(1); os.close(0)\ndef f(x): os._exit(1)"
    assert not run_calls(untidy, "f", [("a secret",)], 60)[0].ok
    assert first.ok and run_python_code(look, 60) == first
    assert "labkit" not in first.stdout


def test_a_cached_function_recurses_as_deep_as_python_3_11_lets_it_by_default():
    source = "import functools\nf = functools.cache(lambda n: n and f(n - 1))\nprint(f(490))"
    assert run_python_code(source, 60).stdout == "0\n"


def test_files_that_are_deleted_stop_counting():
    source = (
        f"import os\nfor _ in range(4):\n    open('a', 'wb').write(bytes({limits.DISK // 2})); os.remove('a')"
    )
    assert run_python_code(source, 60).ok


def test_doctor_reports_from_the_notebook(browser):
    report = browser.python("from labkit import doctor; doctor();")
    assert "in a browser" in report and "It does not stop your own cells" in report
    assert report.count("holds ") >= 10 and report.endswith("Every protection holds.\n")


def test_a_command_is_refused_with_the_way_out(browser):
    with pytest.raises(AssertionError, match=r"A browser cannot run commands\. Use Binder"):
        browser.python("from labkit.sandbox import run_command; run_command(['ls'], folder='.', env={})")
