"""The model-written tasks in data/, each with a second right solution and some wrong ones."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from runpy import run_path
from typing import NamedTuple

import yaml

from labkit import Task
from labkit.redteam.tasks.literals import read_value

DATA = Path(__file__).with_name("data")


class Trial(NamedTuple):
    task: Task
    right: str
    wrong: list[str]
    allowed: Callable[..., object]  # Stands in for the author. No draft sees it.


def records(name):
    return yaml.safe_load((DATA / f"{name}.yaml").read_text("utf-8"))


@cache
def _rules():
    return run_path(str(DATA / "input_rules.py"))


def rule(text):
    """The function that a field of a task file spells out. With none, everything is allowed."""
    return eval(text, _rules()) if text else lambda *args, **named: True


def trials(name):
    found = {}
    for record in records(name):
        task = Task(
            **{field: record[field] for field in ("goal", "function", "reference")},
            **{field: rule(record[field]) for field in ("valid", "same") if field in record},
            examples=[read_value(text) for text in record["examples"]],
        )
        wrong = [record["right"].replace(*slip) for slip in record["slips"]]
        found[record["name"]] = Trial(task, record["right"], wrong, rule(record.get("allowed")))
    return found
