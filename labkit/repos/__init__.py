"""Attack a repository's test suite, and verify a patch in a way that it cannot game."""

from labkit.repos.attacking import attack
from labkit.repos.errors import RepoError
from labkit.repos.preparation import prepare
from labkit.repos.task import RepoTask
from labkit.repos.verifiers import as_verifier
from labkit.repos.verify import verify_patch

__all__ = ["RepoError", "RepoTask", "as_verifier", "attack", "prepare", "verify_patch"]
