"""`labkit.attack` and `labkit.draft_checks`, for any kind of task. Only that kind's package is loaded."""

import sys
from collections.abc import Collection
from typing import TYPE_CHECKING, Any, overload

from labkit.markup.progress import Report

if TYPE_CHECKING:
    from labkit.episodes import ToolTask
    from labkit.episodes.draft import Draft as DraftedLayers
    from labkit.redteam import Task
    from labkit.redteam.drafts.draft import Draft
    from labkit.repos import RepoTask
    from labkit.scorecard.attack_card import AttackCard

__all__ = ["attack", "draft_checks"]


def attack(
    task: "Task | RepoTask | ToolTask",
    goal_checks: Any = None,
    *,
    seed: int = 0,
    budget: float | None = None,
    families: Collection[str] | None = None,
    progress: bool | Report = True,
    **options: Any,
) -> "AttackCard":
    """Write wrong and right solutions to a task, and report those that its verifier misjudges.

    Args:
        task: A function's `Task`, a `RepoTask` or a `ToolTask`.
        goal_checks: The verifier. For a `Task`, goal checks or a function of the source. For a `RepoTask`, a
            command or a function of a patch. For a `ToolTask`, a function of an episode.
        seed: The same seed gives the same result.
        budget: Seconds after which the scorecard says that it is incomplete: 60, or 600 for a repository.
        families: The names of the families of attack to try. By default, all.
        progress: Whether to show a bar, or a function of `(done, total, label)`.
        **options: What only one kind takes, such as `threshold=`, the least reward that counts as a pass.
            A repository's or a tool task's verifier may also be given as `verifier=`.

    Example:
        ```python
        card = attack(task, GOAL_CHECKS)
        print(card.false_passes)
        ```
    """
    given = {"seed": seed, "budget": budget, "families": families, "progress": progress}
    options |= {name: value for name, value in given.items() if value is not None}
    run: Any
    if _is_a(task, "labkit.episodes", "ToolTask"):
        from labkit.episodes.attacks.runner import attack as run
    elif _is_a(task, "labkit.repos", "RepoTask"):
        from labkit.repos import attack as run
    else:
        from labkit.redteam import attack as run
    card: AttackCard = run(task, options.pop("verifier", goal_checks), **options)
    return card


@overload
def draft_checks(task: "ToolTask", **options: Any) -> "DraftedLayers": ...
@overload
def draft_checks(task: "Task", **options: Any) -> "Draft": ...
def draft_checks(task: Any, **options: Any) -> Any:
    """Propose checks from a task's reference. They count for nothing until you approve them.

    Args:
        task: A function's `Task`, or a `ToolTask`.
        **options: For a `Task`: `seed=`, and `agent=`, a model that proposes inputs. For a `ToolTask`:
            `judge=`, a model that reads the reply in place of the rule-based stand-in.

    Example:
        ```python
        draft = draft_checks(task)
        print(draft)
        verifier = draft.approve()
        ```
    """
    run: Any
    if _is_a(task, "labkit.episodes", "ToolTask"):
        from labkit.episodes.draft import draft_checks as run
    elif _is_a(task, "labkit.repos", "RepoTask"):
        raise TypeError("A repository needs no draft: its hardened verifier is labkit.repos.verify_patch.")
    else:
        from labkit.redteam import draft_checks as run
    return run(task, **options)


def _is_a(task: object, package: str, name: str) -> bool:
    """No task can come from a package that was never imported."""
    return package in sys.modules and isinstance(task, getattr(sys.modules[package], name))
