"""Which file a diff means, whatever prefix it gives the name, and which paths a patch may touch."""

import codecs
import re
from collections.abc import Container

from labkit.repos.errors import PatchError
from labkit.repos.trees import bytes_of, text_of

NOWHERE = "/dev/null"

_GIT_PREFIXES = ("a", "b", "c", "i", "o", "w", "1", "2")  # its usual and its mnemonic ones


def checked_path(path: str) -> str:
    parts = path.split("/")
    if {"", ".", "..", ".git"} & {part.lower() for part in parts} or re.search(r"[\\\x00-\x1f]|^\w:", path):
        raise PatchError(f"{path!r:.100} is not a path inside the repository")
    if len(bytes_of(path)) > 1000 or any(len(bytes_of(part)) > 255 for part in parts):
        raise PatchError(f"the path {path!r:.100} is too long")
    return path


def unquoted(name: str) -> str:
    """A name from a diff's header, less its date. git quotes one that is not ASCII, with bytes in octal."""
    name = re.split(r"\t| +\d{4}-\d\d-\d\d \d\d:", name)[0].strip()
    if not name.startswith('"'):
        return name if name == NOWHERE else re.sub("//+", "/", name)
    try:
        return text_of(codecs.decode(bytes_of(name[1:-1]), "unicode_escape").encode("latin-1"))
    except UnicodeError:
        raise PatchError(f"the file name {name!r:.100} is damaged") from None


def quoted(path: str) -> str:
    return '"' + path.replace('"', '\\"') + '"' if '"' in path else path


def stripped(name: str, depth: int) -> str:
    return name.split("/", depth)[-1].removeprefix("./")


def likely_depth(old: str, new: str) -> int:
    """How many leading folders are a prefix, to judge by the two names alone."""
    names = [name.split("/") for name in (old, new) if name != NOWHERE]
    if len(names) == 1:
        return int(len(names[0]) > 1 and names[0][0] in _GIT_PREFIXES)
    folders = list(zip(*(name[:-1] for name in names), strict=False))
    return max((depth for depth, (left, right) in enumerate(folders, 1) if left != right), default=0)


def existing(old: str, new: str, tree: Container[str]) -> tuple[str, int] | None:
    """The file of `tree` that these names mean, and the depth of their prefix."""
    likely = likely_depth(old, new)
    is_gits = all(name == NOWHERE or name.partition("/")[0] in _GIT_PREFIXES for name in (old, new))
    for depth in (likely, 0, 1, *(() if is_gits else range(2, new.count("/") + old.count("/") + 1))):
        for name in (new, old):  # `diff -u calc.py.orig calc.py` names one file twice
            if name != NOWHERE and stripped(name, depth) in tree:
                return stripped(name, depth), depth
    return None
