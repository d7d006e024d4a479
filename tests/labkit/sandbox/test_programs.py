"""Programs behave as under `python`, and every way of ending has its own name."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from labkit import run_python_code
from labkit.sandbox import Call, backend, limits, run_calls
from labkit.sandbox.calls import all_at_once, first_difference

ORDINARY = {
    "generator": "def g():\n    yield from range(3)\nprint(list(g()))",
    "dataclass": "from __future__ import annotations\nfrom dataclasses import dataclass\n"
    "@dataclass(frozen=True)\nclass P:\n    x: int = 1\nprint(P())",
    "thread that ends after the main one": "import threading, time\n"
    "threading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()",
    "thread pool": "from concurrent.futures import ThreadPoolExecutor as T\n"
    "with T(8) as pool: print(sum(pool.map(abs, range(99))))",
    "asyncio": "import asyncio\nprint(asyncio.run(asyncio.sleep(0, 'woke')))",
    "unittest": "import unittest\nclass T(unittest.TestCase):\n"
    "    def test(self): print('ran')\nunittest.main()",
    "doctest": "def f():\n    '''\n    >>> f()\n    1\n    '''\n    return 1\n"
    "import doctest\nprint(doctest.testmod())",
    "main guard": "if __name__ == '__main__': print('main')",
    "non-ASCII text": "größe = '你好 🎉'\nprint(größe)",
    "byte order mark and Windows line ends": "\ufeffif True:\r\n    print(1)\r\n",
    "big integer": "print(3**5000)",
    "pickle": "import pickle\nclass A: x = 2\nprint(pickle.loads(pickle.dumps(A())).x)",
    "own source": "import inspect\ndef f(): return 1\n"
    "print(inspect.getsource(f), len(open(__file__).read()))",
    "scratch files": "import os, tempfile\nopen('a', 'w').write('x')\nos.rename('a', 'b')\n"
    "with tempfile.TemporaryDirectory() as d: print(open('b').read(), os.listdir(d))",
    "exception hook": "import sys\nsys.excepthook = lambda *_: print('caught')\n1 / 0",
    "atexit": "import atexit\natexit.register(print, 'bye')",
    "exit code": "import sys\nprint('so far', end='')\nsys.exit(3)",
    "deep recursion": "def f(n): return n and f(n - 1)\nprint(f(990))",
    "argparse": "import argparse\nprint(argparse.ArgumentParser().parse_args())",
    "empty input": "import sys\nprint(repr(sys.stdin.read()))",
    "alarm": "import signal, time\nsignal.signal(signal.SIGALRM, lambda *_: print('ring'))\n"
    "signal.setitimer(signal.ITIMER_REAL, 0.01)\ntime.sleep(0.1)",
    "numpy": "import numpy\nprint(numpy.linalg.inv(numpy.eye(2)).sum())",
}


@pytest.mark.parametrize("source", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_program_behaves_as_under_python(source, tmp_path):
    if "SIGALRM" in source and sys.platform == "win32":
        pytest.skip("Windows has no alarms")
    (tmp_path / "program.py").write_bytes(source.encode())
    real = subprocess.run(
        [sys.executable, "-X", "utf8", "program.py"],
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    result = run_python_code(source, timeout=30)
    assert real.stdout
    assert (result.exit_code, result.stdout) == (real.returncode, real.stdout)


def test_a_clean_run_is_the_prefix_and_stdout():
    source = "import sys; print('hi'); print('noise', file=sys.stderr)"
    result = run_python_code(source)
    assert result == "SUCCESS OUTPUT:\nhi\n"
    assert (result.source, result.outcome, result.stderr) == (source, "success", "noise\n")


@pytest.mark.parametrize(
    ("source", "outcome", "said"),
    [
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("def f(:", "crash", "SyntaxError"),
        ("print('SUCCESS OUTPUT:'); raise SystemExit(2)", "crash", "exited with code 2"),
        ("import ctypes; ctypes.string_at(0)", "crash", "SIGSEGV"),
        ("assert 1 == 2, 'nope'", "failed assertion", "nope"),
        (ORDINARY["unittest"].replace("print('ran')", "self.fail()"), "failed assertion", "FAILED"),
        (f"bytes({limits.MEMORY + limits.MB})", "limit", "MemoryError"),
        (f"print('x' * {limits.OUTPUT + 1})", "limit", "output"),
        (f"for n in range({limits.FILES + 1}): open(str(n), 'w').close()", "limit", "files"),
        (f"for n in 'ab': open(n, 'wb').write(bytes({limits.DISK - 1}))", "limit", "files"),
        pytest.param("#" * (limits.SOURCE + 1), "limit", "longer than", id="long source"),
    ],
)
@pytest.mark.confined
def test_endings_are_told_apart(source, outcome, said):
    result = run_python_code(source, timeout=30)
    assert result.outcome == outcome
    assert result.startswith(outcome.upper()) and said in result


@pytest.mark.parametrize("wait", ["time.sleep(20)", "end = time.time() + 20\nwhile time.time() < end: pass"])
def test_a_timeout_keeps_what_was_printed(wait):
    result = run_python_code(f"import time\nprint('before')\n{wait}", timeout=0.3)
    assert (result.outcome, result.stdout) == ("timeout", "before\n")


def test_one_run_leaves_nothing_for_the_next():
    assert run_python_code("import builtins, math; builtins.len = math.pi = 0; open('left', 'w')").ok
    for _ in range(6):
        after = run_python_code("import math, os; print(len('ab'), math.pi > 3, os.listdir())")
        assert after.stdout == "2 True []\n"


def test_threads_get_their_own_results():
    with ThreadPoolExecutor(4) as pool:
        printed = list(pool.map(lambda n: run_python_code(f"print({n})").stdout, range(20)))
    assert printed == [f"{n}\n" for n in range(20)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((None,), "a str"), ((b"1",), "a str"), (("1", 0), "positive"), (("1", "5"), "positive")],
)
def test_bad_arguments_say_what_is_wanted(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        run_python_code(*arguments)


def test_calls_go_on_after_one_that_hangs_raises_or_exits():
    source = "import os, time\ndef f(n):\n    if n == 1: time.sleep(20)\n"
    source += "    if n == 2: os._exit(0)\n    return 6 // n"
    calls = run_calls(source, "f", [(3,), (1,), (2,), (0,), (6,)], timeout=0.5, keep_going=True)
    assert [call.outcome for call in calls] == ["success", "timeout", "crash", "crash", "success"]
    assert (calls[0].value, calls[3].error_type, calls[4].value) == (2, "ZeroDivisionError", 1)


def test_a_program_can_list_every_folder_on_its_path_and_so_word_a_missing_import():
    out = run_python_code(
        "import os, sys, traceback\n"
        "[os.listdir(entry) for entry in sys.path if os.path.isdir(entry)]\n"
        "try: import absent\n"
        "except ImportError: print(traceback.format_exc())"
    )
    assert "No module named 'absent'" in out.stdout


def test_large_results_are_not_sent_all_at_once():
    source = "def f(n): return 'x' * n"
    assert all_at_once(source, "f", [(2,), (3,)], 5) == ["xx", "xxx"]
    assert all_at_once(source, "f", [(10**6,), (10**6,)], 5) is None


def counting(results):
    return next((place for place, result in enumerate(results) if result != place), len(results))


@pytest.mark.parametrize(
    ("fault", "at", "count", "call"),
    [
        ("pass", 0, 300, None),
        ("return -1", 0, 0, Call(-1)),
        ("return -1", 299, 299, Call(-1)),
        ("1 / 0", 30, 30, Call(None, "crash", "ZeroDivisionError", "ZeroDivisionError: division by zero")),
        ("os._exit(0)", 30, 24, None),
        ("time.sleep(20)", 200, 152, None),
        ("return 'x' * 2_000_000; 1 / 0", 30, 24, None),
        ("os.write(3, b'junk' + bytes([10]))", 30, 24, None),
    ],
)
@pytest.mark.confined
def test_the_first_difference_is_found_or_left_open(fault, at, count, call):
    source = f"import os, time\ndef f(n):\n    if n == {at}: {fault}\n    return n"
    inputs = [(n,) for n in range(300)]
    assert first_difference(source, "f", inputs, counting, 0.5) == (count, call)


def test_a_failure_is_never_blamed_on_an_earlier_input():
    source = "def f(n): return 'x' * 2_000_000 if n == 1 else 1 / (3 - n)"
    assert first_difference(source, "f", [(n,) for n in range(5)], len, 5) == (0, None)


@pytest.mark.confined
def test_a_program_that_is_wrong_at_once_is_stopped(monkeypatch):
    reports, execute = [], backend.execute
    monkeypatch.setattr(backend, "execute", lambda job: reports.append(execute(job)) or reports[-1])
    source = "import time\ndef f(n): return time.sleep(20) if n == 50 else -1"
    assert first_difference(source, "f", [(n,) for n in range(99)], counting, 30) == (0, Call(-1))
    assert reports[0].stopped_for == "answers"
