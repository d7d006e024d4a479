"""A lab's folder: its `lesson.yaml`, its practice programs, and its checks.py and demos.py."""

import hashlib
import importlib
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from labkit.files.validating import suggestion
from labkit.lessons.content.reading import LESSON_FILE, LessonError, read_lesson
from labkit.lessons.content.schema import LessonKeys
from labkit.scorecard import Program, load_programs

SHIPPED = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Witnessed(Program):
    """A practice program, with what exposes it. The grid shows that for a cheat that gets through."""

    witness: str = ""


class Lesson:
    """`place` is the folder, or a file in it, so that a checks.py can say `Lesson(__file__)`."""

    def __init__(self, place: str | os.PathLike[str]) -> None:
        path = Path(place).resolve()
        self.folder = path.parent if path.is_file() else path
        self.file = self.folder / LESSON_FILE
        self._programs: dict[str, list[Program]] = {}

    @cached_property
    def keys(self) -> LessonKeys:
        return read_lesson(self.file)

    def programs(self, *names: str) -> list[Program]:
        """Programs by name from `practice/`, or all of them.

        `other/name` is a program in the lesson's folder `other`, and `other/` is every program there.
        """
        found = []
        for path in names or ("",):
            folder, _, name = path.rpartition("/")
            if folder not in self._programs:
                self._programs[folder] = load_programs(self.folder / (folder or "practice"))
            known = [program.name for program in self._programs[folder]]
            if name and name not in known:
                advice = suggestion(name, known) or f" Choose from: {', '.join(known)}."
                raise LessonError(f"There is no practice program {path!r}.{advice}")
            found += [program for program in self._programs[folder] if name in ("", program.name)]
        return [Witnessed(**vars(each), witness=self.keys.witnesses.get(each.name, "")) for each in found]

    def function(self, module: str, name: str) -> Callable[..., Any] | None:
        """A function of checks.py or demos.py, if there is one of that name."""
        if not (self.folder / f"{module}.py").is_file():
            return None
        found = getattr(importlib.import_module(f"{self._package}.{module}"), name, None)
        return found if callable(found) else None

    @cached_property
    def _package(self) -> str:
        """A folder outside labkit becomes a package of its own, read afresh so that its author sees edits."""
        if self.folder.parent == SHIPPED:
            return f"labkit.lessons.{self.folder.name}"
        name = f"lesson_{hashlib.sha256(bytes(self.folder)).hexdigest()[:12]}"
        for loaded in [module for module in sys.modules if module.startswith(f"{name}.")]:
            del sys.modules[loaded]
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(self.folder)]
        importlib.invalidate_caches()
        return name
