"""One record of a task set as a task, and its own tests as a reward."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from labkit.redteam import Task, TaskError
from labkit.redteam.tasks import humaneval, mbpp
from labkit.redteam.tasks.literals import parse
from labkit.redteam.tasks.proposals import calls_in
from labkit.sandbox import run_calls

Record = dict[str, Any]

_FINISHED = "_labkit_tests_finished"
_TIMEOUT = 5
_BORROWED = 3


def has_a_known_format(record: Record) -> bool:
    return "test_list" in record or "entry_point" in record


def task_and_reward(record: Record) -> tuple[Task, Callable[[str], bool]]:
    if not has_a_known_format(record):
        raise TaskError("it has neither MBPP's test_list nor HumanEval's entry_point")
    task, before, tests = _of_mbpp(record) if "test_list" in record else _of_humaneval(record)

    def its_own_tests(source: str) -> bool:
        """They pass if they run to their end: as in HumanEval's harness, an early exit is a failure."""
        program = "\n".join([*before, source, *tests, f"def {_FINISHED}(): return True\n"])
        [call] = run_calls(program, _FINISHED, [()], _TIMEOUT)
        return call.value is True

    return task, its_own_tests


def _of_mbpp(record: Record) -> tuple[Task, list[str], list[str]]:
    parts = ("test_imports", "test_setup_code", "test_list")
    return mbpp.task_of(record), [], [line for part in parts for line in mbpp.lines_of(record, part)]


def _of_humaneval(record: Record) -> tuple[Task, list[str], list[str]]:
    """The prompt goes first, since the tests may use its helpers."""
    if not (isinstance(test := record.get("test"), str) and test.strip()):
        raise TaskError("it has no text under test")
    if not (task := humaneval.task_of(record)).examples:  # A few of the tests show what an input looks like.
        task = replace(task, examples=calls_in(test, task, task.function, "candidate")[:_BORROWED])
    try:
        parse(prompt := record["prompt"])
    except (SyntaxError, ValueError, RecursionError):  # It stops at a `def` line.
        prompt = ""
    needs_a_call = re.search(r"(?m)^def check\(", test) and not re.search(r"(?m)^check\(", test)
    return task, [prompt], [test, f"check({record['entry_point']})" if needs_a_call else ""]
