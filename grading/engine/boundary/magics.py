"""IPython's syntax in a test. Magics that wrap the test's own code run here, and others in the notebook."""

import ast
import re
from collections.abc import Callable
from typing import Any

from grading.engine.boundary.handles import Unprotectable

FILENAME = "<hidden test>"
_TIMERS = ("time", "timeit", "prun")
_SHELLS = ("sx", "system")


def parse(source: str) -> ast.Module:
    try:
        return ast.parse(source, FILENAME)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        return ast.parse(TransformerManager().transform_cell(source), FILENAME)


class Magics:
    """What `get_ipython()` returns in a test."""

    def __init__(self, names: dict[str, Any], run: Callable[[str], Any], ask: Callable[..., Any]) -> None:
        self.user_ns, self._run, self._ask = names, run, ask

    def run_line_magic(self, name: str, line: str) -> Any:
        if name in _TIMERS:
            return self._run(re.sub(r"^\s*(?:-(?:[nrp] ?\d+|[qtc])\s+)*", "", line))
        if name in _SHELLS:
            raise Unprotectable("the test needs the result of a shell command")
        if name == "reset":
            self.user_ns.clear()
        return self._ask("magic", name, line, None)

    def run_cell_magic(self, name: str, line: str, cell: str) -> Any:
        if name in _TIMERS or (name == "capture" and not line.strip()):
            return self._run(cell)
        if name in ("writefile", "file"):
            return self._ask("magic", name, line, cell)
        raise Unprotectable(f"%%{name} would run the test's code beside the student's")

    def system(self, command: str) -> None:
        """Only the native run runs it. In Jupyter too, a shell command that fails does not fail its cell."""
