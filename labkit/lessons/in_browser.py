"""What the site's page asks of each new kernel, so that a lab behaves there as it does in JupyterLab."""

import os
import runpy
from pathlib import Path
from typing import Any

import js
from IPython.core.getipython import get_ipython
from pyodide.ffi import create_proxy

_DRIVE = "/drive"  # where JupyterLite mounts the files that the browser keeps


async def prepare(notebook: str) -> None:
    """Raise OSError if what this kernel writes would not be kept."""
    shell = _uncounted()
    os.environ["JPY_SESSION_NAME"] = notebook
    _let_widgets_wait(shell.kernel.comm_manager)
    shell.events.callbacks["pre_run_cell"].insert(0, _name_the_cell)
    if not os.path.isdir(_DRIVE):
        raise OSError("It cannot reach your files, so your progress would not be saved.")
    runpy.run_path(str(Path(__file__).with_name("kernel_startup.py")), run_name="__main__")


async def start_sandbox() -> None:
    """Raise SandboxError if no program can run."""
    from labkit.sandbox import run_python_code

    _uncounted()
    run_python_code("", timeout=60)


def _uncounted() -> Any:
    """The shell, less one in its count of cells: this kernel counts a silent request too."""
    shell: Any = get_ipython()
    shell.execution_count -= 1
    return shell


def _name_the_cell(cell: Any) -> None:
    """ipykernel tells IPython which cell is running, and this kernel does not."""
    shell: Any = get_ipython()
    cell.cell_id = shell.kernel.get_parent().get("metadata", {}).get("cellId")


def _let_widgets_wait(comms: Any) -> None:
    """Python can wait for a program only inside a task. Cells run in one; a button's callback does not."""
    handle = type(comms).comm_msg

    async def in_a_task(*message: Any) -> None:
        handle(comms, *message)

    # The kernel waits only for a promise of JavaScript's own. Otherwise it would report that it is idle
    # before the callback had run, and the page would drop what the callback displays.
    as_promise = js.Function.new("handle", "return async (...message) => { await handle(...message); }")
    comms.comm_msg = as_promise(create_proxy(in_a_task))
