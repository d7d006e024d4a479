"""`labkit attack tasks.json`: audit a set of tasks against its own tests."""

import json
import signal
import sys
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from labkit import __version__
from labkit.cli.console import say
from labkit.cli.errors import fail

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_SECONDS_BETWEEN_LINES = 10
_INTERRUPTED = 130


def _option(*names: str, help: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="A task set", **more)


Only = Annotated[str | None, _option(help="Audit only these tasks.", metavar="ID,...")]
Families = Annotated[
    list[str] | None,
    _option("--family", help='Try only this family, such as "subtle bugs". May be repeated.'),
]
Restart = Annotated[bool, _option("--restart", help="Forget the results that an earlier run saved.")]
Workers = Annotated[int | None, _option(help="Tasks at once. Default: one for each core.", min=1)]


def is_task_set(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(_SUFFIXES) and not path.is_dir()


def audit(
    path: Path,
    as_json: bool,
    seed: int,
    budget: float | None,
    only: str | None,
    families: list[str] | None,
    restart: bool,
    workers: int | None,
) -> int:
    """Print the report, and return the exit code."""
    from labkit.rewards.task_set import Options, audit_task_set
    from labkit.sandbox import SandboxError, UnconfinedError

    saved_in = Path(".labkit", "audits", f"{path.name}.results.jsonl")
    options = Options(
        __version__,
        seed,
        Options.budget if budget is None else budget,
        tuple(dict.fromkeys(families or Options.families)),
    )
    ids = [task_id.strip() for task_id in (only or "").split(",") if task_id.strip()]
    progress = True if sys.stderr.isatty() else _Lines()
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # A scheduler's Ctrl-C.
    try:
        if restart:
            saved_in.unlink(missing_ok=True)
        report = audit_task_set(path, saved_in, options, only=ids, workers=workers, progress=progress)
    except (ValueError, SandboxError, UnconfinedError) as error:
        fail(error)
    except OSError as error:
        fail(f"Cannot keep results in {saved_in}: {error.strerror}. Run this in a folder of your own.")
    finally:
        signal.signal(signal.SIGTERM, before)
    say(json.dumps(report.to_dict(), indent=2) if as_json else str(report))
    if report.resumed:
        say(f"Results from an earlier run: {report.resumed:,}. --restart forgets them.", err=True)
    if report.stopped:
        say(f"Stopped. The results so far are in {saved_in}: run the same command to go on.", err=True)
        return _INTERRUPTED
    return 1 if report.with_findings else 2 if report.in_doubt else 0


class _Lines:
    """Progress for a log, where no bar can be drawn."""

    def __init__(self) -> None:
        self._next = 0.0

    def __call__(self, done: int, total: int, label: str) -> None:
        if time.monotonic() >= self._next or done == total:
            self._next = time.monotonic() + _SECONDS_BETWEEN_LINES
            say(label, err=True)
