"""Tasks from HumanEval-format JSON Lines."""

import ast
from typing import Any

from labkit.files import StrPath
from labkit.redteam.tasks import task_sets
from labkit.redteam.tasks.literals import parse
from labkit.redteam.tasks.proposals import calls_in
from labkit.redteam.tasks.task import Task, TaskError

_NEEDED = ("prompt", "canonical_solution", "entry_point")


def load_humaneval(path: StrPath) -> task_sets.TaskSet:
    """Read a set of tasks, by id. Nothing in it is run, and its `test` field is never used.

    Args:
        path: A `.jsonl` or `.jsonl.gz` file of records with `prompt`, `canonical_solution` and `entry_point`.

    Example:
        ```python
        checks = draft_checks(load_humaneval("HumanEval.jsonl.gz")["HumanEval/0"]).approve()
        ```
    """
    return task_sets.load(path, task_of, "HumanEval")


def task_of(record: dict[str, Any]) -> Task:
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
