"""Run a command on a throwaway copy of a tree, confined, in the task's Python environment."""

import json
import os
import pkgutil
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from labkit.repos.errors import RepoError
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree, write_tree
from labkit.sandbox import CommandResult, backend, run_command
from labkit.sandbox.processes.launch import clean_environment

_DESCRIBE = """
import json, pkgutil, sys
print(json.dumps([sys.prefix, sys.base_prefix, sys.path, [module.name for module in pkgutil.iter_modules()]]))
"""


@dataclass(frozen=True)
class Interpreter:
    executable: str
    prefixes: tuple[Path, ...]
    import_path: tuple[Path, ...]
    modules: frozenset[str]


@cache
def interpreter(python: str) -> Interpreter:
    """Ask a Python, or an environment's, where its files are. It is the user's own, so it is trusted."""
    if backend.is_delegated():  # a graded notebook can start no process to ask, and has only its own Python
        modules = frozenset(module.name for module in pkgutil.iter_modules())
        return Interpreter(sys.executable, (Path(sys.prefix), Path(sys.base_prefix)), (), modules)
    named = Path(python).expanduser()
    places = [named / "bin" / "python", named / "Scripts" / "python.exe", named / "python.exe", named]
    found = next(filter(None, map(shutil.which, places)), None)
    try:
        asked = [os.path.abspath(found or named), "-I", "-c", _DESCRIBE]
        answer = subprocess.run(asked, capture_output=True, timeout=120, check=True)
        prefix, base, path, modules = json.loads(answer.stdout.splitlines()[-1])
    except (OSError, subprocess.SubprocessError, ValueError, IndexError):
        raise RepoError(
            f"Cannot run {python} as Python. Name an interpreter or a virtual environment."
        ) from None
    return Interpreter(asked[0], (Path(prefix), Path(base)), tuple(map(Path, path)), frozenset(modules))


def import_roots(task: RepoTask) -> list[str]:
    """Where the repository's packages are imported from: its root, `src`, and what an install names."""
    python = interpreter(os.fspath(task.python))
    ours = [path for path in python.import_path if path.resolve().is_relative_to(task.root)]
    named = ["src", *(path.resolve().relative_to(task.root).as_posix() for path in ours)]
    inner = [root for root in named if any(path.startswith(f"{root}/") for path in task.fixed)]
    return list(dict.fromkeys(["", *(root for root in inner if f"{root}/__init__.py" not in task.fixed)]))


@dataclass(frozen=True)
class Workplace:
    """A folder that holds the copy, and is the only place that its commands can write."""

    task: RepoTask
    folder: Path

    @property
    def copy(self) -> Path:
        return self.folder / "repo"

    def roots(self) -> list[str]:
        return [str(self.copy / root) for root in import_roots(self.task)]

    def run(self, argv: Sequence[str], timeout: float, import_path: Sequence[str] = ()) -> CommandResult:
        """`python` and `pytest` at the start of `argv` mean the task's own."""
        python, scratch = interpreter(os.fspath(self.task.python)), str(self.folder / "tmp")
        tools = os.path.dirname(python.executable)
        env = clean_environment() | {
            "HOME": scratch,
            "TMPDIR": scratch,
            "TEMP": scratch,
            "PYTHONNOUSERSITE": "1",
        }
        env["PATH"] = os.pathsep.join([tools, os.defpath])
        del env["PYTHONHASHSEED"]  # a test that depends on the order of a set must be seen to flake
        if import_path:
            env["PYTHONPATH"] = os.pathsep.join(import_path)
        if argv[0] in ("python", "python3"):
            argv = [python.executable, *argv[1:]]
        elif sys.platform == "win32":  # there, the child's PATH does not find the child
            argv = [shutil.which(argv[0], path=tools) or argv[0], *argv[1:]]
        return run_command(
            argv,
            folder=self.copy,
            env=env,
            readable=_readable(python),
            writable=[self.folder],
            timeout=timeout,
        )


def _readable(python: Interpreter) -> list[Path]:
    """The environment, but never the user's folder, where hidden tests and the fix may lie."""
    parts = [prefix / part for prefix in python.prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    return [*parts, Path(python.executable).resolve()]


@contextmanager
def workplace(task: RepoTask, tree: Tree) -> Iterator[Workplace]:
    with tempfile.TemporaryDirectory(prefix="labkit-repo-", ignore_cleanup_errors=True) as folder:
        place = Workplace(task, Path(folder).resolve())
        write_tree(tree, place.copy, task.executable)
        (place.folder / "tmp").mkdir()
        yield place
