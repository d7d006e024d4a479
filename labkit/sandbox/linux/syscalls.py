"""Which system calls confined code may make. Whatever is not listed fails with EPERM.

The list also covers what Landlock's first version leaves open: truncation, chmod, sockets, signals.
"""

import errno
import os
from collections.abc import Iterator
from typing import NamedTuple

OWN_PID = 0x7EADBEEF  # stands in the compiled filter until a child writes its pid there

_ANY_ARGUMENTS = """
read write readv writev pread64 pwrite64 preadv pwritev lseek close close_range dup dup2 dup3 pipe pipe2
stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents64
getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink
symlinkat umask ftruncate fsync fdatasync flock sendfile copy_file_range fadvise64 getxattr lgetxattr
fgetxattr listxattr llistxattr flistxattr mmap munmap mremap mprotect madvise msync brk mbind membarrier
futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity getcpu
rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack pause
alarm setitimer getitimer timer_create timer_settime timer_delete restart_syscall nanosleep clock_nanosleep
clock_gettime clock_getres gettimeofday time times getrusage getrlimit sysinfo uname getrandom getpriority
getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp getpgid getsid
poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 wait4 waitid
sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt exit exit_group
"""
_ATTRIBUTES = "chmod fchmod fchmodat chown fchown fchownat utimensat setxattr lsetxattr fsetxattr"
_WHEN_ISOLATED = """
bind listen accept accept4 connect setsockopt socketpair sendmmsg recvmmsg truncate mknod mknodat fchmodat2
"""
_SOCKET_FAMILIES = (1, 2, 10)  # Unix, IPv4 and IPv6, each of which a network namespace holds in
_IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)  # isatty, window size, FIONREAD, FIONBIO, CLOEXEC
_FCNTLS = (0, 1, 2, 3, 4, 5, 6, 7, 36, 37, 38, 1030)  # no F_SETOWN or leases, which deliver signals
_CLONE_THREAD = 0x10000
_CLONE_ELSEWHERE = 0x7E028000  # new namespaces, or a new parent
_WORD = 0xFFFFFFFF


class Rule(NamedTuple):
    syscall: str
    only_if: tuple[tuple[int, int, int], ...] = ()  # (argument, mask, value)
    answer: int | None = None  # None runs the call; otherwise it is skipped and gives this errno


def rules(
    *, processes: bool, signals: bool, ignore_attributes: bool, isolated: bool = False
) -> Iterator[Rule]:
    """List what is allowed.

    `processes` lets it start others, which cannot leave its process group. `signals` is safe only
    where Landlock keeps them inside. `ignore_attributes` makes chmod and the like do nothing instead
    of failing, for the sake of `cp` and `shutil.copy`. `isolated` allows sockets and a real chmod,
    and is safe only after `namespaces.enter`.
    """
    yield from map(Rule, _ANY_ARGUMENTS.split())
    yield from (Rule("ioctl", ((1, _WORD, request),)) for request in _IOCTLS)
    yield from (Rule("fcntl", ((1, _WORD, command),)) for command in _FCNTLS)
    for name, flags in (("open", 1), ("openat", 2)):  # O_TRUNC only along with a write, which Landlock checks
        yield Rule(name, ((flags, os.O_TRUNC, 0),))
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield Rule(name, ((flags, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode),))
    if isolated:
        yield from map(Rule, (_WHEN_ISOLATED + _ATTRIBUTES).split())
        yield from (Rule("socket", ((0, _WORD, family),)) for family in _SOCKET_FAMILIES)
    else:
        yield Rule("socketpair", ((0, _WORD, 1), (1, 0xF, 1)))  # a Unix stream pair, as asyncio needs
    yield Rule("prlimit64", ((0, _WORD, 0),))
    yield Rule("prctl", ((0, _WORD, 15),))  # naming a thread
    yield from (Rule(name, answer=errno.ENOSYS) for name in ("clone3", "openat2"))  # libc falls back
    yield from (Rule(name, () if signals else ((0, _WORD, OWN_PID),)) for name in ("kill", "tgkill"))
    if processes:
        yield Rule("clone", ((0, _CLONE_ELSEWHERE, 0),))
        yield from map(Rule, ("fork", "vfork", "execve"))
        yield from (Rule(name, answer=0) for name in ("setsid", "setpgid"))
    else:
        yield Rule("clone", ((0, _CLONE_ELSEWHERE | _CLONE_THREAD, _CLONE_THREAD),))
    if ignore_attributes:
        yield from (Rule(name, answer=0) for name in _ATTRIBUTES.split())
