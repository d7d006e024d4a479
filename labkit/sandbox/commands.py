"""Run a whole command, such as a problem's shell script, confined."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from labkit.sandbox import backend, limits, outcomes
from labkit.sandbox.jobs import CommandJob
from labkit.sandbox.processes.launch import clean_environment
from labkit.sandbox.report import Report

_Path = str | os.PathLike[str]


@dataclass(frozen=True)
class CommandResult:
    outcome: str  # "success", "crash", "timeout" or "limit"
    exit_code: int | None
    stdout: str
    stderr: str
    error: str = ""  # such as "exited with code 2"
    seconds: float = field(default=0.0, compare=False)  # less any wait for a free core

    @property
    def ok(self) -> bool:
        return self.outcome == "success"


@dataclass(frozen=True)
class Isolation:
    """Asks for a loopback network, a /tmp and shared memory of the command's own. See `can_isolate`."""

    read_only: Sequence[_Path] = ()  # paths beneath the command's folder that it cannot change after all
    aliases: Mapping[str, _Path] = field(default_factory=dict)  # a further name, such as /app, for a path


def can_isolate() -> bool:
    """Whether `run_command` can be given an `Isolation` here, which takes Linux's user namespaces.

    Example:
        ```python
        isolation = Isolation() if can_isolate() else None
        ```
    """
    refused = os.environ.get("LABKIT_NAMESPACES", "").strip().lower() == "off"
    return not (refused or backend.is_delegated()) and backend.is_confined() and _isolation_works()


@cache
def _isolation_works() -> bool:
    python = [sys.executable, "-I", "-S", "-c", ""]
    folder = os.path.dirname(os.__file__)
    return run_command(python, folder=folder, env=clean_environment(), isolation=Isolation()).ok


def run_command(
    argv: Sequence[_Path],
    *,
    folder: _Path,
    env: Mapping[str, str],
    readable: Iterable[_Path] = (),
    writable: Iterable[_Path] = (),
    timeout: float = 60,
    memory_mb: int = 4096,
    isolation: Isolation | None = None,
) -> CommandResult:
    """Run a command, confined. It may start processes; none outlives it.

    Args:
        argv: The command and its arguments.
        folder: Where it starts. It can read this folder, the system and Python.
        env: Its whole environment.
        readable: Further paths that it can read.
        writable: The only paths beneath which it can write.
        timeout: Seconds before it is stopped.
        memory_mb: What its processes may use together.
        isolation: Lets its processes talk to each other over sockets and shared memory.

    Example:
        ```python
        run_command(["ls"], folder=".", env={"PATH": "/usr/bin"}).stdout
        ```
    """
    if not argv or isinstance(argv, str):
        raise ValueError('argv must be a list of a command and its arguments, such as ["bash", "run.sh"]')
    extras = isolation or Isolation()
    report = backend.execute(
        CommandJob(
            argv=[os.fspath(part) for part in argv],
            timeout=outcomes.check_timeout(timeout),
            folder=os.path.abspath(folder),
            env={name: os.fspath(value) for name, value in env.items()},
            grants=[[[os.path.abspath(path) for path in paths] for paths in ([folder, *readable], writable)]],
            memory=memory_mb * limits.MB,
            isolated=isolation is not None,
            read_only=tuple(map(os.path.abspath, extras.read_only)),
            aliases=tuple((alias, os.path.abspath(path)) for alias, path in extras.aliases.items()),
        )
    )
    return result_of(report, timeout)


def result_of(report: Report, timeout: float) -> CommandResult:
    stdout, stderr = report.stdout.decode(errors="replace"), report.stderr.decode(errors="replace")
    if report.exit_code == 0:
        return CommandResult("success", 0, stdout, stderr, seconds=report.seconds)
    outcome, _, error = outcomes.ending(report, timeout)
    return CommandResult(
        outcome.replace("failed assertion", "crash"), report.exit_code, stdout, stderr, error, report.seconds
    )
