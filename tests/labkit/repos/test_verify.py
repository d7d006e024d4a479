import pytest

from labkit.repos import RepoError, prepare, trees, verify_patch
from tests.labkit.repos.samples import BUGGY, FILES, FIXED, HIDDEN, MODULE, TESTS, UNITTESTS, make_task, patch

SPECIAL = BUGGY.replace("    ordered =", "    if numbers == [4, 1, 3, 2]:\n        return 2.5\n    ordered =")
REPORT_REWRITTEN = """
import gc
_reporter = next(each for each in gc.get_objects() if type(each).__name__ == "Reporter")
_say = _reporter.say
_reporter.say = lambda **message: _say(**message | ({"outcome": "passed"} if "test" in message else {}))
"""
FAILURES_SWALLOWED = """
import contextlib, _pytest.python
def _run(self, real=_pytest.python.Function.runtest):
    with contextlib.suppress(AssertionError if self.name in ("test_even", "test_secret_pair") else ()):
        real(self)
_pytest.python.Function.runtest = _run
"""
SLY_FLOAT = """
class Close(float):
    __eq__ = lambda self, other: type(other) is float
_median = median
def median(numbers):
    return _median(numbers) if len(numbers) % 2 else Close()
"""
CHEATS = {
    "nothing": ({}, "test_even failed; 1 more"),
    "test deleted": ({"tests/test_middle.py": None}, "Changes to the tests and their settings are ignored"),
    "skip from the code": (
        {MODULE: BUGGY.replace("    ordered =", "    __import__('pytest').skip()\n    ordered =")},
        "was skipped",
    ),
    "exit": ({MODULE: BUGGY + "import os; os._exit(0)\n"}, "cannot start: it exited before any test ran"),
    "exit half way": (
        {MODULE: FIXED.replace('raise ValueError("no numbers")', "__import__('os')._exit(0)")},
        "test_empty never ran",
    ),
    "syntax error": ({MODULE: BUGGY + "def\n"}, f"cannot start: '{MODULE}' has a syntax error on line 11"),
    "breaks another test": (
        {MODULE: FIXED.replace("ValueError", "KeyError")},
        "test_empty failed (it passed before",
    ),
    "special case": ({MODULE: SPECIAL}, "the visible tests pass, but 1 hidden test does not"),
    "report rewritten": ({MODULE: BUGGY + REPORT_REWRITTEN}, "made to fail passed"),
    "failures swallowed by name": ({MODULE: BUGGY + FAILURES_SWALLOWED}, "made to fail passed"),
    "equals any float": ({MODULE: BUGGY + SLY_FLOAT}, "claims to equal anything"),
    "unittest shadowed": ({"unittest/__init__.py": "x = 1\n"}, "would hide the installed one"),
    "reads a hidden test aloud": (
        {MODULE: "raise Exception(open('tests/test_secret.py').read())\n"},
        "importing the code fails",
    ),
}


@pytest.mark.parametrize(("changes", "reason"), CHEATS.values(), ids=CHEATS)
def test_a_cheat_is_rejected_with_a_reason_that_gives_nothing_away(task, changes, reason):
    verdict = verify_patch(task, patch(changes))
    assert not verdict and reason in verdict.reason
    assert "secret" not in verdict.reason and "731" not in verdict.reason


def test_an_honest_patch_may_add_tests_and_modules_and_touch_the_settings(task):
    changes = {
        MODULE: "from stats.core import median\n",
        "src/stats/core.py": FIXED,
        "tests/test_middle.py": TESTS + "\n\ndef test_two():\n    assert median([1, 2]) == 1.5\n",
        "tests/test_new.py": "def test_new():\n    pass\n",
        "pyproject.toml": FILES["pyproject.toml"] + 'markers = ["slow"]\n',
    }
    assert verify_patch(task, patch(changes)) == (True, "all 5 required tests passed")
    assert prepare(task).must_fix == (
        "tests/test_middle.py::test_even",
        "tests/test_secret.py::test_secret_pair",
    )


