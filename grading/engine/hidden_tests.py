"""Run one test cell, and turn how it ends into a mark."""

import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from numbers import Real
from typing import Any

from grading import trials
from grading.assignments.master import Master, MasterCell
from grading.engine.boundary.grader_end import StudentGone
from grading.engine.boundary.handles import is_handle
from grading.engine.boundary.magics import FILENAME
from grading.engine.session import Session
from grading.engine.student_process import KernelFault, Student
from grading.gradebook.results import Mark
from grading.marks import GraderFault, Marking, marking
from labkit.checks import Verdict
from labkit.checks.rule import accepts
from labkit.sandbox import SandboxError, limits

_MEMORY = 4096 * limits.MB  # that a test may add to the grader's own


def run_test(master: Master, cell: MasterCell, session: Session, student: Student, salt: str) -> Mark:
    """Feedback is built from our own words alone: the student's process may have seen held-out items."""
    record = Marking(lambda *request: session.ask("function", *request), random.Random(salt + cell.grade_id))
    score, why = 0.0, ""
    student.new_budget()
    trials.reseed()
    try:
        with marking(record), _limits(master.limit("test_seconds")), session.testing(cell.grade_id, student):
            session.ask("begin")
            try:
                value = _unprotected(cell, student) if cell.is_unprotected else session.run(cell.test_source)
                score = _score(None if _is_silenced(cell) else value, cell, session)
            except (GraderFault, SandboxError, StudentGone, KernelFault):
                raise
            except BaseException as error:
                record.lines.append(_explain(error, session, master))
                why = _describe(error)
            with suppress(Exception):
                session.ask("end")  # later cells see what the test changed last
    except StudentGone as gone:
        student.close(str(gone))
        score = 0.0
        record.lines.append(f"Your code {gone} during this test.")
    except Exception as error:
        if isinstance(error, GraderFault | SandboxError):
            raise
        record.lines.append("A hidden test could not start.")
    return Mark(
        score, cell.points, record.lines, record.missed, record.wrongly_rejected, cell.is_unprotected, why
    )


def _unprotected(cell: MasterCell, student: Student) -> Any:
    value, error = student.ask("cell", cell.test_source, "value")
    if error:
        raise AssertionError(error)
    return value


def _is_silenced(cell: MasterCell) -> bool:
    lines = [
        line for line in cell.test_source.splitlines() if line.strip() and not line.lstrip().startswith("#")
    ]
    return bool(lines) and lines[-1].rstrip().endswith(";")


def _score(value: Any, cell: MasterCell, session: Session) -> float:
    """A number is partial credit, as in nbgrader. Unlike there, a verdict earns only if it is a clear yes."""
    if _is_verdict(value):
        return cell.points if accepts(value.all() if hasattr(value, "dtype") else value) else 0.0
    if isinstance(value, Real) and not is_handle(value):
        return min(float(value), cell.points) if value > 0 else 0.0  # type: ignore[operator]
    # Anything else is only on show, unless the master's own solution ends this test in a verdict or a number.
    shown = not session.ends_in_a_value or session.reliance.allows(cell.grade_id, "ends in", value is None)
    return cell.points if shown else 0.0


def _is_verdict(value: Any) -> bool:
    if isinstance(value, tuple) and value:
        return _is_verdict(value[0]) or (len(value) == 2 and isinstance(value[1], str))
    return isinstance(value, bool | Verdict) or (
        not is_handle(value) and str(getattr(value, "dtype", "")) == "bool"
    )


def _explain(error: BaseException, session: Session, master: Master) -> str:
    said = error.args[0] if type(error) in (NameError, AssertionError) and error.args else None
    said = said if type(said) is str else ""
    for name in sorted(master.answer_names) if type(error) is NameError else ():
        if said == f"name {name!r} is not defined":
            return f"Your notebook does not define {name}, or the cell that should define it fails first."
    if not isinstance(error, AssertionError):
        return "A hidden test could not finish: your code raised an error, or returned something unexpected."
    # Only a literal message: a computed one could quote what the student's code returned.
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    is_literal = frame.f_code.co_filename == FILENAME and said in session.literal_messages
    return f"A test failed: {said}" if is_literal else "A hidden test failed."


def _describe(error: BaseException) -> str:
    lines = [
        line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILENAME
    ]
    said = " ".join(text for text in error.args[:3] if type(text) is str).strip()[:400]
    return f"{type(error).__name__}{f' in line {lines[-1]}' if lines else ''}{said and ': '}{said}"


@contextmanager
def _limits(seconds: float) -> Iterator[None]:
    """An answer can make the test's own code loop or swell, beyond the limits on the student's process."""

    def expire(*_: object) -> None:
        raise StudentGone("ran out of time")

    if sys.platform == "win32":
        with _timer_in_a_thread(seconds, expire):
            yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_AS)
    with suppress(OSError, ValueError), open("/proc/self/statm", "rb") as sizes:
        held = int(sizes.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (held + _MEMORY, before[1]))
    signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 1)  # and again, for a test with a bare `except`
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        resource.setrlimit(resource.RLIMIT_AS, before)


@contextmanager
def _timer_in_a_thread(seconds: float, expire: Callable[..., None]) -> Iterator[None]:
    """Windows has no timer for time spent computing."""
    deadline, done = time.process_time() + seconds, threading.Event()

    def keep_time() -> None:
        while not done.wait(1):
            if time.process_time() > deadline:
                signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGTERM, lambda *_: None if done.is_set() else expire())
    threading.Thread(target=keep_time, daemon=True).start()
    try:
        yield
    finally:
        done.set()
