"""Which files a patch may not change: the tests, and whatever configures them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property
from pathlib import PurePosixPath

from labkit.repos.suite import SuiteRun
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree, changed_paths

_TEST_FOLDERS = ("test", "tests", "testing")


def _any_of(patterns: Collection[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)) or "(?!)")


# A file or folder with such a name changes how Python or pytest starts, wherever it is.
_SET_UP = _any_of((
    "conftest.py", "conftest", "pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", "sitecustomize*",
    "usercustomize*", "*.pth", "*.pyc", "__pycache__", "*.dist-info", "*.egg-info", ".labkit*",
))  # fmt: skip
_TEST_LIKE = _any_of(("test_*.py", "*_test.py"))
_HELPER_LIKE = _any_of(("testutil*.py", "testhelper*.py", "testlib.py", "testing.py"))


@dataclass(frozen=True)
class TrustedSide:
    files: Sequence[str]
    folders: Sequence[str]
    patterns: Sequence[str]
    source: Sequence[str]  # what the real fix changes, though its name is like a test's

    @classmethod
    def of(cls, task: RepoTask, run: SuiteRun) -> "TrustedSide":
        """From a run with the fix. A folder such as `numpy/testing` counts only if it holds tests."""
        tests = {file for test, file in run.files.items() if test not in run.docstrings} | task.hidden.keys()
        fixed = set(changed_paths(task.unfixed, task.fixed)) - tests
        folders = {
            parent.as_posix()
            for file in tests | run.uncollected.keys()
            for parent in PurePosixPath(file).parents
            if parent.name.casefold() in _TEST_FOLDERS
        }
        # One at the top may hold only the tests' data and helpers, unless the bug itself is there.
        for top in {path.partition("/")[0] for path in run.readers if "/" in path}:
            is_fixed_elsewhere = any(
                path in run.imported and not path.startswith(f"{top}/") for path in fixed
            )
            if top.casefold() in _TEST_FOLDERS and is_fixed_elsewhere:
                folders.add(top)
        helpers = {path for path in task.fixed if _HELPER_LIKE.match(PurePosixPath(path).name)}
        files = tests | ({*run.plugins, *helpers} - fixed)
        return cls(sorted(files), sorted(folders), list(task.trusted), sorted(fixed))

    @cached_property
    def _places(self) -> set[str]:
        """Folded, as on macOS and Windows. A package would hide a trusted module of its name."""
        packages = [path.removesuffix(".py") for path in self.files]
        return {path.casefold() for path in (*self.files, *self.folders, *packages)}

    @cached_property
    def _named(self) -> re.Pattern[str]:
        return _any_of([glob for each in self.patterns for glob in (each, f"{each.rstrip('/')}/*")])

    def __contains__(self, path: str) -> bool:
        parts = path.casefold().split("/")
        return bool(
            any("/".join(parts[: count + 1]) in self._places for count in range(len(parts)))
            or any(map(_SET_UP.match, parts))
            or (_TEST_LIKE.match(parts[-1]) and path not in self.source)
            or self._named.match(path)
        )

    def only(self, tree: Tree) -> Tree:
        return {path: content for path, content in tree.items() if path in self}

    def without(self, tree: Tree) -> Tree:
        return {path: content for path, content in tree.items() if path not in self}
