"""The fallback where there is no confinement: a clean environment, an empty folder and a time limit.

Programs go to warm interpreters. Streams are files, because those can be polled alike on every system.
"""

import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import IO

from labkit.sandbox import limits
from labkit.sandbox.child.program_main import STARTED
from labkit.sandbox.codec import plain
from labkit.sandbox.fallback import interpreter_main
from labkit.sandbox.fallback.interpreter_main import FOLDER, FORKS, STREAMS, TAKES_TURNS
from labkit.sandbox.jobs import CallsJob, CommandJob, Job, ProgramJob, as_data
from labkit.sandbox.processes import other_user
from labkit.sandbox.processes.launch import clean_environment, python_command
from labkit.sandbox.processes.process_tree import ProcessTree, end_group
from labkit.sandbox.processes.watch import watch
from labkit.sandbox.report import Report
from labkit.sandbox.traceless import can_take_a_turn

_SPARES = min(4, os.cpu_count() or 1)  # without fork, starting Python is most of a run, so it is done early
_GLANCE = 0.005  # seconds between looks at a run's files


def execute(job: Job) -> Report:
    if not isinstance(job, CommandJob):
        return _pool.execute(job)
    try:
        command = _Command(job)
    except OSError as error:
        return Report(127, "", 0.0, b"", f"cannot run {job.argv[0]}: {error.strerror}\n".encode(), b"")
    with closing(command):
        return watch(command, job, command.tree.members)


class Pool:
    """Interpreters that are waiting for a program."""

    def __init__(self, forks: bool = hasattr(os, "fork")) -> None:
        self._forks = forks
        self._new: list[_Interpreter] = []
        self._used: list[_Interpreter] = []
        self._lock = threading.Lock()

    def execute(self, job: ProgramJob | CallsJob) -> Report:
        line = plain.encode(as_data(job), typed=True) + b"\n"
        if isinstance(job, CallsJob):
            job = job._replace(is_enough=None)  # a run that is stopped costs a new interpreter
        may_share = self._forks or can_take_a_turn(job)
        interpreter = self._take(may_share)
        with ExitStack() as unless_kept:
            unless_kept.callback(interpreter.close)
            with closing(_Program(interpreter)) as run:
                run.start(line, may_share)
                self._stock_up()
                report = watch(run, job)
            # A program that ran out of memory may have left the heap in pieces.
            if run.left_it_ready and (self._forks or b"MemoryError" not in report.channel[-4096:]):
                unless_kept.pop_all()
                with self._lock:
                    self._used.append(interpreter)
        return report

    def _take(self, may_share: bool) -> "_Interpreter":
        with self._lock:
            for waiting in (self._used, self._new) if may_share else (self._new,):
                while waiting:
                    if (interpreter := waiting.pop(0)).is_waiting():
                        return interpreter
                    interpreter.close()
        return _Interpreter(FORKS if self._forks else TAKES_TURNS)

    def _stock_up(self) -> None:
        with self._lock:
            while not self._forks and len(self._new) < _SPARES:
                self._new.append(_Interpreter(TAKES_TURNS))


_pool = Pool()

if sys.platform != "win32":
    os.register_at_fork(after_in_child=lambda: _pool.__init__())  # type: ignore[misc]


class _Interpreter:
    """Our end of `interpreter_main`."""

    def __init__(self, way: str) -> None:
        cleanup = ExitStack()
        self.close = weakref.finalize(self, _clean_up, cleanup, os.getpid())
        self.forks, self.pid = way == FORKS, 0
        self.root = Path(tempfile.mkdtemp(prefix="labkit-")).resolve()
        cleanup.callback(shutil.rmtree, self.root, ignore_errors=True)
        other_user.let_through(self.root)
        with (self.root / "errors").open("wb") as errors:
            self.tree = ProcessTree(
                python_command(interpreter_main.__name__, way, str(self.root)),
                limits.MEMORY,
                env=clean_environment(),
                cwd=self.root,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        assert self.tree.stdin is not None
        self.orders = cleanup.enter_context(self.tree.stdin)
        cleanup.callback(self.tree.end)
        self._notes: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(self.tree.stdout, self._notes), daemon=True).start()

    def is_waiting(self) -> bool:
        return self.tree.poll() is None and self.hear(0) is None

    def hear(self, seconds: float) -> int | None:
        """Wait up to `seconds` for a run to end, and return its exit code."""
        with suppress(queue.Empty):
            while note := self._notes.get(timeout=seconds):
                word, number = note.split()
                if word == b"exit":
                    self.pid = 0
                    return int(number)
                self.pid = int(number)
            self._notes.put(b"")
            with suppress(subprocess.TimeoutExpired):  # a program may close the pipe and carry on
                return self.tree.wait(seconds)
        return self.tree.poll() if self._notes.empty() else None


