"""Get the worker's Python ready. Its memory is then copied, and each program starts from that."""

import gc
import os
import sys
from functools import partial
from importlib import import_module

from labkit.sandbox.child import program_main

_CHANNEL = 3
# Programs import these most often. Loading them once costs less than loading them in each run.
_PRELOADED = ("ast", "dataclasses", "functools", "itertools", "math", "random", "re", "typing")


def prepare() -> None:
    for name in _PRELOADED:
        import_module(name)
    sys.path.pop()  # the archive that this module came from
    os.environ.clear()
    program_main.step_aside()
    sys.modules["labkit_serve"] = partial(program_main.serve, _CHANNEL, _CHANNEL)  # type: ignore[assignment]
    gc.collect()
    gc.freeze()
