"""The IPython shell that a graded notebook runs in. It keeps text and pictures, up to a limit."""

import base64
import io
import subprocess
import sys
import traceback
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grading.engine import obstacles
from grading.engine.endings import ending_of

MAX_TEXT = 20_000  # characters for each cell
MAX_PICTURE = 400_000
MAX_OUTPUTS = 30


class Capture:
    """A cell's outputs as `[kind, text]` pairs."""

    def __init__(self, *, is_shown: bool = False) -> None:
        self.is_shown = is_shown
        self.outputs: list[list[str]] = []
        self.error: BaseException | None = None  # the last that was shown
        self.used_stderr = False
        self._room = MAX_TEXT

    def add(self, kind: str, text: str) -> None:
        self.used_stderr |= kind == "stderr" and bool(text)
        if kind == "png":
            self.outputs += [[kind, text]] * (len(text) <= MAX_PICTURE and len(self.outputs) < MAX_OUTPUTS)
        elif kind == "error":
            self.outputs.append([kind, text[-MAX_TEXT:]])
        elif self._room > 0 and text:
            kept = text[: self._room] + (
                "\n[the rest of the output is cut]\n" if len(text) >= self._room else ""
            )
            self._room -= len(text)
            if self.outputs and self.outputs[-1][0] == kind != "value":
                self.outputs[-1][1] += kept
            elif len(self.outputs) < MAX_OUTPUTS:
                self.outputs.append([kind, kept])

    def add_rich(self, data: dict[str, Any]) -> None:
        if picture := data.get("image/png"):
            self.add("png", picture if isinstance(picture, str) else base64.b64encode(picture).decode())
        else:
            self.add("value", str(data.get("text/plain", "")))


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shell: "Shell", kind: str) -> None:
        self._shell, self._kind = shell, kind

    def write(self, text: str) -> int:
        self._shell.capture.add(self._kind, text)
        return len(text)

    def close(self) -> None:
        """Later cells still need it."""


class _Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        Shell.instance().capture.add_rich(data)

    def clear_output(self, wait: bool = False) -> None:
        Shell.instance().capture.outputs.clear()


class _Hook(DisplayHook):
    def write_output_prompt(self) -> None:
        """There is no prompt."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        Shell.instance().capture.add_rich(format_dict)


class Shell(InteractiveShell):
    capture = Capture()

    def run(self, source: str, wanted: str = "outputs") -> tuple[Any, str, str]:
        """Run one cell. Return its "outputs", "ending" or "nothing"; its error's name; and any obstacle."""
        self.capture = Capture(is_shown=wanted == "outputs")
        sys.stdout, sys.stderr = _Stream(self, "stdout"), _Stream(self, "stderr")
        assert self.display_formatter is not None
        self.display_formatter.active_types = ["text/plain", "image/png"] if wanted == "outputs" else []
        result = self.run_cell(source, store_history=True)
        error = result.error_before_exec or result.error_in_exec or self.capture.error
        found: Any = self.capture.outputs if wanted == "outputs" else None
        if wanted == "ending":
            found = (*ending_of(result.result), self.capture.used_stderr)
        return found, "" if error is None else type(error).__name__, obstacles.behind(error)

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        if (error := sys.exc_info()[1]) is None:
            return
        self.capture.error = error
        if self.capture.is_shown:
            frames = error.__traceback__
            lines = traceback.format_exception(type(error), error, frames and frames.tb_next, limit=-6)
            self.capture.add("error", "".join(lines))

    showsyntaxerror = showindentationerror = showtraceback

    def system(self, cmd: str) -> None:
        """As in Jupyter, but with no terminal, which a confined process cannot have."""
        pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(
            self.var_expand(cmd, depth=1), shell=True, errors="replace", **pipes
        ) as command:
            assert command.stdout is not None
            while text := command.stdout.read(MAX_TEXT):
                sys.stdout.write(text)
        self.user_ns["_exit_code"] = command.returncode

    def ask_exit(self) -> None:
        """`exit()` leaves the notebook running."""

    def enable_gui(self, gui: Any = None) -> None:
        """`%matplotlib inline` calls this."""


def make_shell() -> Shell:
    # IPython formats each error for its history too. In its usual mode, that takes 0.1 s.
    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"xmode": "Minimal"}})
    shell = Shell.instance(config=config, display_pub_class=_Publisher, displayhook_class=_Hook)
    shell.run("pass")  # loads what the first cell would otherwise load for every student
    shell.reset()
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    return shell
