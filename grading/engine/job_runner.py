"""Run sandbox jobs for a student's process, which cannot start any itself.

Most of a class sends the same held-out programs the same questions, so reports are remembered.
"""

import hashlib
from collections import Counter, OrderedDict
from io import BytesIO
from itertools import islice
from typing import Any

from grading.engine.shared_process import SharedProcess
from labkit.sandbox import backend, limits
from labkit.sandbox.codec import plain
from labkit.sandbox.jobs import CallsJob, CommandJob, Job, ProgramJob, Sabotage
from labkit.sandbox.report import Report

_MEMO_BYTES = 32 * limits.MB
_ENTRY_BYTES = 2000  # about what an entry costs besides its streams
_MAX_LINES = 200
_COMMAND_MEMORY = 2048 * limits.MB


class JobRunner:
    def __init__(self) -> None:
        self._reports: OrderedDict[bytes, tuple[Report, list[bytes]]] = OrderedDict()
        self._lines: dict[bytes, bytes] = {}  # every right program returns the same values: keep each once
        self._uses: Counter[bytes] = Counter()
        self._size = 0
        self._shared = SharedProcess()

    def run(self, line: bytes, folder: str, max_seconds: float, *, recall: bool) -> Report:
        """Run the job that a student's process sent as `line`, or raise NotPlainError if it is malformed.

        `recall` is for runs whose output nobody sees: timing would tell one student what another ran.
        """
        key = hashlib.blake2b(b"%f %s" % (max_seconds, line)).digest()
        if recall and key in self._reports:
            self._reports.move_to_end(key)
            report, lines = self._reports[key]
            return report._replace(channel=b"".join(lines))
        if (job := vetted(plain.decode(line), folder, max_seconds)) is None:
            raise plain.NotPlainError("not a job")
        report = (recall and self._shared.run(job)) or backend.execute(job)
        if key not in self._reports and not isinstance(job, CommandJob):
            self._remember(key, report)
        return report

    def _remember(self, key: bytes, report: Report) -> None:
        lines = [self._lines.setdefault(line, line) for line in _lines_of(report.channel)]
        self._size += _cost(report) + sum(len(line) for line in set(lines) if line not in self._uses)
        self._uses.update(lines)
        self._reports[key] = report._replace(channel=b""), lines
        while self._size > _MEMO_BYTES:
            self._forget(*self._reports.popitem(last=False)[1])

    def _forget(self, report: Report, lines: list[bytes]) -> None:
        self._size -= _cost(report)
        for line in lines:
            self._uses[line] -= 1
            if not self._uses[line]:
                del self._uses[line], self._lines[line]
                self._size -= len(line)


def _lines_of(channel: bytes) -> list[bytes]:
    """About twice as quick as `split`, which looks at a byte at a time."""
    stream = BytesIO(channel)
    return [*islice(stream, _MAX_LINES), stream.read()]


def _cost(report: Report) -> int:
    return _ENTRY_BYTES + len(report.stdout) + len(report.stderr)


def vetted(job: Any, folder: str, max_seconds: float) -> Job | None:
    """Rebuild a student's job from known parts, to reach no further than `folder`. None if malformed."""
    match job:
        case {"timeout": int(seconds) | float(seconds)} if seconds > 0:
            timeout = min(max(seconds, 0.01), max_seconds)
        case _:
            return None
    stdin = job.get("stdin", "")
    if not isinstance(stdin, str) or len(stdin) > limits.STDIN:
        return None
    match job:
        case {"source": str(source), "call": str(name), "inputs": list(inputs), "keep_going": going}:
            return CallsJob(source, timeout, 0, name, inputs, going is True, stdin, max_seconds)
        case {"source": str(source), "sabotage": {"name": str(name), "index": int() | None as index}}:
            return ProgramJob(source, timeout, 0, stdin, Sabotage(name, index), max_seconds)
        case {"source": str(source)}:
            return ProgramJob(source, timeout, 0, stdin, None, max_seconds)
        case {
            "argv": [_, *_] as argv,
            "folder": where,
            "env": dict(env),
            "grants": [[list(reads), list(writes)]],
            "memory": int(memory),
        } if _are_texts([*argv, where, *env, *env.values(), *reads, *writes]):
            memory = min(max(memory, 128 * limits.MB), _COMMAND_MEMORY)
            grants = [[reads, writes], [[], [folder]]]
            return CommandJob(list(argv), timeout, where, env, grants, memory, max_seconds)
    return None


def _are_texts(values: list[Any]) -> bool:
    return len(values) < 1000 and all(
        isinstance(text, str) and "\0" not in text and text.encode(errors="replace").decode() == text
        for text in values
    )
