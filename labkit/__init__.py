"""Write a verifier that an AI agent cannot satisfy without doing the work.

Names load on first use. That keeps `import labkit` quick, and keeps every check out of the
sandbox's server process, which imports this package too.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from labkit.any_task import attack, draft_checks
    from labkit.checks import (
        FIB_CHECKS,
        FIB_GOAL,
        behaves_like,
        keywords,
        prints_like,
        verify_goal,
        verify_many,
    )
    from labkit.loop import evaluate_iteration, read_rejections, rejections_by_reason, run_agent
    from labkit.redteam import Task
    from labkit.sandbox import doctor, run_python_code
    from labkit.scorecard import Program, Scorecard, audit

__version__ = "0.2.0"

__all__ = [
    "FIB_CHECKS",
    "FIB_GOAL",
    "Program",
    "Scorecard",
    "Task",
    "attack",
    "audit",
    "behaves_like",
    "doctor",
    "draft_checks",
    "evaluate_iteration",
    "keywords",
    "prints_like",
    "read_rejections",
    "rejections_by_reason",
    "run_agent",
    "run_python_code",
    "verify_goal",
    "verify_many",
]

_HOMES = ("sandbox", "checks", "scorecard", "loop", "any_task", "redteam")


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            module = import_module(f"labkit.{home}")
            if name in module.__all__:
                return getattr(module, name)
    raise AttributeError(f"module 'labkit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
