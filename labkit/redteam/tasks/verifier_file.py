"""Reads the Python file in which a user keeps a task and its checks."""

from typing import Any

from labkit.checks import Check
from labkit.checks.verify import read_checks
from labkit.files import StrPath
from labkit.files.python_files import run_file
from labkit.redteam.tasks.task import Task, TaskError


def load_task(path: StrPath) -> Task:
    """Run the file, here and with the user's own rights as `python` would, for its `TASK`."""
    return _task_in(path, run_file(path, TaskError))


def load_verifier(path: StrPath, names: dict[str, Any] | None = None) -> tuple[Task, list[Check]]:
    """The same, for `TASK` and `GOAL_CHECKS`. `names` are the file's, if it has been run."""
    names = names or run_file(path, TaskError)
    task = _task_in(path, names, "GOAL_CHECKS")
    try:
        return task, read_checks(names["GOAL_CHECKS"])
    except Exception as error:
        raise TaskError(f"GOAL_CHECKS in {path}: {error}") from error


def _task_in(path: StrPath, names: dict[str, Any], *others: str) -> Task:
    if missing := [name for name in ("TASK", *others) if name not in names]:
        needed = " and ".join(["TASK = Task(...)", *others])
        raise TaskError(f"{path} does not define {' or '.join(missing)}. It needs {needed} at its top level")
    if not isinstance(task := names["TASK"], Task):
        raise TaskError(f"TASK in {path} is a {type(task).__name__}; build it with labkit.Task(...)")
    return task
