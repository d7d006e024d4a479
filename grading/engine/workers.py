"""Graders in processes of their own, so that they use every core and one's crash costs one submission."""

import atexit
import gc
import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grading.assignments.assignment import read_assignment
from grading.assignments.master import read_master
from grading.assignments.notebook_files import Unreadable
from grading.course import CourseError, CourseFolder
from grading.gradebook.results import Result
from grading.settings import Settings
from labkit.sandbox import is_confined
from labkit.sandbox.processes.launch import python_command

if TYPE_CHECKING:
    from grading.engine.grader import Grader


_early: queue.SimpleQueue["subprocess.Popen[bytes]"] = queue.SimpleQueue()


def start_early(count: int, assignment: str) -> None:
    """Let workers do their imports on idle cores while this process does its own. Unused ones end with it."""
    # Only nbgrader knows where the masters are, so this is a guess. A wrong one only costs time.
    masters = [path for name in ("solutions", "source") for path in Path(name, assignment).glob("*.ipynb")]
    for _ in range(count):
        _early.put(_new_process(*sorted(map(str, masters))))
    _collect_garbage_seldom()
    atexit.register(gc.freeze)  # The last collection would go through all of nbgrader's objects.


def _collect_garbage_seldom() -> None:
    """At the usual rate, that takes a fifth of the time of importing nbgrader, papermill or pandas."""
    gc.set_threshold(50_000)


def _take_process() -> "subprocess.Popen[bytes]":
    with suppress(queue.Empty):
        return _early.get_nowait()
    return _new_process()


def _new_process(*likely_masters: str) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        python_command(__name__, *likely_masters),
        # There is a worker for each core, so threads for linear algebra would only get in each other's way.
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,  # Ctrl-C is for the parent, whose exit then ends this
    )


def grade_all(
    course: CourseFolder, assignment: str, students: list[str], jobs: int, notebooks: Sequence[str] = ()
) -> Iterator[tuple[str, Result]]:
    """Yield each student's result as it comes. Without `notebooks`, all are graded."""
    waiting = iter(students)
    finished: queue.Queue[tuple[str, Result] | BaseException] = queue.Queue()

    def drive(worker: Worker) -> None:
        try:
            for student in waiting:
                finished.put((student, worker.grade({"student": student, "notebooks": notebooks})))
            worker.dismiss()
        except BaseException as error:
            finished.put(error)

    with ExitStack() as workers:
        for _ in range(min(jobs, len(students))):
            worker = workers.enter_context(Worker(course, assignment))
            threading.Thread(target=drive, args=(worker,), daemon=True).start()
        for _ in students:
            if isinstance(outcome := finished.get(), BaseException):
                raise outcome
            yield outcome


class Worker:
    def __init__(self, course: CourseFolder, assignment: str, settings: Settings | None = None) -> None:
        folders = {name: str(path) for name, path in vars(course).items() if isinstance(path, Path)}
        self._setup = json.dumps([assignment, folders, asdict(settings or course.settings())])
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._stop()

    def dismiss(self) -> None:
        """Let its process end while the others finish."""
        if (process := self._process) and process.stdin:
            with suppress(OSError):
                process.stdin.close()

    def grade(self, request: dict[str, Any]) -> Result:
        """Grade `{"student": id, "notebooks": names}`, `{"notebook": path}`, or with `{}` the masters.

        A fault of ours gets a second try.
        """
        result = self._ask(request)
        if result.fault:
            self._stop()
            result = self._ask(request)
        return result

    def _ask(self, request: dict[str, Any]) -> Result:
        if self._closed:
            raise CourseError("Grading was stopped.")
        setup = b"" if self._process else self._setup.encode() + b"\n"
        process = self._process = self._process or _take_process()
        assert process.stdin is not None and process.stdout is not None
        with suppress(OSError, ValueError):
            process.stdin.write(setup + json.dumps(request).encode() + b"\n")
            process.stdin.flush()
            return Result.from_json(json.loads(process.stdout.readline()))
        self._stop()
        return Result(problem="the grader's own process died. Run it again.", fault=True)

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin and process.stdout:
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
            process.wait()
            process.stdout.close()


def main() -> None:
    """The worker's process. It ends as soon as its parent does, even in the middle of a submission."""
    answers = open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # hidden tests may print
    # On Windows, a thread that waits on the real standard input hangs a first import of NumPy or SciPy.
    asked = open(os.dup(0), encoding="utf-8")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _collect_garbage_seldom()
    from grading.engine.grader import Grader

    with suppress(Exception):  # grading itself will say what is wrong
        _get_ready_for(sys.argv[1:])
    name, folders, settings = json.loads(asked.readline() or sys.exit())
    course = CourseFolder(folders["root"])
    vars(course).update({name: Path(path) for name, path in folders.items()})
    os.environ["LABKIT_HELDOUT"] = str(course.heldout)
    assignment = read_assignment(course, name, Settings(**settings))
    scratch = tempfile.mkdtemp(prefix="labkit-")
    os.chdir(scratch)
    grader = cache(lambda: Grader(course, assignment, scratch))
    requests: queue.Queue[str] = queue.Queue()

    def listen() -> None:
        for line in asked:
            requests.put(line)
        os.chdir(os.path.dirname(scratch))  # Windows keeps a folder that a process is in
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        print(json.dumps(asdict(_grade(grader, json.loads(requests.get())))), file=answers, flush=True)


def _get_ready_for(paths: Sequence[str]) -> None:
    from grading.engine.launcher import launcher_for

    masters = tuple(read_master(Path(path), Settings(), "") for path in paths)
    text = "".join(cell.source for master in masters for cell in master.cells)
    for library in (name for name in ("numpy", "pandas") if f"import {name}" in text):
        import_module(library)
    if masters and is_confined():
        launcher_for(masters, Path.cwd()).warm_up()


def _grade(start: "Callable[[], Grader]", request: dict[str, Any]) -> Result:
    try:
        grader = start()
        if "student" in request:
            return grader.grade_student(request["student"], request.get("notebooks", ()))
        return grader.grade_notebook(Path(request["notebook"])) if request else grader.grade_masters()
    except (Unreadable, CourseError) as error:
        return Result(problem=str(error), fault=isinstance(error, CourseError))
    except BaseException as error:
        return Result(
            problem=f"a fault in the grader, not in the submission: {error or repr(error)}", fault=True
        )
