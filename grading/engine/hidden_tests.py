"""Run one test cell, and turn how it ends into a mark."""

import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from grading import trials
from grading.assignments.master import Master, MasterCell
from grading.engine import obstacles
from grading.engine.boundary.grader_end import StudentGone
from grading.engine.boundary.magics import FILENAME
from grading.engine.endings import Ending, ending_of
from grading.engine.native_run import read_result
from grading.engine.obstacles import KernelFault
from grading.engine.session import Session
from grading.engine.student_process import Student
from grading.gradebook.results import Mark
from grading.marks import GraderFault, Marking, marking
from labkit.sandbox import SandboxError, limits

_MEMORY = 4096 * limits.MB  # that a test may add to the grader's own


def run_test(
    master: Master, cell: MasterCell, session: Session, student: Student, salt: str
) -> tuple[Mark, str]:
    """Return the mark, and any obstacle that the test met.

    Feedback is built from our own words alone: the student's process may have seen held-out items.
    """
    record = Marking(lambda *request: session.ask("function", *request), random.Random(salt + cell.grade_id))
    score, why, obstacle = 0.0, "", ""
    student.new_budget()
    trials.reseed()
    try:
        with marking(record), _limits(master.limit("test_seconds")), session.testing(cell.grade_id, student):
            session.ask("begin", cell not in master.ordinary_tests and not cell.is_unprotected)
            try:
                if cell.is_unprotected:
                    score, obstacle = _unprotected(cell, student, record)
                else:
                    score = _protected(cell, session)
            except (SandboxError, StudentGone, KernelFault):
                raise
            except BaseException as error:
                record.lines.append(_explain(error, session, master))
                why = _describe(error)
                obstacle = (
                    obstacles.BROKEN_TEST if isinstance(error, GraderFault) else obstacles.behind(error)
                )
            with suppress(Exception):
                session.ask("end")  # later cells see what the test changed last
    except StudentGone as gone:
        student.close(str(gone))
        score, why, obstacle = 0.0, f"the code {gone}", str(gone) if str(gone) in obstacles.ALL else ""
        record.lines.append(f"Your code {gone} during this test.")
    except SandboxError:
        raise
    except Exception:
        score, why, obstacle = 0.0, "it could not start", obstacles.BROKEN_TEST
        record.lines.append("A hidden test could not start.")
    mark = Mark(
        score, cell.points, record.lines, record.missed, record.wrongly_rejected, cell.is_unprotected, why
    )
    return mark, obstacle


def _unprotected(cell: MasterCell, student: Student, record: Marking) -> tuple[float, str]:
    reported, error, obstacle = student.ask("cell", cell.test_source, "ending", False)
    if (ending := read_result(cell, reported, error).ending) is not None:
        return ending.score(cell.points), ""
    record.lines.append("A hidden test failed.")
    return 0.0, obstacle if type(obstacle) is str and obstacle in obstacles.ALL else ""


def _protected(cell: MasterCell, session: Session) -> float:
    value = session.run(cell.test_source)
    if not (cell.shows_a_value and session.ends_in_a_value):
        return cell.points
    ending = ending_of(value)
    # Any other value is only on show, unless the master's solution ends this test in a verdict or a number.
    if ending == Ending() and not session.usage.allows(cell.grade_id, "ends in", value is None):
        return 0.0
    return ending.score(cell.points)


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
