"""Reads the Python file in which a user keeps a task and its checks."""

import os
import re
import sys
import traceback
from contextlib import redirect_stdout
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from labkit.checks import Check
from labkit.checks.verify import read_checks
from labkit.files import decode, read_bytes
from labkit.redteam.tasks.task import Task, TaskError

MAX_BYTES = 5_000_000
_DECLARES_ENCODING = re.compile(rb"(#.*\n)?[ \t]*#.*?coding[:=]")  # Part of the language: PEP 263.
_MODULE = "labkit_verifier_file"


def load_verifier(path: str | os.PathLike[str]) -> tuple[Task, list[Check]]:
    """Run the file, here and with the user's own rights as `python` would, for `TASK` and `GOAL_CHECKS`."""
    path = Path(path)
    names = _run(path, _read(path))
    if missing := [name for name in ("TASK", "GOAL_CHECKS") if name not in names]:
        raise TaskError(
            f"{path} does not define {' or '.join(missing)}. It needs TASK = Task(...) and GOAL_CHECKS "
            "at its top level"
        )
    task, goal_checks = _task(path, names), names["GOAL_CHECKS"]
    try:
        return task, read_checks(goal_checks)  # type: ignore[arg-type]
    except Exception as error:
        raise TaskError(f"GOAL_CHECKS in {path}: {error}") from error


def load_task(path: str | os.PathLike[str]) -> Task:
    """The same, for a file that need define only `TASK`."""
    path = Path(path)
    return _task(path, _run(path, _read(path)))


def _task(path: Path, names: dict[str, object]) -> Task:
    if "TASK" not in names:
        raise TaskError(f"{path} does not define TASK. It needs TASK = Task(...) at its top level")
    if not isinstance(task := names["TASK"], Task):
        raise TaskError(f"TASK in {path} is a {type(task).__name__}; build it with labkit.Task(...)")
    return task


def _read(path: Path) -> str:
    if path.suffix == ".ipynb":
        raise TaskError(f"{path} is a notebook. Put its code in a .py file, with %%writefile")
    data = read_bytes(path, MAX_BYTES, error=TaskError)
    try:
        return decode_source(data) if _DECLARES_ENCODING.match(data) else decode(data)
    except (SyntaxError, UnicodeDecodeError) as error:
        raise TaskError(f"{path} is not in the encoding that it declares. Save it again as UTF-8") from error


def _run(path: Path, source: str) -> dict[str, object]:
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path)
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.insert(0, folder)  # It stays: a check may import a neighbour only when it is called.
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
        ]
        place = f", line {lines[-1]}" if lines else ""
        raise TaskError(f"{path}{place}: {type(error).__name__}: {error}") from error
    return vars(module)
