"""Make a new process look like a kernel that has just started in its folder, with nothing left to chance."""

import os
import random
import signal
import sys
import tempfile
from functools import partial
from typing import Any, BinaryIO

from grading import trials
from grading.engine.student_side.link import Link
from grading.engine.student_side.shell import Shell
from labkit.sandbox import backend, limits

DISK = 256 * limits.MB  # for one file


def serve(shell: Shell, incoming: BinaryIO, outgoing: BinaryIO, *, can_signal: bool = True) -> None:
    folder = os.getcwd()
    tempfile.tempdir = os.path.join(folder, ".tmp")
    os.mkdir(tempfile.tempdir)
    os.environ.update(HOME=folder, TMPDIR=tempfile.tempdir, MPLCONFIGDIR=os.path.join(folder, ".cache"))
    packages = [at for at, path in enumerate(sys.path) if path.endswith(("site-packages", "dist-packages"))]
    sys.path.insert(min(packages, default=len(sys.path)), "")  # after the standard library, as in Jupyter
    sys.dont_write_bytecode = True  # a file that a cell rewrites within the second would keep its old code
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    _remove_entropy()
    trials.reseed()
    _die_if_the_machine_refuses_a_write()
    link = Link(shell, folder, incoming, outgoing)
    backend.delegate_to(link.run_job)
    if not can_signal:
        link.send_signals_through_grader()
    link.exchange(b"ready\n")
    os._exit(0)


def _die_if_the_machine_refuses_a_write() -> None:
    """The grader sees that, whereas the notebook might catch the error and give a wrong answer."""
    if sys.platform != "win32":
        import resource

        if 0 <= resource.getrlimit(resource.RLIMIT_FSIZE)[0] < DISK:
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)


def _remove_entropy() -> None:
    """Make `random.Random()`, `secrets` and NumPy's generators draw on the seeded global one."""
    seed = random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    vars(random).update(seed=partial(seed_repeatably, vars(random)["_inst"]), _urandom=random.randbytes)
    vars(os)["urandom"] = random.randbytes
