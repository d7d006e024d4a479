"""Start processes for students' notebooks: confined forks where that works, plain subprocesses elsewhere."""

import ast
import json
import queue
import subprocess
import tempfile
import threading
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from grading.assignments.master import Master
from grading.engine.boundary.magics import parse
from labkit.sandbox import is_confined, limits
from labkit.sandbox.processes import other_user
from labkit.sandbox.processes.launch import clean_environment, python_command
from labkit.sandbox.processes.process_tree import ProcessTree

if TYPE_CHECKING:
    from labkit.sandbox.linux.client import Child, ForkServer

_SERVER = "grading.engine.student_side.server"
_OWN_FOLDERS = ("HOME", "USERPROFILE", "TEMP")
_COMMON = ("labkit.loop", "labkit.scorecard", "numpy.random", "numpy.testing", "pandas", "matplotlib.pyplot")


def launcher_for(masters: tuple[Master, ...], course_root: Path, given: Collection[str] = ()) -> "Launcher":
    """The same one as last time, if it would do the same, since its server may be warm already."""
    modules = [name for name in _imported_modules(masters) if name.partition(".")[0] not in given]
    readable = json.dumps(masters[0].settings.readable)
    return _last(str(course_root), " ".join(modules), " ".join(sorted(given)), readable)


class Launcher:
    def __init__(self, course_root: str, modules: str, given: str, readable: str) -> None:
        self._environment = {
            "COURSE": course_root,
            "PRELOAD": modules,
            "GIVEN_MODULES": given,
            "READABLE": readable,
        }
        self._server: ForkServer | None = None
        self._spare: Child | None = None  # confined while the one before it works

    def start(self) -> "Child | PlainProcess":
        if not is_confined():
            return PlainProcess(self._environment)
        server = self.warm_up()
        child = self._spare or server.start("notebook")
        self._spare = server.start("notebook")
        return child

    def warm_up(self) -> "ForkServer":
        from labkit.sandbox.linux.client import ForkServer

        self._server = self._server or ForkServer(_SERVER, self._environment)
        return self._server

    def reset(self) -> str:
        """Drop a server that failed, and return its last words."""
        server, self._server, self._spare = self._server, None, None
        return server.last_words() if server else "it could not start"


_last = lru_cache(maxsize=1)(Launcher)


def _imported_modules(masters: tuple[Master, ...]) -> list[str]:
    """What the released notebooks import. It is the same for every student, so it is loaded once."""
    modules = []
    cells = [cell for master in masters for cell in master.cells if cell.is_code and not cell.is_demo]
    for cell in cells:
        with suppress(SyntaxError):
            for statement in parse(cell.released).body:
                if isinstance(statement, ast.Import):
                    modules += [alias.name for alias in statement.names]
                elif isinstance(statement, ast.ImportFrom) and statement.module:
                    modules.append(statement.module)
    # Where a solution or a test needs one of these, that gives nothing away.
    modules += [name for name in _COMMON if any(name.partition(".")[0] in cell.source for cell in cells)]
    return [name for name in modules if name.partition(".")[0] != "grading"]


class PlainProcess:
    """What a confined child offers, from an ordinary subprocess."""

    def __init__(self, environment: dict[str, str]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True)
        self.folder = str(Path(self._scratch.name).resolve())  # as the process itself will name it
        self.exit_code: int | None = None
        self.channel = bytearray()
        other_user.hand_over(self.folder)
        self._has_orders = False
        self._process = ProcessTree(
            python_command(_SERVER),
            limits.NOTEBOOK_MEMORY,
            env=clean_environment() | environment | dict.fromkeys(_OWN_FOLDERS, self.folder),
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.pid = self._process.pid
        self._lines: queue.Queue[bytes] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")

    def send(self, data: bytes) -> None:
        if not self._has_orders:  # its files are laid out, and none of the student's code has run
            other_user.hand_over(self.folder)
            self._has_orders = True
        assert self._process.stdin is not None
        with suppress(OSError, ValueError):
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def pump(self, seconds: float) -> None:
        with suppress(queue.Empty):
            if line := self._lines.get(timeout=seconds):
                self.channel += line
            else:
                self.close()

    def close(self) -> None:
        assert self._process.stdin is not None
        self._process.end()
        self.exit_code = self._process.returncode
        with suppress(OSError):
            self._process.stdin.close()
        self._scratch.cleanup()
