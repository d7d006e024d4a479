"""The program's own process: run it as `python program.py` would, or import it and call what was asked.

Nothing here is trusted, since the program can rewrite all of it. It can only misreport itself.
"""

import atexit
import builtins
import errno
import linecache
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, starmap
from types import CodeType, ModuleType
from typing import Any, NoReturn

from labkit.sandbox import calling
from labkit.sandbox.child import saboteur
from labkit.sandbox.codec import plain, values
from labkit.sandbox.codec.series import Series
from labkit.sandbox.jobs import CallsJob, CommandJob, Job, ProgramJob, from_data

MODULE = "program"
FILENAME = f"{MODULE}.py"
_STDIN = ".stdin"
STARTED = b"started\n"  # written before any untrusted code runs
LOADED = b'["loaded"]'
_MOST_TOGETHER = 1_500_000  # bytes. More is asked for call by call, which can stop at the first wrong answer.
_FIRST_TOGETHER, _THEN_TOGETHER = 24, 128  # results. The first few are enough to reject most wrong programs.
_OUT_OF_ROOM = (errno.EFBIG, errno.EMFILE, errno.ENOMEM, errno.ENOSPC)

_Note = Callable[[CodeType], None]

_set_aside: list[ModuleType] = []


def read_job(descriptor: int) -> Job:
    chunks = [b""]
    while not chunks[-1].endswith(b"\n"):
        chunks.append(os.read(descriptor, 65536))
        if not chunks[-1]:
            os._exit(0)  # a spare that was never used
    return from_data(plain.decode(b"".join(chunks)))


def step_aside() -> None:
    """Make this interpreter look as if it had just started. A fork server does it once, for every child."""
    _set_aside.extend(
        sys.modules.pop(name) for name in list(sys.modules) if name.startswith(("labkit", "__main"))
    )
    new_main()
    sys.argv = [FILENAME]
    sys.setrecursionlimit(sys.getrecursionlimit() + 10)  # our frames are not the program's to pay for


def new_main() -> None:
    sys.modules.pop(MODULE, None)
    sys.modules["__main__"] = ModuleType("__main__")
    vars(sys.modules["__main__"])["__builtins__"] = builtins


def serve(jobs: int, answers: int) -> NoReturn:
    """Do the one job that arrives on `jobs`, write plain data to `answers`, and exit."""
    main = settle_in()
    job = read_job(jobs)
    assert not isinstance(job, CommandJob)
    run_and_exit(job, main, answers)


def run_and_exit(job: ProgramJob | CallsJob, main: ModuleType, answers: int) -> NoReturn:
    code = run(job, main, answers)
    if isinstance(job, ProgramJob):
        _shut_down(main)
    os._exit(code)


def run(job: ProgramJob | CallsJob, main: ModuleType, answers: int, note: _Note = lambda code: None) -> int:
    """Return the exit code. `note` is shown the compiled program before it runs."""
    if job.stdin:
        _feed(job.stdin)
    os.write(answers, STARTED)
    random.seed(job.seed)
    if isinstance(job, CallsJob):
        _answer_calls(job, main, answers, note)
        return 0
    code = 0
    try:
        _execute(job, main, note)
    except SystemExit as leaving:
        code = _exit_code(leaving.code)
    except BaseException as error:
        code = 1
        _send(answers, _describe(error))
        error.__traceback__ = _own_frames(error)
        # Python's own hook would look for the program's lines on disk.
        show = traceback.print_exception if sys.excepthook is sys.__excepthook__ else sys.excepthook
        try:
            show(type(error), error, error.__traceback__)
        except SystemExit as leaving:
            code = _exit_code(leaving.code)
        except Exception:
            pass
    return code


def settle_in() -> ModuleType:
    main = sys.modules["__main__"]
    folder = os.getcwd()
    main.__file__ = f"{folder}{os.sep}{FILENAME}"
    sys.path.insert(0, folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = folder
    if sys.platform == "win32":
        os.environ.update(USERPROFILE=folder, TEMP=folder, TMP=folder)
    if "tempfile" in sys.modules:
        vars(sys.modules["tempfile"])["tempdir"] = folder
    for descriptor, name, errors in ((1, "stdout", "strict"), (2, "stderr", "backslashreplace")):
        # Buffered by lines, so that what came before a timeout is kept.
        stream = open(descriptor, "w", 1, "utf-8", errors, "\n", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})
    return main


def _feed(text: str) -> None:
    """Make `text` the real standard input, so that `open(0)` and `os.read` find it too."""
    # Windows cannot delete a file that is open, so there it is kept out of sight.
    path = os.path.join(os.pardir, _STDIN) if sys.platform == "win32" else _STDIN
    with open(path, "wb") as file:
        file.write(text.encode(errors="replace"))
    with open(path, "rb") as file:
        os.dup2(file.fileno(), 0)
    with suppress(OSError):
        os.unlink(path)
    stream = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    vars(sys).update(stdin=stream, __stdin__=stream)


