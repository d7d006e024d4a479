"""Keep a test's working folder and the student's alike.

Files cross as names and bytes, read by the side that holds them. So the grader never opens anything in the
student's folder, and its own never holds a link.
"""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from grading.engine.obstacles import KernelFault, is_out_of_room

Change = tuple[str, bytes | bool]  # a file's content; True for a folder; False for what is gone

_MAX_BYTES = 40_000_000  # in one message
_SKIPPED = ("__pycache__", ".labkit", ".cache")
_TICK_NS = 20_000_000  # a file written this recently could change again and keep its time


class Folder:
    def __init__(self, root: str) -> None:
        self.root = root
        self._seen: dict[str, Any] = dict(self._listing(root, ""))
        self._fresh: dict[str, bytes] = {}  # the content of those files

    def changes(self) -> list[Change]:
        now, room, recently = dict(self._listing(self.root, "")), _MAX_BYTES, time.time_ns() - _TICK_NS
        if now == self._seen and not self._fresh:
            return []
        found: list[Change] = [(name, False) for name in self._seen.keys() - now.keys()]
        fresh, self._fresh = self._fresh, {}
        for name, state in now.items():
            if state is None:
                found += [(name, True)] * (self._seen.get(name, 0) is not None)
            elif (state != self._seen.get(name) or name in fresh) and state[1] <= room:
                with suppress(OSError):
                    content, room = Path(self.root, name).read_bytes(), room - state[1]
                    found += [(name, content)] * (fresh.get(name) != content)
                    self._fresh |= {name: content} if state[0] > recently else {}
        self._seen = now
        return found

    def apply(self, name: str, content: bytes | bool) -> None:
        path = Path(self.root, name)
        try:
            if content is not True and path.is_dir():
                shutil.rmtree(path)
            elif not isinstance(content, bytes) and not path.is_dir():
                path.unlink(missing_ok=True)
            if content is not False:
                (path if content is True else path.parent).mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                path.write_bytes(content)
                self._fresh[name] = content
        except OSError as error:
            if is_out_of_room(error):
                raise KernelFault(f"this machine refused a write ({error.strerror})") from None
        self._seen.pop(name, None)
        with suppress(OSError):
            self._seen[name] = None if content is True else _state(path.stat())

    def _listing(self, folder: str, prefix: str) -> Iterator[tuple[str, Any]]:
        with suppress(OSError, RecursionError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.name in _SKIPPED:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    yield prefix + entry.name, None
                    yield from self._listing(entry.path, f"{prefix}{entry.name}/")
                elif entry.is_file(follow_symlinks=False):
                    yield prefix + entry.name, _state(entry.stat())


def _state(status: os.stat_result) -> tuple[int, int]:
    return status.st_mtime_ns, status.st_size


def is_inside(name: str) -> bool:
    """Whether a name from the other side is in its one plain form, and stays within the folder."""
    parts = PurePosixPath(name).parts
    odd = "\0" in name or (os.name == "nt" and ("\\" in name or ":" in name))
    return bool(parts) and "/".join(parts) == name and ".." not in parts and not odd
