"""Watch one run to its end, and stop it at the first limit that it passes."""

import time
from collections.abc import Callable
from typing import Protocol

from labkit.sandbox import limits
from labkit.sandbox.child.program_main import STARTED
from labkit.sandbox.jobs import CallsJob, CommandJob, Job
from labkit.sandbox.processes import usage
from labkit.sandbox.report import Report, SandboxError

_TICK = 0.05
_START_WITHIN = 120

_Members = Callable[[], usage.Group]


class Running(Protocol):
    pid: int
    folder: str
    exit_code: int | None
    stdout: bytearray
    stderr: bytearray
    channel: bytearray

    def pump(self, seconds: float) -> None: ...

    def kill(self) -> None: ...


def watch(run: Running, job: Job, members: _Members | None = None, used: usage.Used | None = None) -> Report:
    """`members` lists a command's processes, where those are not a process group.

    A process that does many jobs keeps one `used` for them all.
    """
    _await_start(run)
    clock = usage.Stopwatch(used)
    stopped_for = _run_to_end(run, job, clock, members)
    if job.budget is not None:
        clock.sample([run.pid])
    seconds = clock.total()
    run.kill()
    if not stopped_for and _overfull(run, job):
        stopped_for = "files"
    return Report(
        None if stopped_for else run.exit_code,
        stopped_for,
        seconds,
        bytes(run.stdout[: limits.OUTPUT]),
        bytes(run.stderr[: limits.OUTPUT]),
        bytes(memoryview(run.channel)[len(STARTED) : limits.RETURNED]),
    )


def _await_start(run: Running) -> None:
    """Our own start-up is neither timed nor blamed on the program."""
    deadline = time.monotonic() + _START_WITHIN
    while not (run.pid and run.channel.startswith(STARTED)):
        if run.exit_code is not None or time.monotonic() > deadline:
            cause = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise SandboxError(f"The sandbox could not start a process: {cause or 'it gave no reason'}")
        run.pump(_TICK)


def _run_to_end(run: Running, job: Job, clock: usage.Stopwatch, members: _Members | None) -> str:
    timeout = job.timeout
    tick = min(_TICK, timeout / 4)
    next_look = time.monotonic() + tick
    # The program's start and each call have the whole timeout.
    restarts = len(job.inputs) if isinstance(job, CallsJob) else 0
    is_enough = job.is_enough if isinstance(job, CallsJob) else None
    scanned, overdue = len(STARTED), 0
    while True:
        if max(len(run.stdout), len(run.stderr)) > limits.OUTPUT:
            return "output"
        if len(run.channel) > limits.RETURNED:
            return "returned values"
        if run.exit_code is not None:
            return ""
        if is_enough and run.channel.count(b"\n") >= 3:  # it has started, been imported, and answered
            if is_enough(bytes(run.channel.split(b"\n", 3)[2])):
                return "answers"
            is_enough = None
        if restarts and run.channel.find(b"\n", scanned) >= 0:
            restarts -= 1
            overdue = 0
            clock.restart()
        scanned = len(run.channel)
        if time.monotonic() >= next_look:
            if passed := _look(run, job, clock, members):
                return passed
            late = clock.elapsed() > timeout or (job.budget is not None and clock.total() > job.budget)
            overdue = overdue + 1 if late else 0
            if overdue and (overdue > 3 or not usage.is_waiting_for_a_core(run.pid)):
                return "time"
            next_look = time.monotonic() + tick
        run.pump(tick)


def _look(run: Running, job: Job, clock: usage.Stopwatch, members: _Members | None) -> str:
    pids = [run.pid]
    if isinstance(job, CommandJob):
        pids, memory = members() if members else usage.process_group(run.pid)
        if len(pids) > limits.COMMAND_PROCESSES:
            return "processes"
        if memory > job.memory:
            return "memory"
    clock.sample(pids)
    return "files" if _overfull(run, job) else ""


def _overfull(run: Running, job: Job) -> bool:
    if isinstance(job, CommandJob):
        _, writable = job.grants[-1]
        own = [run.folder] if job.isolated else []  # which holds its /tmp
        return usage.overfull([*writable, *own], limits.COMMAND_DISK, limits.COMMAND_FILES)
    return usage.overfull([run.folder], limits.DISK, limits.FILES)
