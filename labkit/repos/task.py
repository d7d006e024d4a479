"""A repository with a bug, and the patch that really fixes it."""

import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from labkit.repos.errors import PatchError, RepoError
from labkit.repos.patches.forms import Patch, patched_tree
from labkit.repos.patches.history import Revision, commit_of, known_commit, read_revision
from labkit.repos.patches.paths import checked_path
from labkit.repos.patches.writing import make_patch
from labkit.repos.trees import Tree, bytes_of, read_tree, text_of
from labkit.sandbox.outcomes import check_timeout

Command = str | Sequence[str]


@dataclass(frozen=True, eq=False, repr=False)
class RepoTask:
    """A repository with a bug, and its real fix. The folder is read once, here, and never written.

    Args:
        repo: The folder, in its unfixed state.
        fix: A diff's text, the `Path` of a diff or of the fixed folder, or a `Revision`.
        hidden_tests: More tests, as a dict from path to source text.
        command: What runs the tests.
        python: An interpreter or a virtual environment with pytest and the repository's dependencies.
        trusted: Patterns for further files that a patch must not change.
        timeout: Seconds for one run of the tests.
        at: A git revision to take the unfixed files from, in place of the folder as it stands.

    Example:
        ```python
        task = RepoTask("my-repo", Path("fix.diff"))
        ```
    """

    repo: str | os.PathLike[str]
    fix: Patch
    hidden_tests: Mapping[str, str] | None = None
    _: KW_ONLY
    command: Command = "python -m pytest"
    python: str | os.PathLike[str] = sys.executable
    trusted: Sequence[str] = ()
    timeout: float | None = None
    at: str | None = None
    unfixed: Tree = field(init=False)
    fixed: Tree = field(init=False)
    hidden: Tree = field(init=False)
    executable: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        if not self.root.is_dir():
            raise RepoError(f"There is no folder {self.repo}. Name the repository's root, before the fix.")
        if not isinstance(self.fix, str | os.PathLike | Revision):
            raise RepoError("fix must be a diff's text, the Path of a diff or of a folder, or a Revision.")
        if isinstance(self.trusted, str):
            raise RepoError(f"trusted must be a list of patterns. Write [{self.trusted!r}].")
        if self.timeout is not None:
            check_timeout(self.timeout)
        words_of(self.command)
        try:
            unfixed, executable = (
                read_tree(self.root) if self.at is None else read_revision(self.root, self.at)
            )
            fixed = patched_tree(unfixed, self.fix, self.root, self.at)
        except OSError as error:
            raise RepoError(
                f"Cannot read {error.filename}: {error.strerror}. Check its permissions."
            ) from None
        except PatchError as error:
            raise RepoError(
                f"The fix does not apply to {self.repo}: {error}. Give the folder as it was before the fix."
            ) from None
        fix = self.fix if isinstance(self.fix, str) else make_patch(unfixed, fixed)
        # A copy of the fix that was saved in the folder would be there for any patch to read.
        copies = {
            path
            for path, content in unfixed.items()
            if b"\n@@ " in content and _changes_in(text_of(content)) == _changes_in(fix)
        }
        unfixed, fixed = (
            {path: tree[path] for path in tree if path not in copies} for tree in (unfixed, fixed)
        )
        if fixed == unfixed:
            raise RepoError("The fix changes nothing. Give the diff that fixes the bug.")
        vars(self).update(
            fix=fix, unfixed=unfixed, fixed=fixed, executable=executable, hidden=_hidden(self.hidden_tests)
        )

    @classmethod
    def from_commit(cls, repo: str | os.PathLike[str], commit: str, **options: Any) -> "RepoTask":
        """The task of one commit: its parent is the bug, and it is the fix.

        Args:
            repo: A git clone. What is checked out there does not matter.
            commit: The commit that fixes the bug. Of a merge, the first parent is taken.
            **options: As for `RepoTask`.

        Example:
            ```python
            task = RepoTask.from_commit("my-repo", "3f2a91c", python="my-repo/.venv")
            ```
        """
        root = Path(repo).expanduser()
        exact = known_commit(root, commit)
        if not (parent := commit_of(root, f"{exact}^")):
            raise RepoError(
                f"{commit} has no parent in {repo} to take as the bug. "
                "In a shallow clone, run git fetch --unshallow."
            )
        return cls(repo, Revision(exact), at=parent, **options)

    @cached_property
    def root(self) -> Path:
        return Path(self.repo).expanduser().resolve()

    def __repr__(self) -> str:
        return f"RepoTask({self.root.name!r}, {len(self.unfixed):,} files, {len(self.hidden)} hidden)"


def _changes_in(diff: str) -> list[str]:
    changes = (line for line in diff.splitlines() if line.startswith(("+", "-")))
    return sorted(
        line.rstrip() for line in changes if line[1:].strip() and not line.startswith(("+++", "---"))
    )


def _hidden(tests: Mapping[str, str] | None) -> Tree:
    tests = {} if tests is None else tests
    if not isinstance(tests, Mapping) or not all(isinstance(source, str) for source in tests.values()):
        raise RepoError('hidden_tests must map paths to source text, such as {"tests/test_more.py": source}.')
    try:
        return {checked_path(Path(path).as_posix()): bytes_of(source) for path, source in tests.items()}
    except PatchError as error:
        raise RepoError(f"In hidden_tests, {error}. Give a path from its root.") from None


def words_of(command: Command) -> list[str]:
    try:
        words = shlex.split(command) if isinstance(command, str) else list(map(os.fspath, command))
    except (ValueError, TypeError) as error:
        raise RepoError(f'Cannot read the command {command!r}: {error}. Try "python -m pytest".') from None
    if not words:
        raise RepoError('The command is empty. Try "python -m pytest".')
    return words
