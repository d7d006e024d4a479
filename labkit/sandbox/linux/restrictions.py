"""Landlock, seccomp and rlimits. The only module that touches the two Linux-only bindings."""

import ctypes
import errno
import os
import resource
import signal
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from labkit.sandbox.linux import syscalls
from labkit.sandbox.report import NoConfinement

try:
    import py_landlock as landlock
    import pyseccomp as seccomp
    from py_landlock import AccessFs
except (ImportError, RuntimeError, OSError) as error:
    raise NoConfinement(
        f"it needs the system package libseccomp2, py-landlock and pyseccomp: {error}"
    ) from None

_ABI_1 = (1 << 13) - 1
_LIST = int(AccessFs.READ_DIR)
_READ = int(AccessFs.READ_FILE | AccessFs.READ_DIR | AccessFs.EXECUTE)
_DEVICES = AccessFs.MAKE_CHAR | AccessFs.MAKE_BLOCK | AccessFs.MAKE_SOCK | AccessFs.MAKE_FIFO
_WRITE = _ABI_1 & ~int(_DEVICES)
_ON_A_FILE = int(AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.EXECUTE)
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_CAP_DAC_READ_SEARCH = 1 << 2

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class _Filter(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("code", ctypes.c_char_p))


@cache
def abi() -> int:
    """The Landlock version in use. Nothing depends on more than 1; LABKIT_LANDLOCK_ABI=1 proves it."""
    found = int(landlock.get_abi_version())
    return min(found, int(os.environ.get("LABKIT_LANDLOCK_ABI") or found))


def require_support() -> None:
    try:
        abi()
    except landlock.LandlockError as error:
        raise NoConfinement(f"it needs Linux 5.13 or later with Landlock on: {error}") from None
    _libc.prctl(_PR_SET_SECCOMP, 2, 0, 0, 0)  # a kernel that has filters gets as far as the null pointer
    if ctypes.get_errno() != errno.EFAULT:
        raise NoConfinement("this kernel has no seccomp filters")


def drop_privileges() -> None:
    """Make root no stronger than a user, but for finding its own Python. Children inherit this."""
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    header, held = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    _check(_libc.capget(header, held))
    kept = held[1] & _CAP_DAC_READ_SEARCH
    _check(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def ruleset(
    readable: Iterable[str], listed: Iterable[str], writable: Iterable[str], *, isolated: bool = False
) -> int:
    """Return a file descriptor that describes what may be reached. Missing paths are left out."""
    moving = int(AccessFs.REFER) if abi() >= 2 else 0  # version 1 refuses every move between folders
    scope = int(landlock.Scope.SIGNAL) if contains_signals() else 0
    rules = landlock.create_ruleset(landlock.RulesetAttr(handled_access_fs=_ABI_1 | moving, scoped=scope))
    write = _WRITE | moving | (int(AccessFs.MAKE_SOCK | AccessFs.MAKE_FIFO) if isolated else 0)
    for paths, access in ((readable, _READ), (listed, _LIST), ([os.devnull, *writable], write)):
        for path in paths:
            try:
                target = os.open(path, os.O_PATH)
            except OSError:
                continue
            allowed = access if stat.S_ISDIR(os.fstat(target).st_mode) else access & _ON_A_FILE
            landlock.add_rule(rules, landlock.PathBeneathAttr(allowed_access=allowed, parent_fd=target))
            os.close(target)
    return int(rules)


def allow_own_status(rules: int) -> None:
    """Add this process's folder in /proc, where libraries look up their threads, and no other's."""
    own = os.open("/proc/self", os.O_PATH)  # left open: the kernel would forget the folder, and the rule
    landlock.add_rule(
        landlock.RulesetFd(rules), landlock.PathBeneathAttr(allowed_access=_READ, parent_fd=own)
    )


def contains_signals() -> bool:
    return abi() >= 6


@cache
def syscall_filter(*, processes: bool, ignore_attributes: bool, isolated: bool = False) -> bytes:
    """Compile the filter. This is slow, so a server does it once and its children inherit the result."""
    built = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    with suppress(OSError):  # from libseccomp 2.5: a tree, which the kernel loads in half the time of a list
        built.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)
    signals = processes and contains_signals()
    for rule in syscalls.rules(
        processes=processes, signals=signals, ignore_attributes=ignore_attributes, isolated=isolated
    ):
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, rule.syscall) >= 0:  # Arm lacks the oldest calls
            action = seccomp.ALLOW if rule.answer is None else seccomp.ERRNO(rule.answer)
            tests = [
                seccomp.Arg(index, seccomp.MASKED_EQ, mask, value) for index, mask, value in rule.only_if
            ]
            built.add_rule(action, rule.syscall, *tests)
    reading, writing = os.pipe()  # a few kilobytes fit in it; conda's Python has no memfd_create
    with open(writing, "wb") as file:
        built.export_bpf(file)
    with open(reading, "rb") as file:
        return file.read()


def enter(rulesets: Iterable[int], compiled: bytes, *, memory: int, file_size: int, open_files: int) -> None:
    """Confine this process for good. It keeps only what every ruleset allows."""
    for rules in rulesets:
        landlock.restrict_self(landlock.RulesetFd(rules), None)
        os.close(rules)
    for limit, value in (
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_FSIZE, file_size),
        (resource.RLIMIT_NOFILE, open_files),
    ):
        ceiling = resource.getrlimit(limit)[1]
        allowed = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(limit, (allowed, allowed))
    code = compiled.replace(
        syscalls.OWN_PID.to_bytes(4, sys.byteorder), os.getpid().to_bytes(4, sys.byteorder)
    )
    program = _Filter(len(code) // 8, code)
    _prctl(_PR_SET_SECCOMP, 2, ctypes.addressof(program))
    # To word a ModuleNotFoundError, Python 3.15 lists every folder on the path, and fails if it cannot.
    sys.path[:] = [entry for entry in sys.path if not _is_refused(entry)]


def _is_refused(path: str) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY))
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def _prctl(option: int, first: int, second: int = 0) -> None:
    _check(_libc.prctl(option, first, second, 0, 0))


def _check(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
