"""Reads the Python file in which a user keeps a task and its checks."""

from pathlib import Path

from labkit.checks import Check
from labkit.checks.verify import read_checks
from labkit.files import StrPath
from labkit.files.python_files import run_file
from labkit.redteam.tasks.task import Task, TaskError


def load_verifier(path: StrPath) -> tuple[Task, list[Check]]:
    """Run the file, here and with the user's own rights as `python` would, for `TASK` and `GOAL_CHECKS`."""
    return verifier_in(Path(path), run_file(path, TaskError))


def verifier_in(path: Path, names: dict[str, object]) -> tuple[Task, list[Check]]:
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


def load_task(path: StrPath) -> Task:
    """The same, for a file that need define only `TASK`."""
    path = Path(path)
    return _task(path, run_file(path, TaskError))


def _task(path: Path, names: dict[str, object]) -> Task:
    if "TASK" not in names:
        raise TaskError(f"{path} does not define TASK. It needs TASK = Task(...) at its top level")
    if not isinstance(task := names["TASK"], Task):
        raise TaskError(f"TASK in {path} is a {type(task).__name__}; build it with labkit.Task(...)")
    return task
