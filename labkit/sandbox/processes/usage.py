"""Measure what a running process has used. On macOS, time is plain wall time."""

import os
import sys
import time
from contextlib import suppress
from typing import NamedTuple

if sys.platform == "win32":
    from labkit.sandbox.processes import windows

Used = dict[str, tuple[int, int]]  # by thread: nanoseconds spent running, and waiting for a core

_PATIENCE = 20  # however busy the machine, nothing runs longer than this many times its limit


class Stopwatch:
    """Wall time, less the time spent waiting for a free core: a busy machine causes no timeouts."""

    def __init__(self, used: Used | None = None) -> None:
        self._seen = {} if used is None else used
        self._start = time.monotonic()
        self._ran = self._waited = self._earlier = 0.0
        if sys.platform == "win32":
            self._computed: dict[int, float] = {}
            self._looked, self._idle = self._start, windows.idle_seconds()

    def total(self) -> float:
        return self._earlier + self.elapsed()

    def restart(self) -> None:
        self._earlier = self.total()
        self._start = time.monotonic()
        self._ran = self._waited = 0.0

    def sample(self, pids: list[int]) -> None:
        if sys.platform == "win32":
            # Windows does not count waits. But while no core is idle, whatever is not running may be waiting.
            now, idle = time.monotonic(), windows.idle_seconds()
            computed = {pid: windows.computing_seconds(pid) for pid in pids}
            ran = sum(max(0, seconds - self._computed.get(pid, seconds)) for pid, seconds in computed.items())
            self._waited += max(0, now - max(self._looked, self._start) - ran - (idle - self._idle))
            self._looked, self._idle, self._computed = now, idle, computed
            return
        waits = [0]
        for pid in pids:
            with suppress(OSError, ValueError):
                for thread in os.listdir(f"/proc/{pid}/task"):
                    with open(f"/proc/{pid}/task/{thread}/schedstat", "rb") as file:
                        ran, waited, _ = map(int, file.read().split())
                    ran_before, waited_before = self._seen.get(thread, (0, 0))
                    self._seen[thread] = ran, waited
                    self._ran += (ran - ran_before) / 1e9
                    waits.append(waited - waited_before)
        self._waited += max(waits) / 1e9

    def elapsed(self) -> float:
        wall = time.monotonic() - self._start
        # Threads that crowd each other out are still running, and are charged for it.
        return max(wall - self._waited, min(wall, self._ran), wall / _PATIENCE)


def is_waiting_for_a_core(pid: int) -> bool:
    """Whether it could run right now. The kernel counts a wait only once that wait is over."""
    return _status(str(pid))[:1] == [b"R"]


class Group(NamedTuple):
    pids: list[int]
    memory: int


def process_group(leader: int) -> Group:
    pids, pages = [], 0
    with suppress(OSError):
        for name in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError):
                if os.getpgid(int(name)) == leader and (fields := _status(name)):
                    pids.append(int(name))
                    pages += int(fields[21])
    return Group(pids, pages and pages * os.sysconf("SC_PAGE_SIZE"))


def _status(pid: str) -> list[bytes]:
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            return file.read().rpartition(b")")[2].split()
    except OSError:
        return []


def overfull(folders: list[str], max_bytes: int, max_files: int) -> bool:
    size = files = 0
    waiting = list(folders)
    while waiting:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    files += 1
                    with suppress(FileNotFoundError):
                        size += entry.stat(follow_symlinks=False).st_size
                    if size > max_bytes or files > max_files:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            if sys.platform == "win32":  # there, a folder that is being deleted cannot be read
                continue
            return True  # a folder made unreadable, or too deep to name, could hold anything
    return False
