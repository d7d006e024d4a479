"""What the sandbox asks of Windows: Job Objects, which hold a tree of processes, and what those use."""

import ctypes
import sys
import time
from contextlib import suppress
from ctypes import Structure, byref, c_int64, c_size_t, c_uint32, c_uint64, c_void_p, sizeof
from functools import cache
from typing import Any

_PROCESS_LIST, _EXTENDED_LIMITS = 3, 9  # classes of information
_LIMIT_JOB_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x200, 0x400, 0x2000
_MAY_QUERY_AND_READ = 0x1000 | 0x10
_MOST_LISTED = 1024
_END_WITHIN = 5
_TICKS = 10**7  # in a second


class _Limits(Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = (
        ("user_times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("priority_and_scheduling", c_uint32 * 2),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


class _ProcessList(Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST"""

    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("pids", c_size_t * _MOST_LISTED))


class _MemoryCounters(Structure):
    """PROCESS_MEMORY_COUNTERS"""

    _fields_ = (
        ("size_and_faults", c_uint32 * 2),
        ("peak", c_size_t),
        ("working_set", c_size_t),
        ("others", c_size_t * 6),
    )


class JobObject:
    """Windows also ends its processes when ours ends, however that happens."""

    def __init__(self, memory: int) -> None:
        self._handle = c_void_p(_call("CreateJobObjectW", None, None, returns=c_void_p))
        limits = _Limits(flags=_LIMIT_JOB_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_CLOSE, job_memory=memory)
        _call("SetInformationJobObject", self._handle, _EXTENDED_LIMITS, byref(limits), sizeof(limits))

    def adopt(self, process: int) -> None:
        """Take in a process that was started suspended, so that it has no child yet, and let it run."""
        _call("AssignProcessToJobObject", self._handle, c_void_p(process))
        _library("ntdll").NtResumeProcess(c_void_p(process))  # Popen keeps no handle on its thread

    def members(self) -> tuple[list[int], int]:
        """Its processes, and the memory that they hold."""
        pids = self._pids()
        return pids, sum(map(_memory_of, pids))

    def close(self) -> None:
        """End every process, and wait: until then, they hold their files and their folder."""
        _call("TerminateJobObject", self._handle, 1)
        deadline = time.monotonic() + _END_WITHIN
        while self._pids() and time.monotonic() < deadline:
            time.sleep(0.002)
        _call("CloseHandle", self._handle)

    def _pids(self) -> list[int]:
        found = _ProcessList()
        with suppress(OSError):  # there are more than fit
            _call("QueryInformationJobObject", self._handle, _PROCESS_LIST, byref(found), sizeof(found), None)
        return list(found.pids[: found.listed])


def idle_seconds() -> float:
    """How long this machine's cores have had nothing to do, added up."""
    idle, kernel, user = c_uint64(), c_uint64(), c_uint64()
    _call("GetSystemTimes", byref(idle), byref(kernel), byref(user))
    return idle.value / _TICKS


def computing_seconds(pid: int) -> float:
    began, ended, kernel, user = c_uint64(), c_uint64(), c_uint64(), c_uint64()
    _ask(pid, "GetProcessTimes", byref(began), byref(ended), byref(kernel), byref(user))
    return (kernel.value + user.value) / _TICKS


def _memory_of(pid: int) -> int:
    counters = _MemoryCounters()
    _ask(pid, "K32GetProcessMemoryInfo", byref(counters), sizeof(counters))
    return int(counters.working_set)


def _ask(pid: int, name: str, *answers: object) -> None:
    with suppress(OSError):  # it has just ended
        process = c_void_p(_call("OpenProcess", _MAY_QUERY_AND_READ, False, pid, returns=c_void_p))
        try:
            _call(name, process, *answers)
        finally:
            _call("CloseHandle", process)


@cache
def _library(name: str) -> Any:
    if sys.platform == "win32":
        return ctypes.WinDLL(name, use_last_error=True)
    raise OSError("only Windows has Job Objects")


def _call(name: str, *arguments: object, returns: type = ctypes.c_int) -> int:
    function = getattr(_library("kernel32"), name)
    function.restype = returns
    result: int = function(*arguments)
    if sys.platform == "win32" and not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
