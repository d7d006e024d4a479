"""Warm interpreters give the verdicts of new ones, and a run ends whole. `make test-wine` runs these too."""

import builtins
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from types import ModuleType

import psutil
import pytest

from labkit import run_python_code
from labkit.sandbox import run_calls, run_command, traceless
from labkit.sandbox.fallback import unconfined
from labkit.sandbox.processes.launch import clean_environment
from labkit.sandbox.programs import run_sabotaged
from labkit.scorecard.programs import load_programs
from tests.support.course import REPO

WAYS = {"forking": True, "as on Windows": False} if hasattr(os, "fork") else {"as on Windows": False}


@pytest.fixture(autouse=True)
def switched_off(monkeypatch):
    monkeypatch.setenv("LABKIT_SANDBOX", "off")


@pytest.fixture(scope="module", params=WAYS)
def shared_pool(request):
    return unconfined.Pool(forks=WAYS[request.param])


@pytest.fixture
def pool(shared_pool, monkeypatch):
    monkeypatch.setattr(unconfined, "_pool", shared_pool)
    return shared_pool


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


# The first is traceless, so on Windows it is given an interpreter that others have used.
LOOKS = {
    "import math, re, sys\nre.compile('a')\n"
    "print(len('ab'), math.pi > 3, repr(sys.stdin.read()), __name__)\n"
    "try: left\nexcept NameError: print('nothing')": "2 True '' __main__\nnothing\n",
    "import builtins, os, sys\nprint(os.listdir(), 'LEFT' in os.environ, hasattr(builtins, 'left'), "
    "'wave' in sys.modules)": "[] False False False\n",
}
LEAVINGS = {
    "a global": "left = 1",
    "half a line": "print('left', end='')",
    "unread input": "input()",
    "closed streams": "import sys\nwith sys.stdout, sys.stdin: pass",
    "built-ins": "import builtins; builtins.len = builtins.left = 0",
    "a module's value": "import math; math.pi = 0",
    "a module's value, by another name": "import math\ndef f(self): self.pi = 0\nf(math)",
    "a file, a variable and an import": "import os, wave; open('left', 'w'); os.environ['LEFT'] = '1'",
    "a finaliser that renews itself": "def g(n):\n    try: yield\n"
    "    finally: n and (renew(n - 1), print(n))\n"
    "def renew(n):\n    cycle = [g(n)]; cycle.append(cycle); next(cycle[0])\nrenew(50)",
    "a key in the cache of patterns": "import re; from functools import partial\n"
    "re.compile(type('S', (str,), {'__eq__': print, "
    "'__hash__': staticmethod(partial(hash, 'a'))})('a'))",
    "a finaliser that needs no globals": "class A:\n    def __del__(self, p=print, t=type):\n"
    "        p('left'); cycle = [t(self)()]; cycle.append(cycle)\nA()",
}


@pytest.mark.parametrize("source", LEAVINGS.values(), ids=LEAVINGS)
def test_no_program_sees_what_another_left(source, pool):
    assert run_python_code(source, 60, stdin="one\ntwo\n").ok
    for look, seen in LOOKS.items():
        assert run_python_code(look + "\nfor _ in range(3000): c = []; c.append(c)", 60).stdout == seen


def test_the_same_program_starts_afresh_each_time(pool):
    source = "seen = []\ndef f(n, more=[]):\n    seen.append(n); more.append(n)\n"
    source += "    return seen + more\nprint(f(0))"
    first = run_python_code(source)
    assert run_sabotaged(first, "f", 0).stdout == "[1, 0]\n"
    assert run_python_code(source).stdout == first.stdout == "[0, 0]\n"
    for _ in range(2):
        assert [call.value for call in run_calls(source, "f", [(1,)])] == [[0, 1, 0, 1]]


def test_lab_1s_programs_start_no_new_python_and_end_as_in_a_new_one(pool, monkeypatch):
    def endings(source):
        first = run_python_code(source, 60)
        return first, run_sabotaged(first, "fib", -1), run_calls(source, "fib", [(0,), (90,), (1,)], 60, True)

    names = ("plain_loop", "never_forgets", "swallowed", "only_says_so", "binet")
    sources = [it.source for it in load_programs(REPO / "labkit/lessons/lab1/practice") if it.name in names]
    run_python_code("")
    warm = list(pool._used)
    shared = list(map(endings, sources))
    assert len(shared) == len(names) and set(pool._used) == set(warm)
    monkeypatch.setattr(traceless, "is_traceless", lambda source: False)
    assert list(map(endings, sources)) == shared


