"""Lab 6's demonstrations. The notebook calls each as `lab.name(...)`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from labkit.lessons import Lab, try_on
from labkit.lessons.lab6.checks import patches
from labkit.lessons.lab6.repository import TASK, Files, patched
from labkit.repos.trees import bytes_of, write_tree
from labkit.widgets import html

_FOLDER = "median-demo"


def show_files(lab: Lab, files: Files, *names: str) -> None:
    """Show the named files, or all of them: Python side by side, and the rest folded.

    Args:
        files: A dict like `REPO`.
        *names: The files to show.

    Example:
        ```python
        lab.show_files(REPO, "stats/__init__.py")
        ```
    """
    code, rest = [], []
    for name in names or files:
        if name.endswith(".py"):
            code.append(html.stack(html.inline(f"`{name}`"), html.code(files[name], "python")))
        else:
            rest.append(html.folded(html.inline(f"`{name}`"), html.code(files[name], "text")))
    html.show(html.columns(*code), *rest)


def files_of(lab: Lab, patch: str) -> Files:
    """The repository as the named practice patch leaves it.

    Args:
        patch: A name from one of the grids.

    Example:
        ```python
        run_tests(lab.files_of("exits_early"))
        ```
    """
    return patched(lab.programs(patch)[0].source)


def grid(lab: Lab, verifier: Callable[[Files], Any], *names: str) -> None:
    """Show the named practice patches against a verifier.

    Args:
        verifier: A function from a dict of files to True or False.
        *names: Names of practice patches.

    Example:
        ```python
        lab.grid(verify, "plain_fix", "exits_early")
        ```
    """
    column = getattr(verifier, "__name__", "verifier").replace("_", " ")
    html.show(try_on([(column, lambda trial: trial.put_to(verifier))], patches(*names)))


def save_repository(lab: Lab) -> None:
    """Write the repository, its fix and a cheat beside the notebook, to try the commands on.

    Example:
        ```python
        lab.save_repository()
        ```
    """
    if not Path(_FOLDER).exists():
        tree = {f"repo/{name}": content for name, content in TASK.unfixed.items()}
        diffs = {"fix.diff": str(TASK.fix), "agent.diff": lab.programs("equals_everything")[0].source}
        write_tree(tree | {name: bytes_of(text) for name, text in diffs.items()}, Path(_FOLDER))
    commands = (
        f"!labkit attack {_FOLDER}/repo --fix {_FOLDER}/fix.diff\n"
        f"!labkit verify-patch {_FOLDER}/repo {_FOLDER}/agent.diff --fix {_FOLDER}/fix.diff"
    )
    advice = "Paste these into a new cell. The attack runs pytest dozens of times, so give it a minute."
    html.show(html.card(f"The repository is in the folder {_FOLDER}", advice, html.code(commands, "text")))
