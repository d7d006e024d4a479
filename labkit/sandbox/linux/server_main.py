"""What the sandbox's fork server does with a child: confine it, then run a program or a command."""

import os
import resource
import signal
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import NoReturn

from labkit.sandbox import limits
from labkit.sandbox.child import program_main, turns
from labkit.sandbox.jobs import CommandJob
from labkit.sandbox.linux import namespaces, readable, restrictions
from labkit.sandbox.linux.server import CHANNEL, Server

# Programs import these most often. Loading them once costs less than loading them in each run.
_PRELOADED = ("ast", "dataclasses", "functools", "itertools", "math", "random", "typing")
_GROWN_KB = 64 * 1024

_rulesets: dict[str, int] = {}


def main() -> None:
    restrictions.require_support()
    restrictions.drop_privileges()
    server = Server(_prepare, _forget)
    program_main.step_aside()
    server.serve()


def _prepare(kind: str, folder: str) -> tuple[int, Callable[[int], None]]:
    if kind in ("command", "isolated command"):
        isolated = kind != "command"
        compiled = restrictions.syscall_filter(
            processes=True, ignore_attributes=not isolated, isolated=isolated
        )
        return -1, partial(_run_command, compiled, folder if isolated else "")
    if folder not in _rulesets:
        for name in _PRELOADED:
            import_module(name)
        _rulesets[folder] = restrictions.ruleset(
            *readable.without(readable.python_paths(), [readable.LABKIT]), [folder]
        )
    compiled = restrictions.syscall_filter(processes=False, ignore_attributes=False)
    return _rulesets[folder], partial(_run_program, kind, compiled, folder)


def _forget(folder: str) -> None:
    if folder in _rulesets:
        os.close(_rulesets.pop(folder))


def _run_program(kind: str, compiled: bytes, folder: str, rules: int) -> None:
    restrictions.die_with_parent()
    os.chdir(folder)
    restrictions.enter(
        [rules], compiled, memory=limits.MEMORY, file_size=limits.DISK, open_files=limits.OPEN_FILES
    )
    if kind == "turns":
        _take_turns()
    program_main.serve(CHANNEL, CHANNEL)


def _take_turns() -> NoReturn:
    stdout, stderr = os.dup(1), os.dup(2)
    while True:
        job = program_main.read_job(CHANNEL)
        assert not isinstance(job, CommandJob)
        exit_code = turns.take_turn(job, CHANNEL)
        # Inputs can fill the codec's caches or load NumPy, and would leave the next program less memory.
        if "numpy" in sys.modules or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > _GROWN_KB:
            os._exit(exit_code)
        os.dup2(stdout, 1)
        os.dup2(stderr, 2)
        os.write(CHANNEL, turns.ENDED % exit_code)


def _run_command(compiled: bytes, own_root: str, _: int) -> None:
    restrictions.die_with_parent()
    job = program_main.read_job(CHANNEL)
    assert isinstance(job, CommandJob)
    system, own = readable.python_paths() + readable.tool_paths(), list[str]()
    whole, listed = readable.without(system, [readable.LABKIT])
    if own_root:
        try:
            namespaces.enter(own_root, job, system)
        except OSError as error:
            os.write(CHANNEL, program_main.STARTED)
            print(f"cannot isolate the command: {error}", file=sys.stderr, flush=True)
            os._exit(126)
        restrictions.drop_privileges()
        restrictions.die_with_parent()
        whole, own = [*whole, namespaces.OWN_SETTINGS], list(namespaces.OWN_FOLDERS)
    # The grader adds a second grant, so that a student's command reaches no more than the student does.
    rulesets = [
        restrictions.ruleset([*whole, *reads], listed, [*writes, *own], isolated=bool(own_root))
        for reads, writes in job.grants
    ]
    restrictions.enter(rulesets, compiled, memory=job.memory, file_size=limits.COMMAND_DISK, open_files=1024)
    os.write(CHANNEL, program_main.STARTED)
    os.close(CHANNEL)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.chdir(job.folder)
        os.execvpe(job.argv[0], job.argv, job.env)
    except OSError as error:
        print(f"cannot run {job.argv[0]}: {error.strerror}", file=sys.stderr, flush=True)
        os._exit(127)
