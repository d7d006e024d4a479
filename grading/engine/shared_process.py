"""One confined process in which the course's own held-out programs take turns.

A fork costs more than most of them do, and a class runs them thousands of times. A student chooses only what
such a program is asked. It must also be traceless, so that no question can change a later answer.
"""

from contextlib import suppress

from grading.marks import is_held_out
from labkit.sandbox import SandboxError, backend
from labkit.sandbox.child.turns import ENDED
from labkit.sandbox.codec import plain
from labkit.sandbox.jobs import CommandJob, Job, as_data
from labkit.sandbox.processes import usage
from labkit.sandbox.processes.watch import watch
from labkit.sandbox.report import Report
from labkit.sandbox.traceless import can_take_a_turn

_EXIT_CODES = {ENDED % code: code for code in range(256)}
_LAST_LINE = slice(-len(ENDED % 0), None)


class SharedProcess:
    def __init__(self) -> None:
        self._process: _Process | None = None

    def run(self, job: Job) -> Report | None:
        """None if the job needs a process of its own."""
        if isinstance(job, CommandJob) or job.stdin or not is_held_out(job.source):
            return None
        if not (can_take_a_turn(job) and backend.is_confined()):
            return None
        process, self._process, report = self._process or _Process(), None, None
        with suppress(SandboxError):  # it died while it waited, or its server did
            report = process.run(job)
        if report and process.is_ready:
            self._process = process
        else:
            process.close()
        return report


class _Process:
    """To `watch`, each turn looks like a whole process."""

    def __init__(self) -> None:
        child = self._child = backend.start("turns")
        self.stdout, self.stderr, self.channel = child.stdout, child.stderr, child.channel
        self.pid, self.folder, self.is_ready, self.close = 0, "", False, child.close
        self.exit_code: int | None = None
        self._used: usage.Used = {}

    def run(self, job: Job) -> Report:
        for stream in (self.stdout, self.stderr, self.channel):
            stream.clear()
        self.exit_code, self.is_ready = None, False
        self._child.send(plain.encode(as_data(job), typed=True) + b"\n")
        report = watch(self, job, used=self._used)
        self.is_ready &= not report.stopped_for
        return report

    def pump(self, seconds: float) -> None:
        child = self._child
        child.pump(seconds)
        if (ended := _EXIT_CODES.get(bytes(self.channel[_LAST_LINE]))) is not None:
            del self.channel[_LAST_LINE]
            while not child.pid:  # the server may be slower to announce it than its first turn is to end
                child.pump(seconds)
            child.drain()
        self.pid, self.folder, self.is_ready = child.pid, child.folder, ended is not None
        self.exit_code = child.exit_code if ended is None else ended

    def kill(self) -> None:
        if not self.is_ready:
            self._child.kill()
