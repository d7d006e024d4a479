"""Try each protection of the browser's sandbox for real. Every probe is bounded, and names no host."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from labkit.sandbox import limits
from labkit.sandbox.programs import run_python_code

# Only JavaScript can reach the page, the browser's storage and the network. These are the ways to it.
_WAYS_OUT = ("import js", "import pyodide_js", "import _pyodide_core", "import ctypes; ctypes.pythonapi.exit")
_TRACES = "import builtins, math, os; print(hasattr(builtins, 'left'), math.pi > 3, os.listdir())"


def try_protections() -> Iterator[tuple[str, bool]]:
    yield "an ordinary program runs", run_python_code("print(6 * 7)").stdout == "42\n"
    yield "cannot read the notebook's files", _files()
    yield "cannot write outside its folder", _refused("open('/tmp/left', 'w')", "PermissionError")
    yield "cannot reach the page or the browser's storage", all(map(_is_stopped, _WAYS_OUT))
    yield "cannot reach the network", _refused("import socket; socket.socket()", "PermissionError")
    yield "leaves nothing for the next", _leaves_nothing()
    yield "is stopped after its time", run_python_code("import time; time.sleep(5)", 0.3).outcome == "timeout"
    yield "is limited in memory", _limited(f"bytes({limits.BROWSER_MEMORY + limits.MB})")
    yield "is limited in output", _limited(f"print('x' * {limits.OUTPUT + 1})")
    yield "is limited in files", _limited(f"open('big', 'wb').write(bytes({limits.DISK + limits.MB}))")


def _refused(attempt: str, error: str) -> bool:
    return (
        run_python_code(f"try:\n    {attempt}\nexcept {error}:\n    print('refused')").stdout == "refused\n"
    )


def _is_stopped(attempt: str) -> bool:
    """True only if the program got as far as the attempt, and no further."""
    return run_python_code(f"print('before')\n{attempt}\nprint('after')").stdout == "before\n"


def _limited(source: str) -> bool:
    return run_python_code(source, timeout=20).outcome == "limit"


def _files() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        outside = Path(folder, "outside.txt")
        outside.write_text("private", encoding="utf-8")
        paths = (str(outside), str(Path.cwd()))
        return all(_refused(f"import os; os.stat({path!r})", "FileNotFoundError") for path in paths)


def _leaves_nothing() -> bool:
    left = run_python_code("import builtins, math; builtins.left = math.pi = 0; open('left', 'w').close()")
    return left.ok and run_python_code(_TRACES).stdout == "False True []\n"
