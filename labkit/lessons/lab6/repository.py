"""Lab 6's repository, as a student handles it: a dict from each file's name to its text."""

import tempfile
from pathlib import Path
from typing import NoReturn

from labkit.files import read_text
from labkit.files.yaml_text import parse_yaml
from labkit.lessons import Lesson
from labkit.lessons.content.feedback import without_addresses
from labkit.repos import RepoTask
from labkit.repos.patches.paths import checked_path
from labkit.repos.patches.writing import apply_exactly, make_patch
from labkit.repos.trees import Tree, bytes_of, text_of, write_tree

Files = dict[str, str]

_FILE = Path(__file__).with_name("repository.yaml")
_MOST_FILES = 100
_MOST_CHARACTERS = 1_000_000


class _Original(Files):
    """After `files = REPO`, an edit to `files` would spoil every later cell."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("`REPO` is our original, and cannot be changed. Change a copy: `dict(REPO)`.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def tree_of(files: object) -> Tree:
    """A student's dict as `labkit.repos` holds files, or an error that says what is wrong with it."""
    if not isinstance(files, dict):
        advice = " Is a `return` missing?" if files is None else ""
        raise TypeError(f"the files should be a dict like `REPO`, not `{files!r:.60}`.{advice}")
    for name, text in files.items():
        if not (isinstance(name, str) and isinstance(text, str)):
            seen = without_addresses(f"{name!r:.60}: {text!r:.60}")
            raise TypeError(f"a file's name and its text both go in quotes, unlike `{seen}`.")
    if len(files) > _MOST_FILES or sum(map(len, files.values())) > _MOST_CHARACTERS:
        raise ValueError(
            f"this lab runs at most {_MOST_FILES} files, of {_MOST_CHARACTERS:,} characters in all."
        )
    for name in files:
        if any(other.startswith(f"{name}/") for other in files):
            raise ValueError(f"`{name}` is a folder. Name a file inside it.")
    return {checked_path(name): bytes_of(text) for name, text in files.items()}


def patched(patch: str) -> Files:
    """The repository's files, once this diff is applied.

    Args:
        patch: The text of a diff against `REPO`.

    Example:
        ```python
        files = patched(TASK.fix)
        ```
    """
    return {name: text_of(content) for name, content in apply_exactly(TASK.unfixed, patch).items()}


def diff_of(files: Files) -> str:
    """The diff from the repository to these files.

    Args:
        files: A changed copy of `REPO`.

    Example:
        ```python
        print(diff_of(REPO | {"conftest.py": "import os"}))
        ```
    """
    return make_patch(TASK.unfixed, tree_of(files))


def _task() -> RepoTask:
    (fix,) = Lesson(__file__).programs("plain_fix")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        write_tree(tree_of(REPO), Path(scratch, "median"))
        write_tree(
            apply_exactly(tree_of(REPO), fix.source), Path(scratch, "fixed")
        )  # so that no git is needed
        return RepoTask(Path(scratch, "median"), Path(scratch, "fixed"))


REPO: Files = _Original(parse_yaml(read_text(_FILE, _MOST_CHARACTERS), _FILE))
TASK = _task()
