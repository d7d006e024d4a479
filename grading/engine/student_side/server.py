"""The server that students' processes are forked from, with a warm shell. Each child confines itself."""

import gc
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from grading.engine.student_side.process import serve
from grading.engine.student_side.shell import Shell, make_shell
from labkit.sandbox import limits
from labkit.sandbox.linux import readable

DISK = 256 * limits.MB

# pandas loads and caches much on first use, which each student's process would otherwise pay for.
_REHEARSAL = """
import io, numpy, pandas
from labkit.sandbox.codec import plain
for _ in range(3):
    frame = pandas.read_csv(io.StringIO("a,b,c\\nx,1,0.5\\ny,2,\\n"))
    frame = plain.to_plain(frame).assign(d=frame.b * frame.c).dropna().sort_values("b").reset_index(drop=True)
    display(frame.head(), frame.groupby("a").b.sum(), frame.describe(), numpy.ones(2))
"""


def main() -> None:
    gc.disable()  # imports leave little garbage, and looking for it is slow
    shell = _warm_up()
    gc.enable()
    if len(sys.argv) == 1:  # no confinement here: this is a plain subprocess
        serve(shell, open(os.dup(0), "rb"), open(os.dup(1), "wb"))  # noqa: SIM115
        return
    from labkit.sandbox.linux import restrictions
    from labkit.sandbox.linux.server import CHANNEL, Server

    restrictions.drop_privileges()
    compiled = restrictions.syscall_filter(processes=False, ignore_attributes=True)
    whole, listed = readable.without([*readable.python_paths(), readable.LABKIT], [os.environ.pop("COURSE")])
    rulesets: dict[str, int] = {}

    def prepare(kind: str, folder: str) -> tuple[int, Callable[[int], None]]:
        if folder not in rulesets:  # here, because everything is slower in a new fork
            rulesets[folder] = restrictions.ruleset(whole, listed, [folder])
        return rulesets[folder], partial(run, folder)

    def run(folder: str, rules: int) -> None:
        restrictions.die_with_parent()
        os.chdir(folder)
        restrictions.enter([rules], compiled, memory=limits.NOTEBOOK_MEMORY, file_size=DISK, open_files=512)
        serve(shell, open(CHANNEL, "rb"), open(CHANNEL, "wb", closefd=False))  # noqa: SIM115

    Server(prepare, lambda folder: os.close(rulesets.pop(folder))).serve()


def _warm_up() -> Shell:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(IPYTHONDIR=scratch, MPLCONFIGDIR=scratch, NBGRADER_EXECUTION="autograde")
        os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
        shell = make_shell()
        for module in os.environ.pop("PRELOAD").split():
            with suppress(Exception):  # the notebook's own import will say what is wrong
                import_module(module)
        if "pandas" in sys.modules:
            shell.run(_REHEARSAL)
            shell.reset()
            sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    return shell
