"""What the commands print. Names and causes come from students, so they are never markup or control codes."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn


def say(text: str = "", *, err: bool = False) -> None:
    typer.echo("\n".join(map(_inert, text.split("\n"))), err=err)


def listing(heading: str, items: Iterable[str | tuple[str, str]]) -> None:
    """A heading over names, or over (name, why) pairs. Nothing at all when there are none."""
    lines = [item if isinstance(item, str) else ": ".join(item) for item in items]
    if lines:
        typer.secho(f"\n{heading} ({len(lines)})", bold=True)
        for line in lines:
            typer.echo(f"  {_inert(line)}")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def short(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `advance(done, total)`. It redraws only then, so no thread is running when the grader forks."""
    columns = [TextColumn(label, markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()]
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False) as bar:
        task = bar.add_task(label, total=None, visible=False)
        yield lambda done, total: bar.update(
            task, completed=done, total=total, visible=total > 0, refresh=True
        )


def _inert(line: str) -> str:
    """Spell out control characters, and those that would reverse the rest of the line."""
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") or c in "\u202d\u202e" else c for c in line
    )
