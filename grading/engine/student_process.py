"""The grader's end of one student process: ask it things, serve its requests, and hold it to its limits."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any, Protocol

from grading.assignments.assignment import Files, lay_out
from grading.assignments.master import Master
from grading.engine import obstacles
from grading.engine.boundary.grader_end import GraderEnd, StudentGone
from grading.engine.job_runner import JobRunner
from grading.engine.launcher import Launcher
from grading.engine.obstacles import KernelFault
from labkit.sandbox import SandboxError, limits
from labkit.sandbox.codec import plain
from labkit.sandbox.processes import usage

_TICK = 0.25
_START_WITHIN = 300
_DISK, _FILES = 1024 * limits.MB, 20_000
_PER_MESSAGE = 0.0002  # seconds charged for each, so that an endless exchange of quick ones ends too
_QUICK = 0.001  # a reply this soon is charged as it is: finding how long it waited for a core costs more
_UNREADABLE = "sent the grader something that it cannot read"


class Surroundings(Protocol):
    """The test on whose behalf a request is made, when values and files are shared with it."""

    root: str

    def changes(self) -> tuple[Any, ...]: ...

    def hear(self, change: Any) -> None: ...

    def guarded(self) -> AbstractContextManager[None]: ...


class Student:
    def __init__(
        self, launcher: Launcher, job_runner: JobRunner, master: Master, files: Files, *, unseen: bool
    ) -> None:
        """`unseen` says that nothing from this process will be shown to anyone."""
        self._launcher, self._job_runner, self._unseen = launcher, job_runner, unseen
        self._cell_limit, self._total_limit = master.limit("cell_seconds"), master.limit("test_seconds")
        self._own_limit = self._cell_limit
        self._clock = usage.Stopwatch()
        self._next_look = time.monotonic() + _TICK
        self._spent = self._own = 0.0
        self.gone = ""
        self.wire = GraderEnd(self.ask)
        self._child = launcher.start()
        self._await_ready()
        lay_out(files, Path(self._child.folder))  # safe only now, before any of the student's code has run

    def close(self, why: str = "ended") -> None:
        self.gone = self.gone or why
        self._child.close()
        self.wire.shared.undo()

    def lost(self, why: str) -> StudentGone:
        self.close(why)
        return StudentGone(why)

    def new_budget(self, seconds: float | None = None) -> None:
        """Start the time allowed for one cell or one hidden test. `seconds` is for each request in it."""
        self._spent, self._own_limit = 0.0, seconds or self._cell_limit

    def ask(self, verb: str, *details: Any, test: Surroundings | None = None) -> Any:
        """Make a request, and return its value or raise its error."""
        if self.gone:
            raise StudentGone(self.gone)
        self._own = 0.0
        self._send((verb, details, test.changes() if test else ()), test)
        while True:
            match self._receive(test):
                case "value" | "error" as outcome, value, tuple(changes):
                    if type(value) is MemoryError and outcome == "error":
                        raise self.lost(obstacles.OUT_OF_MEMORY)
                    for change in changes if test else ():
                        test.hear(change)  # type: ignore[union-attr]
                    if outcome == "error":
                        raise value if isinstance(value, BaseException) else self.lost(_UNREADABLE)
                    return value
                case "use", int(number), str(operation), tuple(args):
                    self._serve(lambda: self.wire.perform(number, operation, args), test)
                case "signal", int(pid), int(number):
                    self._signal(pid, number)
                    self._send(("value", None), None)
                case _:
                    raise self.lost(_UNREADABLE)

    def _signal(self, pid: int, number: int) -> None:
        """Only to a process that the student's has started."""
        with suppress(OSError, OverflowError, AttributeError):
            if pid > 0 and os.getpgid(pid) == self._child.pid:
                os.kill(pid, number)

    def _how_it_ended(self) -> str:
        code = self._child.exit_code
        if sys.platform != "win32" and code == -signal.SIGXFSZ:
            import resource

            if resource.getrlimit(resource.RLIMIT_FSIZE)[0] != resource.RLIM_INFINITY:
                self.close()
                raise KernelFault("this machine refused a write (File too large). See `ulimit -f`.")
        return obstacles.KILLED if code == -9 else "ended the Python process"

    def _serve(self, perform: Callable[[], Any], test: Surroundings | None) -> None:
        try:
            with test.guarded() if test else nullcontext():
                value = perform()
            self._send(("value", value), test)
        except Exception as error:
            self._send(("error", error), test)

    def _await_ready(self) -> None:
        deadline = time.monotonic() + _START_WITHIN
        while not (self._child.pid and self._child.channel.endswith(b"\n")):
            if self._child.exit_code is not None or time.monotonic() > deadline:
                cause = bytes(getattr(self._child, "stderr", b"")).decode(errors="replace")[-300:]
                raise KernelFault(f"a process for the notebook could not start. {cause}")
            self._pump()
        self._child.channel.clear()

    def _pump(self) -> None:
        try:
            self._child.pump(_TICK)
        except SandboxError:
            raise KernelFault(
                f"the server of notebook processes stopped ({self._launcher.reset()})"
            ) from None

    def _send(self, message: tuple[Any, ...], test: Surroundings | None) -> None:
        line = self.wire.pack(message, sharing=test is not None)
        self._child.send(_moved(line, test.root, self._child.folder) if test else line)

    def _receive(self, test: Surroundings | None) -> Any:
        try:
            while (line := self._read_line()).startswith(b"job "):
                self._run_job(line.removeprefix(b"job "))
            line = _moved(line, self._child.folder, test.root) if test else line
            return self.wire.unpack(line, may_share=test is not None)[0]
        except plain.NotPlainError:
            return None

    def _read_line(self) -> bytes:
        channel, scanned = self._child.channel, 0
        self._clock.restart()
        self._spent += _PER_MESSAGE
        while True:
            if time.monotonic() > self._next_look or self._spent > self._total_limit:
                self._look()
            if (end := channel.find(b"\n", scanned)) >= 0:
                break
            if self._child.exit_code is not None:
                raise self.lost(self._how_it_ended())
            if (scanned := len(channel)) > limits.RETURNED:
                raise self.lost("returned more data than the limit")
            self._pump()
        if self._clock.elapsed() > _QUICK:
            self._clock.sample([self._child.pid])
        self._own += (seconds := self._clock.elapsed())
        self._spent += seconds
        line = bytes(channel[:end])
        del channel[: end + 1]
        return line

    def _look(self) -> None:
        self._clock.sample(usage.process_group(self._child.pid).pids or [self._child.pid])
        running = self._clock.elapsed()
        if self._own + running > self._own_limit or self._spent + running > self._total_limit:
            raise self.lost("ran out of time")
        if usage.overfull([self._child.folder], _DISK, _FILES):
            raise self.lost(obstacles.TOO_MANY_FILES)
        self._next_look = time.monotonic() + _TICK

    def _run_job(self, line: bytes) -> None:
        try:
            report = self._job_runner.run(line, self._child.folder, self._total_limit, recall=self._unseen)
        except SandboxError as error:
            raise KernelFault(str(error)) from None
        self._spent += report.seconds  # the same whether it ran or was remembered
        streams = (report.stdout, report.stderr, report.channel)
        about = [[report.exit_code, report.stopped_for, report.seconds], [len(stream) for stream in streams]]
        self._child.send(b"".join([b"report ", plain.encode(about), b"\n", *streams]))


def _moved(line: bytes, folder: str, other: str) -> bytes:
    """A path in one side's working folder names the same file in the other's."""
    old, new = (json.dumps(path)[1:-1].encode() for path in (folder, other))
    return line.replace(old, new)
