"""Run traceless programs one after another in this process, each as if it were the first."""

import builtins
import gc
import os
import re
import sys
import weakref
from collections.abc import Iterator
from types import CodeType

from labkit.sandbox.child import program_main, saboteur
from labkit.sandbox.jobs import CallsJob, ProgramJob

ENDED = b"ended %03d\n"  # with its exit code, the last line that a confined turn writes to the channel


def take_turn(job: ProgramJob | CallsJob, answers: int) -> int:
    """Return the exit code, or exit with it if any of the program stays alive. Streams are left silenced."""
    path, compiled = list(sys.path), list[weakref.ref[CodeType]]()
    main = program_main.settle_in()
    exit_code = program_main.run(job, main, answers, lambda code: compiled.extend(_every_part(code)))
    program_main.empty(main)
    del main
    vars(builtins).pop(saboteur.HOOK, None)
    program_main.new_main()
    program_main.flush()
    silence(0, 1, 2)
    re.purge()
    gc.collect()
    if gc.collect() or any(code() for code in compiled):  # a finaliser has kept some of it alive
        os._exit(exit_code)
    program_main.flush()
    sys.path[:] = path
    vars(sys).update(dict.fromkeys(("stdin", "__stdin__"), open(0, encoding="utf-8", closefd=False)))  # noqa: SIM115
    return exit_code


def _every_part(code: CodeType) -> Iterator[weakref.ref[CodeType]]:
    yield weakref.ref(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _every_part(constant)


def silence(*descriptors: int) -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nothing, descriptor)
    os.close(nothing)