def _listen(pipe: IO[bytes], notes: "queue.SimpleQueue[bytes]") -> None:
    """Windows cannot wait on a pipe with a time limit, so a thread does the waiting."""
    with pipe:
        rest = b""
        while data := pipe.read(4096):
            *lines, rest = (rest + data).split(b"\n")
            for line in lines:
                if line.startswith((b"pid ", b"exit ")):  # a sitecustomize may print
                    notes.put(line)
    notes.put(b"")


def _clean_up(cleanup: ExitStack, owner: int) -> None:
    if os.getpid() == owner:  # a forked copy of this process must leave the original's interpreters alone
        cleanup.close()


class _Run:
    """A new folder with a file for each stream."""

    def __init__(self, parent: Path | None) -> None:
        self.exit_code: int | None = None
        self.stdout, self.stderr, self.channel = bytearray(), bytearray(), bytearray()
        self._place = Path(tempfile.mkdtemp(prefix="labkit-", dir=parent))
        self._files = [(self._place / name).open("x+b", buffering=0) for name in STREAMS]

    def _read(self) -> None:
        for file, stream in zip(self._files, (self.stdout, self.stderr, self.channel), strict=True):
            while len(stream) <= limits.RETURNED and (data := file.read(limits.MB // 8)):
                stream += data

    def _remove(self) -> None:
        for file in self._files:
            file.close()
        shutil.rmtree(self._place, ignore_errors=True)


class _Program(_Run):
    def __init__(self, interpreter: _Interpreter) -> None:
        super().__init__(interpreter.root)
        self._interpreter = interpreter
        self.pid, self.folder, self.left_it_ready = 0, str(self._place / FOLDER), False
        os.mkdir(self.folder)
        other_user.hand_over(*self._place.iterdir())
        other_user.let_through(self._place)

    def start(self, job: bytes, may_share: bool) -> None:
        unsent = memoryview(json.dumps([str(self._place), may_share]).encode() + b"\n" + job)
        with suppress(OSError):  # if it has died, `watch` says why
            while unsent:
                unsent = unsent[self._interpreter.orders.write(unsent) :]

    def pump(self, seconds: float) -> None:
        interpreter = self._interpreter
        self.exit_code = interpreter.hear(min(seconds, _GLANCE))
        self.pid = interpreter.pid or self.pid or interpreter.tree.pid
        self._read()
        if self.exit_code is not None:
            self.left_it_ready = interpreter.tree.poll() is None
            if not self.channel:  # it never got as far as the program
                self.stderr += (interpreter.root / "errors").read_bytes()

    def kill(self) -> None:
        interpreter = self._interpreter
        if not self.left_it_ready:
            interpreter.hear(0)
            if interpreter.forks and interpreter.pid:
                end_group(interpreter.pid)
                interpreter.pid = 0
            interpreter.tree.end()

    def close(self) -> None:
        self.kill()
        self._remove()


class _Command(_Run):
    def __init__(self, job: CommandJob) -> None:
        super().__init__(None)
        self.channel += STARTED
        try:
            with (self._place / "stdout").open("ab") as stdout, (self._place / "stderr").open("ab") as stderr:
                self.tree = ProcessTree(
                    job.argv,
                    job.memory,
                    env=job.env,
                    cwd=job.folder,
                    stdin=subprocess.DEVNULL,
                    stdout=stdout,
                    stderr=stderr,
                )
        except BaseException:
            self._remove()
            raise
        self.pid, self.folder = self.tree.pid, job.folder

    def pump(self, seconds: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.exit_code = self.tree.wait(min(seconds, _GLANCE))
        self._read()

    def kill(self) -> None:
        self.tree.end()

    def close(self) -> None:
        self.kill()
        self._remove()
