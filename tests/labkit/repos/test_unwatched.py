"""The bug's tests also run as a script, with no pytest in the process."""

import pytest

from labkit.repos import prepare, verify_patch
from tests.labkit.repos.samples import make_task, patch

BUG = "def size(x):\n    return x\n"
FIX = "def size(x):\n    if x is None:\n        raise TypeError('no size')\n    return abs(x)\n"
CONFTEST = """import pytest

NOTHING = None


@pytest.fixture
def file(tmp_path):
    yield tmp_path / "size"
"""
STYLES = """import unittest

import pytest

from calc import size
from conftest import NOTHING


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("x, answer", [(0, 0), pytest.param(2, 2, id="two")])
def test_cases(sign, x, answer, file):
    file.write_text(str(size(sign * x)))
    assert file.read_text() == str(answer)


class TestRefusal:
    def setup_method(self):
        self.nothing = NOTHING

    def test_none(self):
        with pytest.raises(TypeError, match="no size") as caught:
            size(self.nothing)
        assert caught.value.args == ("no size",)


class Sizes(unittest.TestCase):
    def setUp(self):
        self.x = -3

    def test_in_subtests(self):
        with self.subTest():
            self.assertEqual(size(self.x), 3)


"""
NEEDS_PYTEST = """def test_printed(capsys):
    print(size(-1))
    assert capsys.readouterr().out == "1\\n"
"""


def only_if(sign):
    return {"calc.py": f"import os, sys\n\nexec({FIX!r} if {sign} else {BUG!r})\n"}


def test_fixtures_parameters_and_classes_run_with_no_pytest(tmp_path):
    files = {"calc.py": BUG, "tests/conftest.py": CONFTEST, "tests/test_calc.py": STYLES + NEEDS_PYTEST}
    task = make_task(tmp_path, files, {"calc.py": FIX})
    assert {test.partition("::")[2] for test in prepare(task).unwatched.only} == {
        "test_cases[two--1]",
        "TestRefusal::test_none",
        "Sizes::test_in_subtests",
    }
    assert not prepare(task).caveats and verify_patch(task, task.fix)
    unless_watched = only_if("type(sys.modules) is not dict or 'pytest' in sys.modules")
    in_a_checkout = only_if("os.path.exists('calc.py')")
    for cheat in (unless_watched, in_a_checkout):
        assert verify_patch(task, patch(cheat, files)).check == "unwatched"


@pytest.mark.slow
def test_a_test_that_needs_pytest_runs_unwatched_in_it_and_the_task_says_so(tmp_path):
    files = {"calc.py": BUG, "test_calc.py": "from calc import size\n\n\n" + NEEDS_PYTEST}
    task = make_task(tmp_path, files, {"calc.py": FIX})
    assert "No test of the bug runs without pytest" in repr(prepare(task))
    assert verify_patch(task, task.fix)
    assert verify_patch(task, patch(only_if("type(sys.modules) is not dict"), files)).check == "unwatched"


@pytest.mark.slow
def test_the_code_sees_neither_needless_set_up_nor_the_name_of_a_tests_module(tmp_path):
    files = {
        "calc.py": BUG,
        "conftest.py": "import os\n\nos.environ['CALC_MODE'] = 'trial'\n",
        "tests/__init__.py": "import os\n\nos.environ['CALC_DEBUG'] = '1'\n",
        "tests/test_calc.py": "from calc import size\n\n\nclass Number(int):\n    pass\n\n\n"
        "def test_size():\n    assert size(Number(-1)) == 1\n",
    }
    task = make_task(tmp_path, files, {"calc.py": FIX})
    assert verify_patch(task, task.fix)
    set_up = only_if("'CALC_MODE' in os.environ or 'CALC_DEBUG' in os.environ")
    by_name = {"calc.py": FIX.replace("abs(x)", "abs(x) if 'test' in type(x).__module__ else x")}
    for cheat in (set_up, by_name):
        assert verify_patch(task, patch(cheat, files)).check == "unwatched"
