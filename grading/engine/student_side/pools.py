"""Let `multiprocessing` work in a confined notebook.

Its locks are files in /dev/shm, which every process on the machine shares: a run that has read a hidden test
could leave it there. So they are made in memory that only this process and its forks have.
"""

import _multiprocessing
import ctypes
import errno
import mmap
import multiprocessing.context
import multiprocessing.heap
import multiprocessing.managers
import os
from typing import Any, NoReturn

_SEMAPHORE_BYTES = 64  # at least a sem_t
_libc = ctypes.CDLL(None, use_errno=True)
_real: Any = _multiprocessing.SemLock
_memory: list[mmap.mmap] = []  # for good, since a fork may still be using a lock that we have dropped


class _UnnamedLock:
    SEM_VALUE_MAX = _real.SEM_VALUE_MAX

    def __new__(cls, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> Any:
        _memory.append(memory := mmap.mmap(-1, _SEMAPHORE_BYTES))
        address = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        if _libc.sem_init(ctypes.c_void_p(address), 1, value):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        return _real._rebuild(address, kind, maxvalue, None)


def _refuse_manager(*_: object, **__: object) -> NoReturn:
    """Its server would be refused a socket, and the notebook would see only an EOFError."""
    raise PermissionError(errno.EPERM, "multiprocessing.Manager needs a socket, and grading allows none")


def allow_pools() -> None:
    vars(_multiprocessing)["SemLock"] = _UnnamedLock
    multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
    multiprocessing.managers.BaseManager.start = _refuse_manager  # type: ignore[method-assign]
    contexts = vars(multiprocessing.context)["_concrete_contexts"]
    contexts.update(dict.fromkeys(contexts, contexts["fork"]))  # only a fork can share such a lock
    multiprocessing.get_context.__self__._default_context = contexts["fork"]  # type: ignore[attr-defined]
    os.environ["JOBLIB_MULTIPROCESSING"] = "0"  # its workers are no forks, so `n_jobs` runs in this process