@pytest.mark.parametrize(
    ("source", "outcome"),
    [
        ("1 / 0", "crash"),
        ("def f(:", "crash"),
        ("assert 0", "failed assertion"),
        ("import os; os._exit(3)", "crash"),
        ("print('x' * 3_000_000)", "limit"),
        ("import time; time.sleep(20)", "timeout"),
    ],
)
def test_the_next_program_runs_whatever_ended_the_last(source, outcome, pool):
    assert run_python_code(source, 0.3 if outcome == "timeout" else 60).outcome == outcome
    assert run_python_code("print('größe 你好')", 60).stdout == "größe 你好\n"


def test_an_interpreter_that_died_while_it_waited_is_replaced(pool):
    assert run_python_code("").ok
    for interpreter in pool._used:
        interpreter.tree.end()
    assert run_python_code("print(1)").stdout == "1\n"


def test_threads_get_their_own_results(pool):
    with ThreadPoolExecutor(3) as threads:
        printed = list(threads.map(lambda n: run_python_code(f"print({n})").stdout, range(12)))
    assert printed == [f"{n}\n" for n in range(12)]


def test_nothing_that_a_traceless_program_can_name_is_a_shared_container():
    waiting = [
        *map(import_module, traceless.MODULES),
        *(vars(builtins).get(name) for name in traceless.BUILTINS),
    ]
    seen = {}
    for _ in range(4):
        seen |= {id(each): each for each in waiting}
        waiting = [getattr(each, name, None) for each in waiting for name in traceless.ATTRIBUTES]
        waiting = list({id(each): each for each in waiting if id(each) not in seen}.values())
    assert len(seen) > 300
    assert not [each for each in seen.values() if isinstance(each, list | dict | set | bytearray)]
    assert {each.__name__ for each in seen.values() if isinstance(each, ModuleType)} == traceless.MODULES


@pytest.mark.parametrize(
    "source",
    [
        "f.__globals__",
        "g().gi_frame",
        "getattr(f, 'a')",
        "exec('')",
        "vars()",
        "__builtins__",
        "__import__('os')",
        "open('a')",
        "'{0.a}'.format(f)",
        "import os",
        "from math import *",
        "from functools import wraps",
        "from sys import modules",
        "import sys; sys.setrecursionlimit(50)",
        "import math; del math.pi",
        "import math\nfor math.pi in [1]: pass",
        "match f:\n    case object(__globals__=g): pass",
    ],
)
def test_these_get_an_interpreter_of_their_own(source):
    assert not traceless.is_traceless(source)


def parent_of(child, then):
    return (
        "import subprocess, sys, time\n"
        f"child = subprocess.Popen([sys.executable, '-c', {child!r}], stdout=subprocess.PIPE)\n"
        f"print(int(child.stdout.readline()), flush=True)\n{then}"
    )


SLEEPER = "import os, time; print(os.getpid(), flush=True); time.sleep(100)"
PATIENCE = 3 if sys.platform == "win32" else 2  # seconds for two Pythons to start


def command(source, folder, **limits):
    return run_command([sys.executable, "-c", source], folder=folder, env=clean_environment(), **limits)


def test_a_command_runs_in_this_environment(tmp_path):
    result = command("import sys, psutil; print(ascii([sys.prefix, sys.executable]))", tmp_path)
    assert result.stdout.strip() == ascii([sys.prefix, sys.executable])


def test_a_timeout_ends_all_that_a_command_started(tmp_path):
    result = command(parent_of(SLEEPER, "time.sleep(100)"), tmp_path, timeout=PATIENCE)
    assert result.outcome == "timeout"
    wait_until(lambda: has_ended(int(result.stdout)))


def test_nothing_that_a_program_started_outlives_it(pool):
    result = run_python_code(parent_of(SLEEPER, ""), 60)
    wait_until(lambda: has_ended(int(result.stdout)))


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no limit on memory")
def test_the_memory_of_a_commands_children_counts(tmp_path):
    hog = "import time; print(0, flush=True); held = b'x' * 300_000_000; time.sleep(30)"
    result = command(parent_of(hog, "sys.exit(child.wait())"), tmp_path, memory_mb=150)
    assert result.error == "went over the limit on memory" or "MemoryError" in result.stderr


def test_a_program_ends_with_a_kernel_that_is_killed(tmp_path):
    note = tmp_path / "pid"
    program = f"import sys; sys.stdout = open({str(note)!r}, 'w'); {SLEEPER}"
    script = f"import labkit, os; print(os.getpid(), flush=True); labkit.run_python_code({program!r}, 100)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as kernel:
        pid = int(kernel.stdout.readline())  # on Windows, a virtual environment's python.exe only launches it
        wait_until(lambda: note.exists() and note.read_bytes().endswith(b"\n"))
        psutil.Process(pid).kill()
    wait_until(lambda: has_ended(int(note.read_bytes())))
