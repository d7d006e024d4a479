"""The fork server: it starts children, reports how they end, and leaves nothing behind.

It never sees a program, an input or an output. The client hands it one end of each pipe and then
talks to the child directly, so no later child can find an earlier run in the memory it inherits.

Each child has a control socket, on which the server writes its pid and folder, and later its exit
code. When the client closes that socket, or dies, the child's whole process group is killed.
"""

import gc
import os
import select
import signal
import socket
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

CHANNEL = 3  # the child's socket to the client
_LOOK_EVERY = 0.1

# Called in the server with a request's kind and an empty folder. It returns a descriptor that the
# child must keep (or -1) and what the child runs, which receives that descriptor.
Prepare = Callable[[str, str], tuple[int, Callable[[int], None]]]


@dataclass
class _Child:
    pid: int
    folder: str
    untouched: int  # the folder's ctime at the start
    running: bool = True


class Server:
    def __init__(
        self,
        prepare: Prepare,
        forget: Callable[[str], None] = lambda folder: None,
        is_too_large: Callable[[int], bool] | None = None,
    ) -> None:
        """`is_too_large` is asked of each child's process group ten times a second. A yes kills it."""
        self._prepare, self._forget, self._is_too_large = prepare, forget, is_too_large
        self._next_look = 0.0
        self._requests = socket.socket(fileno=int(sys.argv[1]))
        self._root = sys.argv[2]
        self._names = count()
        self._idle: list[str] = []  # folders that a child never changed; the next one may have them
        self._children: dict[int, _Child] = {}  # by control socket
        self._poll = select.poll()
        self._highest = 0  # of our descriptors. conda's Python closes a range one number at a time.

    def serve(self) -> None:
        ended, wakeup = os.pipe2(os.O_NONBLOCK)
        self._highest = max(map(int, os.listdir("/proc/self/fd")))
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        self._poll.register(ended, select.POLLIN)
        self._poll.register(self._requests, select.POLLIN)
        try:
            while True:
                ready = [descriptor for descriptor, _ in self._poll.poll(self._look())]
                if ended in ready:
                    os.read(ended, 4096)
                    self._report_exits()
                for control in self._children.keys() & ready:
                    self._release(control)
                if self._requests.fileno() in ready and not self._start():
                    return
        finally:
            for control in list(self._children):
                self._release(control)
            _remove(self._root)

    def _look(self) -> float | None:
        """Return the milliseconds until the next look, if one is needed."""
        running = [child.pid for child in self._children.values() if child.running]
        if not (self._is_too_large and running):
            return None
        if time.monotonic() >= self._next_look:
            for group in filter(self._is_too_large, running):
                _kill(group)
            self._next_look = time.monotonic() + _LOOK_EVERY
        return max(1.0, (self._next_look - time.monotonic()) * 1000)

    def _start(self) -> bool:
        kind, descriptors, _, _ = socket.recv_fds(self._requests, 64, 4)
        if not kind:
            return False
        control, channel, stdout, stderr = descriptors
        folder = self._idle.pop() if self._idle else self._new_folder()
        untouched = os.stat(folder).st_ctime_ns
        kept, run = self._prepare(kind.decode(), folder)
        self._highest = max(self._highest, kept, *descriptors)
        gc.freeze()  # a collection in the child would otherwise copy every page of the server
        pid = os.fork()
        if pid == 0:
            self._become_child(run, kept, channel, stdout, stderr)
        with suppress(OSError):
            os.setpgid(pid, pid)  # the child does this too; whichever comes first
        for descriptor in (channel, stdout, stderr):
            os.close(descriptor)
        self._children[control] = _Child(pid, folder, untouched)
        self._poll.register(control, select.POLLIN)
        _tell(control, f"{pid} {folder}")
        return True

    def _new_folder(self) -> str:
        folder = os.path.join(self._root, str(next(self._names)))
        os.makedirs(folder, 0o700)
        os.utime(folder, (0, 0))  # so that any change shows, however coarse the clock
        return folder

    def _become_child(self, run: Callable[[int], None], kept: int, *streams: int) -> None:
        try:
            os.setpgid(0, 0)
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            self._requests.detach()
            channel, stdout, stderr = streams
            os.dup2(stdout, 1)
            os.dup2(stderr, 2)
            kept = os.dup(kept) if kept == CHANNEL else kept
            os.dup2(channel, CHANNEL)
            if kept >= 0:
                kept = os.dup2(kept, CHANNEL + 1)
            os.closerange(max(CHANNEL, kept) + 1, self._highest + 2)
            run(kept)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(70)

    def _report_exits(self) -> None:
        for control, child in self._children.items():
            # WNOWAIT leaves a zombie until the release, so that its pid cannot be given to a stranger.
            ending = child.running and os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            if ending:
                child.running = False
                _kill(child.pid)
                _tell(
                    control, str(ending.si_status if ending.si_code == os.CLD_EXITED else -ending.si_status)
                )

    def _release(self, control: int) -> None:
        child = self._children.pop(control)
        self._poll.unregister(control)
        _kill(child.pid)
        os.waitpid(child.pid, 0)
        os.close(control)
        with suppress(OSError):
            now = os.stat(child.folder)
            if now.st_mtime_ns == 0 and now.st_ctime_ns == child.untouched:
                self._idle.append(child.folder)
                return
        self._forget(child.folder)
        _remove(child.folder)


def _tell(control: int, message: str) -> None:
    with suppress(OSError):
        os.write(control, os.fsencode(message))


def _kill(group: int) -> None:
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL)


def _remove(folder: str) -> None:
    # Done by another process: a program chooses its files' names, and those must not enter this one.
    script = 'rm -rf "$0" || { chmod -R u+rwX "$0"; rm -rf "$0"; }'
    os.waitpid(os.posix_spawn("/bin/sh", ["sh", "-c", script, folder], os.environ), 0)
