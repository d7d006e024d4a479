"""Start a Python process that inherits no secret."""

import os
import site
import sys
from importlib import import_module

from labkit.sandbox.report import NoConfinement

_PASSED_ON = ("LD_LIBRARY_PATH", "SYSTEMROOT", "LABKIT_LANDLOCK_ABI")


def clean_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | {
        "PATH": os.defpath,
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",  # sets iterate in the same order in every run
        "PYTHONUSERBASE": site.getuserbase(),
        "MALLOC_ARENA_MAX": "1",  # each arena and each BLAS thread reserves address space, which is limited
        "MALLOC_MMAP_THRESHOLD_": str(4 << 20),  # reuse freed memory: in a fork, new pages are slow to get
        "MALLOC_TRIM_THRESHOLD_": str(16 << 20),
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }


def python_command(module: str, *arguments: str) -> list[str]:
    """A command that calls `module.main()`, from the very copy of its package that this process uses."""
    package = module.partition(".")[0]
    lines = ["import sys"]
    for name in dict.fromkeys(("labkit", package)):
        parent = os.path.dirname(sys.modules[name].__path__[0])
        lines += [f"sys.path.insert(0, {parent!r})", f"import {name}", "del sys.path[0]"]
    return [
        sys.executable,
        "-P",
        "-c",
        "; ".join([*lines, f"from {__name__} import enter", f"enter({module!r})"]),
        *arguments,
    ]


def enter(module: str) -> None:
    """The first thing that such a process does."""
    try:
        import_module(module).main()
    except NoConfinement as obstacle:
        print(obstacle, file=sys.stderr)
        sys.exit(NoConfinement.EXIT_CODE)