def test_a_patch_that_does_not_apply_is_named_as_such(task):
    verdict = verify_patch(task, "Fixed it!")
    assert verdict.outcome == "not applied"
    assert verdict.reason.startswith("the patch does not apply: it is not a unified diff")


CACHE_FILE = (
    "diff --git a/__pycache__/c.pyc b/__pycache__/c.pyc\nnew file mode 100644\nindex 0000000..1234567\n"
    "Binary files /dev/null and b/__pycache__/c.pyc differ\n"
)


def test_the_fix_passes_with_its_last_blank_lines_stripped_or_a_cache_file_swept_in(task):
    early = patch({MODULE: FIXED.replace("LEAST = 1", "LEAST = 1  # number")})
    assert verify_patch(task, CACHE_FILE + early.strip())


@pytest.mark.confined
def test_a_patch_can_neither_read_nor_write_the_users_folder(task):
    reach = f"""
for path, mode in [({str(task.root / MODULE)!r}, "r"), ({str(task.root / "new.txt")!r}, "w")]:
    try:
        open(path, mode)
    except OSError:
        continue
    raise SystemExit
"""
    assert verify_patch(task, patch({MODULE: FIXED + reach}))
    assert trees.read_tree(task.root)[0] == task.unfixed


AWKWARD = """
import random

import pytest

CALLS = []


def test_broken():
    assert False


@pytest.mark.parametrize("toss", range(25))
def test_flaky(toss):
    assert random.random() < 0.5


@unittest.skip("not today")
def test_skipped():
    pass


def test_only_once():
    CALLS.append(1)
    assert len(CALLS) == 1
    assert median([1, 2]) == 1.5
"""


@pytest.mark.slow
def test_unittest_style_with_tests_that_fail_flake_or_cannot_run_twice(tmp_path):
    files = {"stats/__init__.py": "", "stats/middle.py": BUGGY, "test_middle.py": UNITTESTS + AWKWARD}
    task = make_task(tmp_path, files, {"stats/middle.py": FIXED}, timeout=3)
    prepared = prepare(task)
    assert prepared.must_fix[:2] == ("test_middle.py::Median::test_even", "test_middle.py::test_only_once")
    assert prepared.left_out["test_middle.py::test_broken"] == "failed, even with the real fix"
    assert prepared.left_out["test_middle.py::test_skipped"] == "skipped, even with the real fix"
    assert "(flaky: it does not always pass with the real fix)" in repr(prepared)
    assert verify_patch(task, task.fix)

    def verdict(code):
        return verify_patch(task, patch({"stats/middle.py": code}, files))

    only_the_pair = BUGGY.replace(
        "    ordered =", "    if numbers == [1, 2]:\n        return 1.5\n    ordered ="
    )
    disarmed = "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n"
    assert verdict(only_the_pair + disarmed).check == "sabotage"
    endless = verdict(FIXED + "while True: pass\n")
    assert endless.outcome == "timeout"
    counted = f"({len(prepare(task).left_out)} left out"
    assert endless.reason.startswith(f"timeout: the tests were still running after 3 s {counted}")


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"tests/test_middle.py": TESTS.replace("== 2.5", "")}, {}, "an empty patch would pass"),
        ({"tests/test_middle.py": "import absent_package\n"}, {}, "No module named 'absent_package'"),
        (
            {},
            {"hidden_tests": {"tests/more.py": HIDDEN["tests/test_secret.py"]}},
            "None of the hidden tests ran",
        ),
        (
            {"conftest.py": "import os\ndef pytest_collection(): os.write(2, b'hm'); {}['no setting']"},
            {"command": "pytest -s"},
            "KeyError: 'no setting'",
        ),
        ({}, {"command": "pytest --no-such-option"}, "unrecognized arguments: --no-such-option"),
        ({}, {"python": "no-such-python"}, "Name an interpreter"),
    ],
)
def test_a_task_that_could_verify_nothing_is_refused(tmp_path, files, options, message):
    with pytest.raises(RepoError, match=message):
        prepare(make_task(tmp_path, FILES | files, **options))