def _execute(job: ProgramJob | CallsJob, main: ModuleType, note: _Note) -> None:
    source = job.source.removeprefix("\ufeff")
    linecache.cache[FILENAME] = (len(source), None, source.splitlines(keepends=True), FILENAME)
    if "__file__" in source or "argv" in source:  # only on demand: an untouched folder is cheaper to clean up
        with open(FILENAME, "w", encoding="utf-8", errors="replace", newline="") as file:
            file.write(source)
    sabotage = job.sabotage if isinstance(job, ProgramJob) else None
    program = saboteur.plant(source, FILENAME, vars(main), *sabotage) if sabotage else source
    code = compile(program, FILENAME, "exec", dont_inherit=True)
    note(code)
    exec(code, vars(main))


def _import(job: CallsJob, main: ModuleType, note: _Note) -> None:
    """Load the program as a module, so that its main guard is not run. Raise unless that ends cleanly."""
    main.__name__ = MODULE
    sys.modules[MODULE] = main
    leave = os._exit
    vars(os)["_exit"] = sys.exit  # after an exit with 0, its functions can still be called
    try:
        _execute(job, main, note)
    except SystemExit as leaving:
        if _exit_code(leaving.code):
            raise
    finally:
        vars(os)["_exit"] = leave


def _answer_calls(job: CallsJob, main: ModuleType, answers: int, note: _Note) -> None:
    try:
        _import(job, main, note)
    except BaseException as error:
        _send(answers, _describe(error))
        return
    _send(answers, LOADED)
    try:
        silence = os.open(os.devnull, os.O_WRONLY)  # debug prints in a function do not count against it
        os.dup2(silence, 1)
        os.dup2(silence, 2)
        os.close(silence)
        function = calling.find(job.call.removeprefix(calling.TOGETHER), vars(main))
        has_records = any(
            isinstance(it, type) and hasattr(it, "__dataclass_fields__") for it in vars(main).values()
        )
    except BaseException as error:
        _send(answers, b"\n".join([_describe(error)] * len(job.inputs)))
        return
    series = Series()

    def answer(arguments: tuple[Any, ...]) -> Any:
        args, named = calling.split_keywords(
            values.revived(arguments, vars(main)) if has_records else arguments
        )
        return function(*args, **named)

    for arguments in job.inputs:
        try:
            if job.call.startswith(calling.TOGETHER):
                is_direct = not (has_records or any(map(calling.has_keywords, arguments)))
                _send_together(answers, starmap(function, arguments) if is_direct else map(answer, arguments))
            else:
                _send(answers, plain.encode(series.message(answer(arguments))))
        except BaseException as error:
            _send(answers, _describe(error))
            if not job.keep_going:
                return


def _send_together(answers: int, results: Iterator[Any]) -> None:
    """Many results to a line, until they are too large. Each is copied before the next call can change it."""
    tagged, room, count = map(plain.Codec().tag, results), _MOST_TOGETHER, _FIRST_TOGETHER
    while room > 0:
        some: list[Any] = []
        try:
            some.extend(islice(tagged, count))
        finally:  # those before a call that raises are sent too
            line = plain.as_line(["value", some])
            room -= len(line)
            if some:  # None marks the place where results were left out
                _send(answers, line if room > 0 else plain.encode(["value", None]))
        if len(some) < count:
            return
        count = _THEN_TOGETHER


def _describe(error: BaseException) -> bytes:
    text = ""
    with suppress(Exception):
        text = str(error)[:2000]
    if isinstance(error, AssertionError):
        outcome = "failed assertion"
    elif isinstance(error, MemoryError) or text == "can't start new thread":
        outcome = "limit"
    else:
        outcome = "limit" if isinstance(error, OSError) and error.errno in _OUT_OF_ROOM else "crash"
    return plain.encode(["error", outcome, type(error).__name__, text])


def _send(descriptor: int, line: bytes) -> None:
    unsent = memoryview(line + b"\n")
    with suppress(OSError):
        while unsent:
            unsent = unsent[os.write(descriptor, unsent) :]


def _own_frames(error: BaseException) -> Any:
    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_code.co_filename != FILENAME:
        frames = frames.tb_next
    return frames


def _exit_code(code: object) -> int:
    if code is None or isinstance(code, int):
        return (code or 0) & 0xFF
    with suppress(Exception):
        print(code, file=sys.stderr)
    return 1


def _shut_down(main: ModuleType) -> None:
    """The parts of Python's own shutdown that a program can notice."""
    with suppress(BaseException):
        threading._shutdown()  # type: ignore[attr-defined]
        atexit._run_exitfuncs()
        if threading.active_count() == 1:
            empty(main)
    flush()


def empty(main: ModuleType) -> None:
    for name in reversed(list(vars(main))):  # closes files that were left open
        vars(main).pop(name, None)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        with suppress(Exception):
            stream.flush()  # type: ignore[union-attr]
