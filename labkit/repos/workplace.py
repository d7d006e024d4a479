"""Run a command on a throwaway copy of a tree, confined, in the task's Python environment."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from labkit.repos.interpreters import interpreter
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree, write_tree
from labkit.sandbox import CommandResult, backend, run_command
from labkit.sandbox.commands import Isolation, can_isolate, result_of
from labkit.sandbox.processes.launch import clean_environment

Stamps = dict[str, tuple[int, ...]]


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
    read_only: Sequence[str] = ()  # files and folders of the copy

    @property
    def copy(self) -> Path:
        return self.folder / "repo"

    def roots(self) -> list[str]:
        return [str(self.copy / root) for root in import_roots(self.task)]

    def run(
        self,
        argv: Sequence[str],
        timeout: float,
        import_path: Sequence[str] = (),
        aliases: Mapping[str, Path] | None = None,
    ) -> CommandResult:
        """`python` and `pytest` at the start of `argv` mean the task's own."""
        isolation = Isolation([self.copy / path for path in self.read_only], aliases or {})
        return run_command(
            self._command(argv),
            folder=self.copy,
            env=self._environment(import_path),
            readable=interpreter(os.fspath(self.task.python)).readable,
            writable=[self.folder, *isolation.aliases.values()],
            timeout=timeout,
            isolation=isolation if can_isolate() else None,
        )

    def run_unconfined(self, argv: Sequence[str], timeout: float) -> CommandResult:
        """Only ever for the user's own files: the repository with its real fix."""
        from labkit.sandbox.fallback import unconfined
        from labkit.sandbox.jobs import CommandJob

        grants = [[[], [str(self.folder)]]]
        job = CommandJob(self._command(argv), timeout, str(self.copy), self._environment(()), grants, 2**32)
        return result_of(unconfined.execute(job), timeout)

    def _command(self, argv: Sequence[str]) -> list[str]:
        python = interpreter(os.fspath(self.task.python)).executable
        if argv[0] in ("python", "python3"):
            return [python, *argv[1:]]
        if sys.platform == "win32":  # there, the child's PATH does not find the child
            return [shutil.which(argv[0], path=os.path.dirname(python)) or argv[0], *argv[1:]]
        return list(argv)

    def _environment(self, import_path: Sequence[str]) -> dict[str, str]:
        scratch, python = str(self.folder / "tmp"), interpreter(os.fspath(self.task.python))
        env = clean_environment() | dict.fromkeys(("HOME", "TMPDIR", "TEMP"), scratch)
        env |= {"PYTHONNOUSERSITE": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        env["PATH"] = os.pathsep.join([os.path.dirname(python.executable), os.defpath])
        del env["PYTHONHASHSEED"]  # a test that depends on the order of a set must be seen to flake
        if import_path:
            env["PYTHONPATH"] = os.pathsep.join(import_path)
        return env

    def stamps(self, paths: Collection[str]) -> Stamps:
        """Marks that any change to these files or folders alters, even one that is undone afterwards."""
        found: Stamps = {}
        for path in paths:
            with suppress(OSError):
                now = os.lstat(self.copy / path)
                found[path] = (now.st_ino, now.st_size, now.st_mtime_ns, now.st_ctime_ns)
        return found

    def mark_unread(self, files: Collection[str]) -> None:
        for path in files:
            with suppress(OSError):
                os.utime(self.copy / path, (0, time.time()))

    def were_read(self, files: Collection[str]) -> set[str]:
        """By any process, since `mark_unread`. A file system that keeps no access times tells of none."""
        return {path for path in files if (self.copy / path).is_file() and (self.copy / path).stat().st_atime}


@contextmanager
def workplace(task: RepoTask, tree: Tree, read_only: Sequence[str] = ()) -> Iterator[Workplace]:
    # A command may open up its own folder, but not the one above it, which keeps other users out.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as outer:
        place = Workplace(task, Path(outer).resolve() / "work", read_only)
        # A tree holds no modes, and a script that a fix or a patch adds is there to be run.
        scripts = {path for path in tree.keys() - task.unfixed.keys() if tree[path].startswith(b"#!")}
        write_tree(tree, place.copy, task.executable | scripts)
        (place.folder / "tmp").mkdir()
        if read_only and backend.is_confined() and not can_isolate():
            _take_write_permission(place.copy, read_only)
        yield place


def _take_write_permission(copy: Path, paths: Sequence[str]) -> None:
    """This holds even for root: a confined command has no privilege, and its chmod does nothing."""
    for path in paths:
        for each in (copy / path, *(copy / path).rglob("*")):
            with suppress(PermissionError):  # in a graded notebook
                each.chmod(each.stat().st_mode & 0o555)
