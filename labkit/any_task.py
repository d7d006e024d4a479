"""`labkit.attack`, for a function's task or a repository's."""

from collections.abc import Collection
from typing import Any

from labkit import redteam, repos
from labkit.markup.progress import Report
from labkit.redteam.attacks.card import AttackCard

__all__ = ["attack"]


def attack(
    task: redteam.Task | repos.RepoTask,
    goal_checks: Any = None,
    *,
    seed: int = 0,
    budget: float | None = None,
    families: Collection[str] | None = None,
    progress: bool | Report = True,
    **for_a_repository: Any,
) -> AttackCard:
    """Write wrong and right solutions to `task`, and report those that its verifier misjudges.

    For a `Task`, the verifier is its goal checks. For a `RepoTask` it is a command or a function of a patch,
    and may be passed as `verifier=`. The same `seed` gives the same result. After `budget` seconds, by
    default 60 for a function and 600 for a repository, the scorecard says that it is incomplete.
    """
    given = {"seed": seed, "budget": budget, "families": families, "progress": progress}
    options: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if isinstance(task, repos.RepoTask):
        return repos.attack(task, **{"verifier": goal_checks} | options | for_a_repository)
    return redteam.attack(task, goal_checks, **options, **for_a_repository)
