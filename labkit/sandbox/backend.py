"""Choose where jobs run: the confined fork server, the fallback, a browser's worker, or the grader."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from labkit.sandbox.codec import plain
from labkit.sandbox.jobs import CommandJob, Job, ProgramJob, as_data
from labkit.sandbox.report import NoConfinement, Report, SandboxError

if TYPE_CHECKING:
    from labkit.sandbox.linux.client import Child, ForkServer

_SPARES = 3  # a process takes longer to confine than a small program takes to run


class UnconfinedError(RuntimeError):
    """Code that needs confinement was about to run without it."""


class _Confined:
    """One fork server, replaced if it dies, with processes for the next programs always waiting."""

    def __init__(self) -> None:
        self.server: ForkServer | None = None
        self._spares: list[Child] = []
        self._lock = threading.Lock()
        self.shares_server = False

    def start_afresh(self) -> None:
        """In a forked process: the waiting processes are the parent's, and by default so is the server."""
        server = self.server if self.shares_server else None
        self.__init__()  # type: ignore[misc]
        self.server = server

    def execute(self, job: Job) -> Report:
        from labkit.sandbox.linux.client import ServerGone
        from labkit.sandbox.processes.watch import watch

        line, is_command = plain.encode(as_data(job), typed=True) + b"\n", isinstance(job, CommandJob)
        kind = "program"
        if isinstance(job, CommandJob):
            kind = "isolated command" if job.isolated else "command"
        for last_try in (False, True):
            server, child = self.take(kind)
            try:
                child.send(line)
                if not is_command:
                    self._stock_up(server)
                return watch(child, job)
            except SandboxError as error:
                cause = server.why_gone() if isinstance(error, ServerGone) else error
                with self._lock:
                    if self.server is server:
                        self.server, self._spares = None, []
                if isinstance(cause, NoConfinement):
                    raise cause from None
                if last_try or (is_command and child.channel):  # a command may have changed files
                    raise SandboxError(f"The sandbox stopped ({cause}). Run it again.") from None
            finally:
                child.close()
        raise AssertionError

    def take(self, kind: str) -> "tuple[ForkServer, Child]":
        from labkit.sandbox.linux.client import ForkServer

        with self._lock:
            server = self.server = self.server or ForkServer("labkit.sandbox.linux.server_main")
            if kind == "program" and self._spares:
                return server, self._spares.pop(0)
            return server, server.start(kind)

    def _stock_up(self, server: "ForkServer") -> None:
        with self._lock:
            while self.server is server and len(self._spares) < _SPARES:
                self._spares.append(server.start("program"))


_confined = _Confined()
_delegate: Callable[[dict[str, Any]], Report] | None = None
_obstacle: str | None = None  # why confinement is missing; "" if it works; None until tried
_warned = False

if sys.platform == "linux":
    os.register_at_fork(after_in_child=lambda: _confined.start_afresh())


def execute(job: Job) -> Report:
    global _warned
    if _delegate:
        return _delegate(as_data(job))
    if sys.platform == "emscripten":
        from labkit.sandbox.browser import client

        return client.execute(job)
    if is_confined():
        return _confined.execute(job)
    if not _warned:
        _warned = True
        print(
            f"labkit: programs run without confinement here ({why_unconfined()}). They have a time limit, "
            "but can reach your files and the network, so run only code that you have read.",
            file=sys.stderr,
        )
    from labkit.sandbox.fallback import unconfined

    return unconfined.execute(job)


def start(kind: str) -> "Child":
    """A confined process of the caller's own."""
    return _confined.take(kind)[1]


@contextmanager
def server_shared_with_forks() -> Iterator[None]:
    """A process that is forked in this block uses our fork server, and is spared starting its own."""
    _confined.shares_server = is_confined()
    try:
        yield
    finally:
        _confined.shares_server = False


def delegate_to(runner: Callable[[dict[str, Any]], Report]) -> None:
    """Send every job to `runner`, as data. A graded notebook cannot start processes, so the grader does."""
    global _delegate
    _delegate = runner


def is_delegated() -> bool:
    return _delegate is not None


def cores() -> int:
    """How many jobs can run at once."""
    if _delegate or sys.platform == "emscripten":  # one line to the grader, or one worker in the browser
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def why_unconfined() -> str:
    """Return what stands in the way of confinement, or "". The first call finds out by trying."""
    global _obstacle
    if _delegate or sys.platform == "emscripten":
        return ""
    if os.environ.get("LABKIT_SANDBOX", "").strip().lower() == "off":
        return "LABKIT_SANDBOX is off"
    if sys.platform != "linux":
        return "it needs Linux"
    if _obstacle is None:
        try:
            _confined.execute(ProgramJob("", timeout=30, seed=0))
            _obstacle = ""
        except NoConfinement as error:  # and nothing else: a passing fault must never switch confinement off
            _obstacle = str(error)
    return _obstacle


def is_confined() -> bool:
    """Whether programs run confined here, out of reach of your files and the network.

    Example:
        ```python
        print("confined" if is_confined() else "run only code that you have read")
        ```
    """
    return not why_unconfined()


def require_confinement(what: str) -> None:
    """Raise UnconfinedError unless programs are confined here, or the user has opted in.

    Args:
        what: The code that is about to run, in words, for the error's message.

    Example:
        ```python
        require_confinement("a live model's code")
        ```
    """
    if os.environ.get("LABKIT_ALLOW_UNCONFINED", "").strip() != "1" and (obstacle := why_unconfined()):
        raise UnconfinedError(
            f"Refusing to run {what}: there is no confinement here ({obstacle}), so that code could read and "
            "change your files. Use Linux (Binder, WSL 2 or a container), or accept the risk by setting the "
            "environment variable LABKIT_ALLOW_UNCONFINED=1."
        )
