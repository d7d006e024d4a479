"""Whose a piece of running code is: the tests', a library's, or the code's under test."""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterable
from enum import Enum
from os.path import abspath

globals()["__builtins__"] = dict(vars(builtins))


class Origin(Enum):
    TESTS = 1
    LIBRARY = 2
    CODE = 3  # and whatever cannot be placed, such as text given to `exec`


class Origins:
    def __init__(self, root: str, trusted: Iterable[str], libraries: Iterable[str]) -> None:
        self._root, self._trusted = root + os.sep, set(trusted)
        self._libraries = ("<frozen ", *(path + os.sep for path in libraries))
        self._known: dict[str, Origin] = {}

    def inside(self, path: object) -> str:
        """The path from the repository's root, or "" if it lies elsewhere."""
        full = abspath(str(path))
        return full[len(self._root) :].replace(os.sep, "/") if full.startswith(self._root) else ""

    def of(self, file: str) -> Origin:
        if file not in self._known:
            self._known[file] = self._place(file)
        return self._known[file]

    def _place(self, file: str) -> Origin:
        if file.startswith(self._libraries) and not file.startswith(self._root):
            return Origin.LIBRARY
        if file.startswith("<doctest ") or self.inside(file) in self._trusted:
            return Origin.TESTS
        return Origin.CODE
