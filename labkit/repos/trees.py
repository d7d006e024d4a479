"""A repository held in memory. Patches change only this, so none can reach a file on disk."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from labkit.repos.errors import RepoError

Tree = Mapping[str, bytes]  # by path from the root, with forward slashes

MAX_BYTES = 200_000_000
MAX_FILES = 10_000
_TOOL_FOLDERS = {
    ".git",
    ".hg",
    ".svn",
    ".tox",
    ".nox",
    ".hypothesis",
    ".labkit",
    "__pycache__",
    "node_modules",
}
_CACHES = {".pytest_cache", ".mypy_cache", ".ruff_cache", ".venv", ".coverage", ".DS_Store"}
_MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")  # of an environment or a tool's cache


def is_tool_output(path: str) -> bool:
    """Whether it is a cache or the like, which tools leave in a repository and `git add -A` sweeps in."""
    return path.endswith((".pyc", ".pyo")) or bool(
        set(path.split("/")) & (_TOOL_FOLDERS - {".git"} | _CACHES)
    )


def read_tree(root: Path, *, with_tool_output: bool = False) -> tuple[Tree, frozenset[str]]:
    """The files under `root`, and which are executable. A link is copied, unless it leads outside."""
    sizes, total = {}, 0
    for path in _files(root, root, (), with_tool_output):
        sizes[path] = path.stat().st_size
        total += sizes[path]
        if total > MAX_BYTES or len(sizes) > MAX_FILES:
            raise RepoError(
                f"{root} is over the limit of {MAX_BYTES // 10**6} MB or {MAX_FILES:,} files. "
                "Make a copy without its build output and large data, and name that."
            )
    names = {path.relative_to(root).as_posix(): path for path in sizes}
    executable = frozenset(name for name, path in names.items() if path.stat().st_mode & 0o100)
    return {name: path.read_bytes() for name, path in names.items()}, executable


def _files(folder: Path, root: Path, above: tuple[Path, ...], with_tool_output: bool) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name in _TOOL_FOLDERS and not with_tool_output:
            continue
        is_link = entry.is_symlink()
        real = Path(os.path.realpath(entry)) if is_link or entry.is_dir() else entry
        if (is_link and not real.is_relative_to(root)) or real in (root, *above):
            continue
        if entry.is_file():
            yield entry
        elif entry.is_dir() and (
            with_tool_output or not any((entry / marker).exists() for marker in _MARKERS)
        ):
            yield from _files(entry, root, (*above, real), with_tool_output)


def write_tree(tree: Tree, folder: Path, executable: Collection[str] = ()) -> None:
    for parent in {"", *map(os.path.dirname, tree)}:
        os.makedirs(folder / parent, exist_ok=True)
    for name, content in tree.items():
        (folder / name).write_bytes(content)
        if name in executable:
            (folder / name).chmod(0o755)


def folders_of(paths: Iterable[str]) -> set[str]:
    """Every folder above one of these paths, but the root."""
    folders = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    return folders


def changed_paths(before: Tree, after: Tree) -> list[str]:
    return sorted(path for path in before.keys() | after.keys() if before.get(path) != after.get(path))


def text_of(content: bytes) -> str:
    """Text that `bytes_of` turns back into exactly these bytes, whatever their encoding."""
    return content.decode(errors="surrogateescape")


def bytes_of(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
