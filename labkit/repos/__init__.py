"""Attack a repository's test suite, and verify a patch in a way that it cannot game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from labkit.repos.errors import RepoError
from labkit.repos.patches.history import Revision
from labkit.repos.preparation import prepare
from labkit.repos.reward_scripts import RewardScript
from labkit.repos.task import RepoTask
from labkit.repos.verifiers import as_verifier
from labkit.repos.verify import verify_patch

if TYPE_CHECKING:
    from labkit.repos.attacking import attack

__all__ = [
    "RepoError",
    "RepoTask",
    "Revision",
    "RewardScript",
    "as_verifier",
    "attack",
    "prepare",
    "verify_patch",
]


def __getattr__(name: str) -> Any:
    if name == "attack":  # it loads the whole red team, which a verdict does not need
        return import_module("labkit.repos.attacking").attack
    raise AttributeError(f"module 'labkit.repos' has no attribute {name!r}")
