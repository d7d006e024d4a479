"""Errors that come from the machine or from our confinement, and so say nothing about an answer."""

import errno
import socket

REFUSED = "made a call that grading does not allow"
OUT_OF_ROOM = "ran out of disk space, files or processes"
OUT_OF_MEMORY = "ran out of memory"
TOO_MANY_FILES = "wrote more files than the limit"
BROKEN_TEST = "met a fault in the test itself"
KILLED = "was stopped for its memory or its number of processes"
ALL = (REFUSED, OUT_OF_ROOM, OUT_OF_MEMORY, TOO_MANY_FILES, KILLED)

_NO_ROOM = ("EFBIG", "ENOSPC", "EDQUOT", "EIO", "EROFS", "EMFILE", "ENFILE", "ENOMEM", "EAGAIN")


class KernelFault(BaseException):
    """The machine, or our own machinery, failed while a student's process was running."""


def is_out_of_room(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return errno.errorcode.get(error.errno or 0) in _NO_ROOM
    return getattr(error, "sqlite_errorname", None) in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")


def behind(error: BaseException | None) -> str:
    """One of `ALL` if it caused this error, however a library has wrapped it. Else ""."""
    for _ in range(20):
        if error is None:
            break
        if isinstance(error, MemoryError):
            return OUT_OF_MEMORY
        if is_out_of_room(error):
            return OUT_OF_ROOM
        if isinstance(error, socket.gaierror) or (isinstance(error, PermissionError) and error.errno):
            return REFUSED
        error = error.__cause__ or error.__context__
    return ""
