"""Tasks from HumanEval-format JSON Lines."""

import ast
import gzip
import io
import json
import os
import re
import warnings
import zlib
from pathlib import Path
from typing import Any

from labkit.files import decode, read_bytes
from labkit.redteam.tasks.literals import parse
from labkit.redteam.tasks.proposals import calls_in
from labkit.redteam.tasks.task import Task, TaskError

MAX_BYTES = 64 * 2**20
_NEEDED = ("prompt", "canonical_solution", "entry_point")


class TaskSet(dict[str, Task]):
    """Tasks by id, in the file's order. `skipped` maps each record that did not load to the cause."""

    def __init__(self) -> None:
        super().__init__()
        self.skipped: dict[str, str] = {}

    def __missing__(self, task_id: str) -> Task:
        if task_id in self.skipped:
            raise TaskError(f"{task_id} did not load: {self.skipped[task_id]}")
        raise KeyError(f"there is no task {task_id!r}; the ids begin {', '.join(list(self)[:3])}")


def load_humaneval(path: str | os.PathLike[str]) -> TaskSet:
    """Read a `.jsonl` or `.jsonl.gz` file. Nothing in it is run, and its `test` field is never used."""
    tasks = TaskSet()
    for label, record in _records(_read_text(Path(path))):
        task_id = str(record.get("task_id", label)) if isinstance(record, dict) else label
        try:
            if task_id in tasks or task_id in tasks.skipped:
                task_id = f"{task_id} ({label})"
                raise TaskError("an earlier record has the same task_id")
            tasks[task_id] = _task(record)
        except TaskError as error:
            tasks.skipped[task_id] = str(error)
    first = next((f"{task_id}: {cause}" for task_id, cause in tasks.skipped.items()), "it is empty")
    if not tasks:
        raise TaskError(f"{path} holds no HumanEval task ({first})")
    if tasks.skipped:
        warnings.warn(f"{path}: {len(tasks.skipped)} skipped ({first}). `.skipped` lists all.", stacklevel=2)
    return tasks


def _read_text(path: Path) -> str:
    data = read_bytes(path, MAX_BYTES, advice="Split it.", error=TaskError)
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise TaskError(f"cannot unpack {path}: {error}. Download it again") from error
    if len(data) > MAX_BYTES:
        raise TaskError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB; split it")
    return decode(data)


def _records(text: str) -> list[tuple[str, Any]]:
    """Each JSON value with its place in the file. Records may span lines, or sit in one array."""
    records: list[tuple[str, Any]] = []
    decoder, content, position, counted, line = json.JSONDecoder(), re.compile(r"[^\s\ufeff]"), 0, 0, 1
    while found := content.search(text, position):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        try:
            value, position = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError):
            value, position = None, text.find("\n", found.start()) + 1 or len(text)
        if isinstance(value, list):
            records += [(f"line {line}, item {number}", item) for number, item in enumerate(value, 1)]
        else:
            records.append((f"line {line}", value))
    return records


def _task(record: Any) -> Task:
    if not isinstance(record, dict):
        raise TaskError("it is not a JSON object")
    if missing := [key for key in _NEEDED if not isinstance(record.get(key), str)]:
        raise TaskError(f"it has no text under {', '.join(missing)}")
    prompt, solution, function = (record[key] for key in _NEEDED)
    bare = Task(goal=prompt.strip(), function=function, reference=prompt + solution)
    example_test = record.get("example_test")
    examples = calls_in(example_test if isinstance(example_test, str) else "", bare, function, "candidate")
    examples = examples or calls_in(_docstring(bare) or prompt, bare, function)
    return Task(goal=bare.goal, function=function, reference=bare.reference, examples=examples)


def _docstring(task: Task) -> str:
    """The function's docstring as typed, so that an escape inside an example is still an escape."""
    for node in parse(task.reference).body:
        if isinstance(node, ast.FunctionDef) and node.name == task.function and ast.get_docstring(node):
            return ast.get_source_segment(task.reference, node.body[0]) or ""
    return ""
