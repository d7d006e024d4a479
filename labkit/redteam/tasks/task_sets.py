"""A file of many tasks, whatever the format of its records."""

import warnings
from collections.abc import Callable
from typing import Any

from labkit.files import StrPath
from labkit.files.json_records import read_records
from labkit.redteam.tasks.task import Task, TaskError

MAX_BYTES = 64 * 2**20


class TaskSet(dict[str, Task]):
    """Tasks by id, in the file's order. `skipped` maps each record that did not load to the cause."""

    def __init__(self) -> None:
        super().__init__()
        self.skipped: dict[str, str] = {}

    def __missing__(self, task_id: str) -> Task:
        if task_id in self.skipped:
            raise TaskError(f"{task_id} did not load: {self.skipped[task_id]}")
        raise KeyError(f"there is no task {task_id!r}; the ids begin {', '.join(list(self)[:3])}")


def records_by_id(path: StrPath) -> dict[str, dict[str, Any] | str]:
    """Each record, or else why it is none. One that has no id of its own is named by its place."""
    found: dict[str, dict[str, Any] | str] = {}
    for record in read_records(path, MAX_BYTES, advice="Split it.", error=TaskError):
        if not isinstance(record.value, dict):
            found[record.place] = "it is not a JSON object"
        elif (task_id := str(record.value.get("task_id", record.place))) in found:
            found[f"{task_id} ({record.place})"] = "an earlier record has the same task_id"
        else:
            found[task_id] = record.value
    return found


def load(path: StrPath, read: Callable[[dict[str, Any]], Task], format_name: str) -> TaskSet:
    tasks = TaskSet()
    for task_id, record in records_by_id(path).items():
        try:
            if isinstance(record, str):
                raise TaskError(record)
            tasks[task_id] = read(record)
        except TaskError as error:
            tasks.skipped[task_id] = str(error)
    first = next((f"{task_id}: {cause}" for task_id, cause in tasks.skipped.items()), "it is empty")
    if not tasks:
        raise TaskError(f"{path} holds no {format_name} task ({first})")
    if tasks.skipped:
        warnings.warn(f"{path}: {len(tasks.skipped)} skipped ({first}). `.skipped` lists all.", stacklevel=3)
    return tasks
