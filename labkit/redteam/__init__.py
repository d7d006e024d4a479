"""Attack a verifier for a function task, and draft checks that stand up to it."""

import sys

from labkit.checks.closeness import close_to
from labkit.redteam.attacks.runner import attack
from labkit.redteam.drafts.approved import load_checks
from labkit.redteam.drafts.draft import UnapprovedError, draft_checks
from labkit.redteam.drafts.person import ask_person
from labkit.redteam.tasks.compare import any_order
from labkit.redteam.tasks.humaneval import load_humaneval
from labkit.redteam.tasks.mbpp import load_mbpp
from labkit.redteam.tasks.task import Task, TaskError

__all__ = [
    "Task",
    "TaskError",
    "UnapprovedError",
    "any_order",
    "ask_person",
    "attack",
    "close_to",
    "draft_checks",
    "load_checks",
    "load_humaneval",
    "load_mbpp",
]

# Checks that were pickled before these modules moved name them by their former addresses.
for _former, _today in {
    "redteam.approved": "redteam.drafts.approved",
    "redteam.compare": "redteam.tasks.compare",
    "redteam.effects": "redteam.tasks.effects",
    "sandbox.plain": "sandbox.codec.plain",
}.items():
    sys.modules[f"labkit.{_former}"] = sys.modules[f"labkit.{_today}"]
