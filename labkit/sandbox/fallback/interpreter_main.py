"""A warm interpreter, for where there is no confinement. It runs programs one after another.

Each order on stdin is two lines: how and where to run, then the job. On stdout it writes `pid N` for the
process that awaits the next order, and `exit N` when a run has ended. A run's own streams are files.
"""

import gc
import json
import os
import shutil
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from labkit.sandbox import limits
from labkit.sandbox.child import program_main, turns
from labkit.sandbox.codec import plain
from labkit.sandbox.jobs import CommandJob, from_data

FORKS, TAKES_TURNS = "forks", "takes turns"
STREAMS = ("stdout", "stderr", "channel")
FOLDER = "program"

_PRELOADED = ("dataclasses", "math")  # worth loading only where every fork gains by it
_BINARY = getattr(os, "O_BINARY", 0)


def main() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no rlimits, and macOS refuses the second
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (limits.RETURNED * 2,) * 2)
        resource.setrlimit(resource.RLIMIT_AS, (limits.MEMORY,) * 2)
    way, root = sys.argv[1:]
    orders, notes = os.dup(0), os.dup(1)
    turns.silence(0, 1)
    program_main.step_aside()
    with suppress(OSError, EOFError):  # the client has gone
        (_fork_for_each if way == FORKS else _take_turns)(orders, notes)
    os.chdir(os.path.dirname(root))
    shutil.rmtree(root, ignore_errors=True)
    os._exit(0)


def _fork_for_each(orders: int, notes: int) -> NoReturn:
    """This process never reads an order, so each fork starts from the same untouched state."""
    if sys.platform == "win32":
        raise NotImplementedError
    for name in _PRELOADED:
        import_module(name)
    client = os.getppid()

    def check_on_client(*_: object) -> None:
        if os.getppid() != client:
            raise EOFError

    signal.signal(signal.SIGALRM, check_on_client)
    signal.setitimer(signal.ITIMER_REAL, 1, 1)
    gc.freeze()  # a collection in the child would otherwise copy every page
    while True:
        if not (pid := os.fork()):
            try:
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                os.setpgid(0, 0)
                os.write(notes, b"pid %d\n" % os.getpid())
                os.close(notes)
                _run_next(orders, only_one=True)
            finally:
                os._exit(70)
        try:
            _, status = os.waitpid(pid, 0)
        finally:
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
        os.write(notes, b"exit %d\n" % os.waitstatus_to_exitcode(status))


def _take_turns(orders: int, notes: int) -> NoReturn:
    """Run traceless programs right here, each in a new namespace. Any other is this process's last."""
    home = os.getcwd()
    gc.freeze()  # so that a collection looks only at what a program made
    while True:
        os.write(notes, b"pid %d\n" % os.getpid())
        exit_code = _run_next(orders, only_one=False)
        os.chdir(home)
        os.write(notes, b"exit %d\n" % exit_code)


def _run_next(orders: int, only_one: bool) -> int:
    with open(orders, "rb", closefd=False) as lines:
        order, line = lines.readline(), lines.readline()
    if not line.endswith(b"\n"):
        raise EOFError
    place, traceless = json.loads(order)
    stdout, stderr, answers = [
        os.open(os.path.join(place, name), os.O_WRONLY | os.O_APPEND | _BINARY) for name in STREAMS
    ]
    for opened, standard in ((stdout, 1), (stderr, 2)):
        os.dup2(opened, standard)
        os.close(opened)
    os.chdir(os.path.join(place, FOLDER))
    job = from_data(plain.decode(line[:-1]))
    assert not isinstance(job, CommandJob)
    if only_one or not traceless:
        os.close(orders)
        program_main.run_and_exit(job, program_main.settle_in(), answers)
    exit_code = turns.take_turn(job, answers)
    os.close(answers)
    return exit_code
