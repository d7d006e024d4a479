"""Name how a run ended, from a report that the program may have tampered with."""

import math
import re
import signal
from typing import NamedTuple

from labkit.sandbox import limits
from labkit.sandbox.codec import plain
from labkit.sandbox.codec.series import Series
from labkit.sandbox.report import Report

_KILLED_FOR_A_LIMIT = ("SIGXFSZ", "SIGXCPU")


class Failure(NamedTuple):
    outcome: str
    error_type: str
    error: str


def check_timeout(timeout: float) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout < math.inf:
        raise ValueError(f"timeout must be a positive number of seconds, such as 5, not {timeout!r}")
    return timeout


def check_stdin(stdin: str) -> str:
    if not isinstance(stdin, str):
        raise TypeError(f'stdin must be the text to read, such as "3 4\\n", not {stdin!r:.60}')
    if len(stdin) > limits.STDIN:
        raise ValueError(f"stdin is longer than {limits.STDIN:,} characters. Give the program less to read.")
    return stdin


def check_source(source: str) -> Failure | None:
    """Raise for what is no source at all; return the failure of one that is too long to run."""
    if not isinstance(source, str):
        raise TypeError(f"source must be the program's text, a str, not {type(source).__name__}")
    if len(source) > limits.SOURCE:
        return Failure("limit", "", f"the program is longer than {limits.SOURCE:,} characters")
    return None


def parse(line: bytes, series: Series | None = None) -> Failure | list[object]:
    """Read one line of a program's channel."""
    try:
        message = plain.decode(line)
    except plain.NotPlainError:
        message = None
    match message:
        case ["error", "crash" | "failed assertion" | "limit" as outcome, str(kind), str(text)]:
            return Failure(outcome, kind[:200], f"{kind}: {text}".removesuffix(": ")[:2200])
        case ["loaded"] | ["value", _]:
            return list(message)
        case ["series", int(shared), list(rest)] if series:
            return ["value", series.joined(shared, rest)]
    return Failure("crash", "", "the program sent back something that is not a result")


def ending(report: Report, timeout: float) -> Failure:
    """Why a run ended, for one that did not end as it should have."""
    if report.stopped_for == "time":
        return Failure("timeout", "", f"still running after {timeout:g} s")
    if report.stopped_for:
        return Failure("limit", "", f"went over the limit on {report.stopped_for}")
    if report.exit_code is not None and report.exit_code < 0:
        names = {int(number): number.name for number in signal.Signals}
        name = names.get(-report.exit_code, f"signal {-report.exit_code}")
        return Failure("limit" if name in _KILLED_FOR_A_LIMIT else "crash", "", f"killed by {name}")
    # unittest catches the error, prints it, and exits with 1.
    asserted = report.exit_code and re.search(rb"(?m)^AssertionError\b", report.stderr)
    return Failure("failed assertion" if asserted else "crash", "", f"exited with code {report.exit_code}")
