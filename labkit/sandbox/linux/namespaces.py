"""Give a command a network and a file system of its own, where the kernel allows user namespaces.

Its loopback then reaches only its own processes, and a path that is not mounted does not exist, so neither
does another program's socket. That is what makes sockets, shared memory and chmod safe to allow.
Landlock and seccomp are applied afterwards, as to any command.
"""

import ctypes
import fcntl
import os
import socket
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from labkit.sandbox.jobs import CommandJob

OWN_FOLDERS = ("/tmp", "/dev/shm")
OWN_SETTINGS = "/etc"

_PUBLIC = ("/etc/services", "/etc/protocols", "/etc/mime.types", "/etc/ssl/certs", "/etc/os-release")
_NEW_USER_MOUNT_AND_NETWORK = 0x10000000 | 0x20000 | 0x40000000
_BIND, _RECURSIVE, _PRIVATE = 0x1000, 0x4000, 0x40000
_MOUNT_SETATTR, _AT_FDCWD, _AT_RECURSIVE, _READ_ONLY = 442, -100, 0x8000, 1
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1

_libc = ctypes.CDLL(None, use_errno=True)


class _Mount(NamedTuple):
    target: str
    source: str
    writable: bool


def enter(root: str, job: CommandJob, system: Iterable[str]) -> None:
    """Make the empty folder `root` this process's whole machine. Raises OSError if the kernel refuses."""
    mounts = sorted(set(_mounts(job, system)))
    _check(_libc.unshare(_NEW_USER_MOUNT_AND_NETWORK))
    _check(_libc.mount(None, b"/", None, ctypes.c_ulong(_RECURSIVE | _PRIVATE), None))
    _furnish(root)
    for mount in mounts:
        _bind(mount, root + mount.target)
    os.chroot(root)
    os.chdir("/")
    nothing = os.open(os.devnull, os.O_RDONLY)  # the inherited one is on a mount where chmod would work
    os.dup2(nothing, 0)
    os.close(nothing)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as control:
        fcntl.ioctl(control, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))


def _mounts(job: CommandJob, system: Iterable[str]) -> Iterator[_Mount]:
    ((reads, writes),) = job.grants
    writable = _outermost(_spellings(writes))
    readable = _outermost(_spellings([*system, *_PUBLIC, os.devnull, *reads]))
    yield from (_Mount(path, path, True) for path in writable)
    yield from (_Mount(path, path, False) for path in readable if not _is_within(path, writable))
    inside = [_Mount(path, path, False) for path in job.read_only]
    # A mount point cannot be renamed, so no folder above a read-only path can be swapped for another.
    above = {str(parent) for path in job.read_only for parent in Path(path).parents}
    inside += [_Mount(path, path, True) for path in above if path.startswith(job.folder + os.sep)]
    yield from inside
    yield from (_Mount(alias, path, _is_within(path, writable)) for alias, path in job.aliases)


def _spellings(paths: Iterable[str]) -> set[str]:
    there = [os.path.normpath(path) for path in paths if os.path.isabs(path) and os.path.exists(path)]
    return {*there, *map(os.path.realpath, there)}


def _outermost(paths: set[str]) -> list[str]:
    return [path for path in paths if not _is_within(path, paths - {path})]


def _is_within(path: str, folders: Iterable[str]) -> bool:
    return any(path == folder or path.startswith(folder + os.sep) for folder in folders)


def _furnish(root: str) -> None:
    for folder in (*OWN_FOLDERS, OWN_SETTINGS):
        os.makedirs(root + folder)
    settings = {
        "hosts": f"127.0.0.1 localhost {socket.gethostname()}\n::1 localhost\n",
        "nsswitch.conf": "hosts: files\n",
        "passwd": f"nobody:x:{os.getuid()}:{os.getgid()}::/tmp:/bin/sh\n",
        "group": f"nogroup:x:{os.getgid()}:\n",
    }
    for name, text in settings.items():
        Path(root + OWN_SETTINGS, name).write_text(text, encoding="utf-8")


def _bind(mount: _Mount, place: str) -> None:
    if not os.path.lexists(place):
        os.makedirs(os.path.dirname(place), exist_ok=True)
        if os.path.isdir(mount.source):
            os.mkdir(place)
        else:
            Path(place).touch()
    source, target = os.fsencode(mount.source), os.fsencode(place)
    _check(_libc.mount(source, target, None, ctypes.c_ulong(_BIND | _RECURSIVE), None))
    if not mount.writable:
        change = (ctypes.c_uint64 * 4)(_READ_ONLY)
        size = ctypes.c_size_t(ctypes.sizeof(change))
        _check(_libc.syscall(_MOUNT_SETATTR, _AT_FDCWD, target, _AT_RECURSIVE, change, size))


def _check(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
