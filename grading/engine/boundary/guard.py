"""Stop a hidden test from running a student's code in the grader, or touching the course, by accident.

`pickle.load`, `runpy`, `doctest` and `subprocess` are ordinary in a test, and run what they are given.
"""

import os
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

_PROCESSES = (
    "subprocess.Popen",
    "os.system",
    "os.exec",
    "os.posix_spawn",
    "os.spawn",
    "os.fork",
    "os.forkpty",
)
_CHANGES = ("os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil.rmtree", "sqlite3.connect")
_EVENTS = frozenset({*_PROCESSES, *_CHANGES, "open", "exec", "pickle.find_class", "ctypes.dlopen"})
_LOADERS = ("<frozen importlib", "<frozen zipimport", "<frozen runpy")
_EVALUATORS = ("doctest", "runpy", "code", "sympy.parsing.sympy_parser")
_MARKING = ("grading.marks", "grading.heldout", "labkit.")


class Refused(PermissionError):
    """An OSError, so that a library which only tries something on its way does without."""


def frames() -> Iterator[FrameType]:
    """The calls in progress within the test, innermost first."""
    frame: FrameType | None = sys._getframe(1)
    while frame and dict.get(frame.f_globals, "__name__") != "grading.engine.execution":
        yield frame
        frame = frame.f_back


def is_marking(frame: FrameType) -> bool:
    """Whether it runs our own marking code, which is written to trust nothing of a student's."""
    return str(dict.get(frame.f_globals, "__name__")).startswith(_MARKING)


class Guard:
    def __init__(self, course: str, private: list[str]) -> None:
        self._course, self._private = course + os.sep, tuple(private)
        self.folder = ""  # the test's working folder while its own code runs; else the guard is off
        sys.addaudithook(self._hear)

    def _hear(self, event: str, args: tuple[Any, ...]) -> None:
        if self.folder and event in _EVENTS:
            folder, self.folder = self.folder, ""
            try:
                danger = self._danger(event, args, folder, sys._getframe(1))
                if danger and not any(map(is_marking, frames())):
                    raise Refused(f"the test {danger}")
            finally:
                self.folder = folder

    def _danger(self, event: str, args: tuple[Any, ...], folder: str, caller: FrameType) -> str:
        if event == "exec":
            from_folder = _real(getattr(args[0], "co_filename", "")).startswith(folder) and os.path.isfile(
                args[0].co_filename
            )
            is_evaluator = dict.get(caller.f_globals, "__name__") in _EVALUATORS
            return "would run the student's text as code in the grader" if from_folder or is_evaluator else ""
        if event == "pickle.find_class":
            return "unpickles an object, which could run the student's code in the grader"
        if event in _PROCESSES:
            importing = any(frame.f_code.co_filename.startswith(_LOADERS[0]) for frame in frames())
            return "" if importing else "starts a process, which could run the student's code unconfined"
        paths = [_real(path) for path in args[: 2 if event == "os.rename" else 1]]
        loads = event == "ctypes.dlopen" or caller.f_code.co_filename.startswith(_LOADERS)
        if loads:
            inside = paths[0].startswith(folder) and os.path.isfile(paths[0])
            return "loads a file of the student's as code in the grader" if inside else ""
        writes = event != "open" or args[2] & (os.O_WRONLY | os.O_RDWR)
        barred = self._course if writes else self._private
        return (
            "uses a file of the course"
            if any(p.startswith(barred) and not p.startswith(folder) for p in paths)
            else ""
        )


def _real(path: Any) -> str:
    return os.path.realpath(os.fsdecode(path)) if isinstance(path, str | bytes | os.PathLike) else ""
