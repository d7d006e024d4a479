"""Keep a task's preparation on disk, under a key made from all that it depends on.

A confined run can neither read nor write there. A file that is damaged, stale or of another version is
passed over, since it can always be made again.
"""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from labkit.files import write_whole
from labkit.repos.hardening import our_files
from labkit.repos.interference import Usual
from labkit.repos.interpreters import interpreter
from labkit.repos.prepared import Prepared
from labkit.repos.suite import Orders
from labkit.repos.task import RepoTask, words_of
from labkit.repos.trees import Tree
from labkit.repos.trust import TrustedSide
from labkit.sandbox import backend
from labkit.sandbox.commands import can_isolate

VERSION = 2

_TAG = "Signature: 8a477f597d28d172789f06886806bc55\n"  # backup tools pass over such a folder, and so do we


def load(task: RepoTask) -> Prepared | None:
    try:
        stored = json.loads(_file(task).read_bytes())
        if stored.pop("version") != VERSION or library_stamps(stored["libraries"]) != stored["libraries"]:
            return None
        trusted = TrustedSide(**stored["trusted"])
        parts: dict[str, Any] = {
            "trusted": trusted,
            "tests": our_files(task, trusted, stored["settings"])[0],
            "orders": Orders(**stored["orders"]),
            "unwatched": stored["unwatched"] and Orders(**stored["unwatched"]),
            "usual": Usual(**stored["usual"]),
        }
        plain: dict[str, Any] = {
            name: tuple(value) if type(value) is list else value for name, value in stored.items()
        }
        return Prepared(**plain | parts)
    except (OSError, RuntimeError, ValueError, LookupError, TypeError, AttributeError):
        return None


def save(task: RepoTask, prepared: Prepared) -> None:
    stored = {"version": VERSION, **_as_data(prepared)}
    del stored["tests"]
    with suppress(OSError, RuntimeError):  # with no place to keep it, it is made again next time
        file = _file(task)
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_whole(file.with_name("CACHEDIR.TAG"), _TAG)
        write_whole(file, json.dumps(stored))


def library_stamps(paths: Iterable[str]) -> dict[str, list[int]]:
    stamps = {}
    for path in paths:
        with suppress(OSError):
            now = os.stat(path)
            stamps[path] = [now.st_size, now.st_mtime_ns]
    return stamps


def _as_data(value: Any) -> Any:
    return (
        {each.name: _as_data(getattr(value, each.name)) for each in fields(value)}
        if is_dataclass(value)
        else value
    )


def _file(task: RepoTask) -> Path:
    python = interpreter(os.fspath(task.python))
    depends_on = [
        [_own_digest(), backend.is_confined(), can_isolate()],
        [_digest(tree) for tree in (task.unfixed, task.fixed, task.hidden)],
        [sorted(task.executable), words_of(task.command), list(task.trusted), task.timeout],
        [python.executable, python.version, list(map(str, python.import_path)), python.installed()],
    ]
    folder = Path(os.environ.get("LABKIT_CACHE") or user_cache_path("labkit")).expanduser()
    return folder / "repos" / f"{hashlib.sha256(json.dumps(depends_on).encode()).hexdigest()[:40]}.json"


def _digest(tree: Tree) -> str:
    listed = [(path, hashlib.sha256(tree[path]).hexdigest()) for path in sorted(tree)]
    return hashlib.sha256(json.dumps(listed).encode()).hexdigest()


@cache
def _own_digest() -> str:
    """Of the code that prepares a task and confines its runs."""
    here = Path(__file__).parent
    folders = (here, here / "child", here.with_name("sandbox") / "linux")
    return _digest(
        {
            f"{folder.name}/{path.name}": path.read_bytes()
            for folder in folders
            for path in folder.glob("*.py")
        }
    )
