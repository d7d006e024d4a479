"""Copies of this process that work for it, and never outlive it."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from labkit.sandbox import SandboxError, backend

Result = TypeVar("Result")

_AHEAD = 32  # items in hand for each worker, so that the others have work while one waits out a timeout
_SHARING_A_SERVER = 4  # workers. More would queue for it, so they each start their own.
_LOOK_FOR_PARENT = 0.2  # seconds


class WorkerLost(SandboxError):
    """A worker's process ended before it had answered."""


class NoAnswerInTime(Exception):
    """A worker is still busy, and must be ended."""


def can_fork() -> bool:
    """Checks are often lambdas, which only a fork can hand to a worker."""
    return sys.platform == "linux" and not (
        backend.is_delegated() or multiprocessing.current_process().daemon
    )


class Worker(Generic[Result]):
    """One process that calls `work` when asked. Where there is no fork, `work` must be picklable."""

    def __init__(self, work: Callable[..., Result], *, own_server: bool = False) -> None:
        context: Any = multiprocessing.get_context("fork" if can_fork() else "spawn")
        self._line, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(work, theirs, os.getpid()), daemon=True)
        with theirs, nullcontext() if own_server else backend.server_shared_with_forks():
            process.start()
        self.end = weakref.finalize(self, _end, process, os.getpid())

    def ask(self, *arguments: Any, timeout: float | None = None) -> Result:
        """Return `work(*arguments)`, or raise what it raised."""
        try:
            self._line.send(arguments)
            reply = self._line.recv() if timeout is None or self._line.poll(timeout) else None
        except (EOFError, OSError):
            raise WorkerLost(
                "A worker process ended in mid-work. A check may have exited, or memory may have run out."
            ) from None
        if reply is None:
            raise NoAnswerInTime
        result: Result = reply[0]
        if (error := reply[1]) is not None:
            raise error
        return result


class Workers(Generic[Result]):
    """Several workers, kept until `close`. Any thread may hand them work."""

    def __init__(self, work: Callable[..., Result], count: int) -> None:
        self._all = [Worker(work, own_server=number >= _SHARING_A_SERVER) for number in range(count)]
        self._idle = SimpleQueue[Worker[Result]]()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(max(count, 1))

    def submit(self, *arguments: Any) -> Future[Result]:
        return self._threads.submit(self._ask, arguments)

    def in_order(self, items: Iterable[tuple[Any, ...]]) -> Iterator[Result]:
        """The result for each tuple of arguments. `items` is read only a little ahead."""
        under_way = deque[Future[Result]]()
        try:
            for arguments in items:
                under_way.append(self.submit(*arguments))
                if len(under_way) >= len(self._all) * _AHEAD:
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()
        finally:
            for future in under_way:
                future.cancel()

    def close(self) -> None:
        """End them now, whatever they are doing."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.end()

    def _ask(self, arguments: tuple[Any, ...]) -> Result:
        worker = self._idle.get()
        try:
            return worker.ask(*arguments)
        finally:
            self._idle.put(worker)


def _end(process: multiprocessing.Process, owner: int) -> None:
    if os.getpid() == owner and process.pid:  # a later fork has a copy of this object too
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.join()


def _serve(work: Callable[..., Any], line: Any, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a trainer's handler, such as one that saves, is not ours
    multiprocessing.current_process().daemon = False  # so that `work` may start processes of its own
    if sys.platform != "win32":
        os.setpgid(0, 0)  # and those end with this one
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            line.send(_reply(work, line.recv()))


def _reply(work: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, BaseException | None]:
    try:
        return work(*arguments), None
    except BaseException as error:
        trace = traceback.format_exc()
        try:
            copy: BaseException = pickle.loads(pickle.dumps(error))
        except Exception:
            copy = RuntimeError(f"{type(error).__name__}: {error}")
        copy.add_note(f"In the worker:\n{trace}")
        return None, copy
    finally:
        for stream in (sys.stdout, sys.stderr):  # a worker is killed, so it never flushes at its end
            with suppress(Exception):
                stream.flush()


def _end_with(parent: int) -> None:
    """Wait for the parent to end, however it does. Its other forks may keep the usual sign of that away."""
    process = multiprocessing.parent_process()
    assert process is not None
    while process.is_alive() and (sys.platform == "win32" or os.getppid() == parent):
        process.join(_LOOK_FOR_PARENT)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)
