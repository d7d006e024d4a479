"""`labkit start`: copy the labs to a work folder and open JupyterLab there."""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Annotated

import typer

from labkit.cli.errors import fail
from labkit.files import write_whole

_PACKAGE = Path(__file__).resolve().parents[1]
_START_PAGE = "start.ipynb"
# Hides nbgrader's Validate button, which sees no hidden test and so congratulates an untouched notebook.
_LEARNER_SETTINGS = Path(__file__).with_name("jupyter")


def command(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where your copies go.")] = Path("work"),
    launch: Annotated[bool, typer.Option("--launch/--no-launch", help="Open JupyterLab afterwards.")] = True,
) -> None:
    """Copy the labs to a work folder, never over your edits, and open JupyterLab."""
    from labkit.lessons.saved import origin  # here, so that the other commands do not load the lessons

    try:
        copied, kept = _copy_labs(_released_labs(), folder)
        origin.remember(folder, [_PACKAGE.parent, Path.cwd(), *Path.cwd().parents])
    except OSError as error:
        fail(f"cannot copy the labs to {folder}: {error.strerror}. Name a folder that you can write to.")
    print(f"The labs are in {folder.resolve()}: {copied} file(s) copied, {kept} of yours left as they are.")
    if kept:
        print("For a fresh copy of a lab, rename or delete yours and run this again.")
    if launch:
        _open_jupyterlab(folder)


def _released_labs() -> Path:
    for candidate in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks"):  # a wheel, then a checkout
        if any(candidate.glob("*/*.ipynb")):
            return candidate
    fail("this copy of labkit has no notebooks. Install it again, or run `python -m grading release`.")


def _copy_labs(labs: Path, folder: Path) -> tuple[int, int]:
    if not folder.exists():
        folder.mkdir(parents=True)
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")
    copied = kept = 0
    for source in sorted(labs.rglob("*")):
        relative = source.relative_to(labs)
        if not source.is_file() or any(part.startswith((".", "__")) for part in relative.parts):
            continue
        target = folder / relative
        if os.path.lexists(target):
            kept += 1
            continue
        write_whole(target, source.read_bytes())  # a cut-off copy must not pass for an edit
        copied += 1
    return copied, kept


def _open_jupyterlab(folder: Path) -> None:
    argv = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{_START_PAGE}"]
    settings = [str(_LEARNER_SETTINGS), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    # So that a terminal in JupyterLab, and `!labkit` in a cell, find the command without an activated venv.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    sys.stdout.flush()
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches JupyterLab, which ends its kernels
        raise typer.Exit(subprocess.call(argv, cwd=folder))
    os.chdir(folder)
    os.execv(sys.executable, argv + ["--allow-root"] * (os.geteuid() == 0))
