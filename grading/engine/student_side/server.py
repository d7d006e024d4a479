"""The server that students' processes are forked from, with a warm shell. Each child confines itself."""

import gc
import json
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from grading.engine.student_side.process import DISK, serve
from grading.engine.student_side.shell import Shell, make_shell
from labkit.sandbox import limits
from labkit.sandbox.linux import readable
from labkit.sandbox.processes import usage

_PROCESSES = limits.COMMAND_PROCESSES + (os.cpu_count() or 1)  # a pool starts one for each core
_MEMORY_IN_ALL = 4 * limits.NOTEBOOK_MEMORY  # a page that forks share is counted for each
# What libraries read about the machine.
_SYSTEM_FACTS = """
/usr/share /etc/fonts /etc/mime.types /etc/os-release /etc/passwd /etc/group /etc/ssl/certs /etc/timezone
/proc/stat /sys/fs/cgroup
"""

# pandas loads and caches much on first use, which each student's process would otherwise pay for.
_FIRST_USE = """
import io, numpy, pandas
from labkit.sandbox.codec import plain
for _ in range(3):
    frame = pandas.read_csv(io.StringIO("a,b,c\\nx,1,0.5\\ny,2,\\n"))
    frame = plain.to_plain(frame).assign(d=frame.b * frame.c).dropna().sort_values("b").reset_index(drop=True)
    display(frame.head(), frame.groupby("a").b.sum(), frame.describe(), numpy.ones(2))
"""
_set_aside: list[object] = []  # our own code still uses them


def main() -> None:
    gc.disable()  # imports leave little garbage, and looking for it is slow
    if len(sys.argv) > 1:
        from grading.engine.student_side.pools import allow_pools

        allow_pools()
    shell = _warm_up()
    gc.enable()
    if len(sys.argv) == 1:  # no confinement here: this is a plain subprocess
        serve(shell, open(os.dup(0), "rb"), open(os.dup(1), "wb"))  # noqa: SIM115
        return
    from labkit.sandbox.linux import restrictions
    from labkit.sandbox.linux.server import CHANNEL, Server

    restrictions.drop_privileges()
    compiled = restrictions.syscall_filter(processes=True, ignore_attributes=True)
    paths = [*readable.python_paths(), *readable.tool_paths(), *_SYSTEM_FACTS.split(), readable.LABKIT]
    paths += json.loads(os.environ.pop("READABLE"))
    whole, listed = readable.without(paths, [os.environ.pop("COURSE")])

    def prepare(kind: str, folder: str) -> tuple[int, Callable[[int], None]]:
        while rulesets:  # the last child's, which added a rule of its own
            os.close(rulesets.pop())
        rulesets.append(restrictions.ruleset(whole, listed, [folder]))  # everything is slower in a new fork
        return rulesets[0], partial(run, folder)

    def run(folder: str, rules: int) -> None:
        restrictions.die_with_parent()
        os.chdir(folder)
        restrictions.allow_own_status(rules)
        restrictions.enter([rules], compiled, memory=limits.NOTEBOOK_MEMORY, file_size=DISK, open_files=512)
        channel = open(CHANNEL, "rb"), open(CHANNEL, "wb", closefd=False)  # noqa: SIM115
        serve(shell, *channel, can_signal=restrictions.contains_signals())

    rulesets: list[int] = []
    Server(prepare, is_too_large=_is_too_large).serve()


def _is_too_large(leader: int) -> bool:
    pids, memory = usage.process_group(leader)
    return len(pids) > _PROCESSES or memory > _MEMORY_IN_ALL


def _warm_up() -> Shell:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.update(IPYTHONDIR=scratch, MPLCONFIGDIR=scratch, NBGRADER_EXECUTION="autograde")
        os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
        os.environ["PIP_NO_INDEX"] = "1"  # so that `!pip install` does not wait for the network
        os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
        shell = make_shell()
        for module in os.environ.pop("PRELOAD").split():
            with suppress(Exception):  # the notebook's own import will say what is wrong
                import_module(module)
        if "pandas" in sys.modules:
            shell.run(_FIRST_USE)
        shell.run("assert False")  # IPython builds a formatter for its first error
        shell.reset()
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    # A module beside the notebook comes before an installed one of the same name.
    hidden = set(os.environ.pop("GIVEN_MODULES").split())
    for name in [name for name in sys.modules if name.partition(".")[0] in hidden]:
        _set_aside.append(sys.modules.pop(name))
    return shell
