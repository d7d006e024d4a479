"""A task whose reference is a function, not text."""

import re
import threading
from collections import Counter as Tally

import pytest
from IPython.core.interactiveshell import InteractiveShell

from labkit import Task
from labkit.redteam import TaskError

CAT = re.compile(r"\bcat\b", re.IGNORECASE)
WEIGHTS = {"cat": 2}
LOCK = threading.Lock()


def found(text):
    return Tally(word.lower() for word in CAT.findall(text))


def cats(text):
    return sum(WEIGHTS[word] * count for word, count in found(text).items())


def test_a_function_brings_its_imports_constants_and_helpers():
    task = Task(goal="Two points for a <cat>.", reference=cats, examples=[("Cat, cats, cat",)])
    assert task.function == "cats"
    assert task.worked_examples() == ["cats('Cat, cats, cat') == 4"]
    assert "== 4" in task._repr_html_()
    assert "<cat>" not in task._repr_html_()


def test_a_function_and_a_class_from_a_notebook_cell():
    shell = InteractiveShell()
    shell.run_cell(
        "from dataclasses import dataclass\n@dataclass\nclass Box:\n    side: int", store_history=True
    )
    shell.run_cell("side = object()\ndef area(side):\n    return Box(side).side ** 2", store_history=True)
    task = Task(goal="A square's area.", reference=shell.user_ns["area"], examples=[(3,)])
    assert task.worked_examples() == ["area(3) == 9"]


def locked(n):
    with LOCK:
        return n


@pytest.mark.parametrize(
    ("reference", "cause"), [(locked, "uses `LOCK`"), (lambda n: n, "write it with `def`")]
)
def test_what_cannot_be_written_out_is_named(reference, cause):
    with pytest.raises(TaskError, match=cause):
        Task(goal="Return n.", reference=reference)
