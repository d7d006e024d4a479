"""Tasks in MBPP's format: the original one, or the sanitized one."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from labkit.checks.closeness import Same, close_to, equal_but_for_rounding
from labkit.files import StrPath
from labkit.redteam.tasks import task_sets
from labkit.redteam.tasks.compare import any_order
from labkit.redteam.tasks.literals import parse
from labkit.redteam.tasks.proposals import calls_in
from labkit.redteam.tasks.task import Task, TaskError


def load_mbpp(path: StrPath) -> task_sets.TaskSet:
    """Read a set of tasks, by id. Nothing in it is run. The calls in a task's asserts become its examples.

    Args:
        path: A `.json` or `.jsonl` file whose records have `prompt` or `text`, `code` and `test_list`.

    Example:
        ```python
        checks = draft_checks(load_mbpp("sanitized-mbpp.json")["2"]).approve()
        ```
    """
    return task_sets.load(path, task_of, "MBPP")


def task_of(record: dict[str, Any]) -> Task:
    goal, code = record.get("prompt") or record.get("text"), record.get("code")
    if not (isinstance(goal, str) and isinstance(code, str)):
        raise TaskError("it has no text under code, or under prompt or text")
    asserts = "\n".join(lines_of(record, "test_list"))
    try:
        solution, tests = parse(code), parse(asserts)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise TaskError(f"its code or its test_list is not valid Python: {error}") from error
    defined = {node.name for node in solution.body if isinstance(node, ast.FunctionDef)}
    function = next((name for name, _ in _calls(tests) if name in defined), None)
    if function is None:
        raise TaskError("its test_list calls no function that its code defines")
    bare = Task(goal=goal, function=function, reference=code, same=_comparison(tests, function))
    return replace(bare, examples=calls_in(asserts, bare, function))


def lines_of(record: dict[str, Any], field: str) -> list[str]:
    lines = record.get(field) or []
    lines = [lines] if isinstance(lines, str) else lines
    if not (isinstance(lines, list) and all(isinstance(line, str) for line in lines)):
        raise TaskError(f"its {field} is not a list of lines of Python")
    return lines


def _calls(tree: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    """Each call with the name of what it calls, outermost first."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                yield name, node


def _comparison(tests: ast.Module, function: str) -> Same:
    """What the tests overlook on purpose, an order or a rounding, is no part of the answer."""
    for name, call in _calls(tests):
        if name == function or not any(inner == function for inner, _ in _calls(call)):
            continue
        if name in ("set", "sorted"):
            return any_order
        for keyword in call.keywords if name == "isclose" else ():
            if isinstance(keyword.value, ast.Constant) and isinstance(keyword.value.value, float):
                return close_to(keyword.value.value)
    return equal_but_for_rounding
