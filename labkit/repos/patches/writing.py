"""Write the diff between two trees, and read such a diff back."""

import difflib
import io

from labkit.repos.errors import PatchError
from labkit.repos.patches.paths import NOWHERE, checked_path
from labkit.repos.trees import Tree, bytes_of, changed_paths, text_of

_NO_NEWLINE = "\n\\ No newline at end of file\n"


def _lines(content: bytes) -> list[str]:
    return list(io.StringIO(text_of(content), newline="\n"))


def make_patch(before: Tree, after: Tree) -> str:
    """The diff from one tree to the other, as git writes it."""
    parts = []
    for path in changed_paths(before, after):
        old = f"a/{path}" if path in before else NOWHERE
        new = f"b/{path}" if path in after else NOWHERE
        parts.append(f"diff --git a/{path} b/{path}\n")
        if NOWHERE in (old, new):
            parts.append(f"{'new' if old == NOWHERE else 'deleted'} file mode 100644\n")
        lines = difflib.unified_diff(_lines(before.get(path, b"")), _lines(after.get(path, b"")), old, new)
        parts += (line if line.endswith("\n") else line + _NO_NEWLINE for line in lines)
    return "".join(parts)


def apply_exactly(tree: Tree, diff: str) -> Tree:
    """The reverse of `make_patch`, for lab 6, whose students need not have git. It forgives nothing."""
    from unidiff.errors import UnidiffParseError
    from unidiff.patch import PatchSet

    patched = dict(tree)
    try:
        files = PatchSet(diff)
    except UnidiffParseError as error:
        raise PatchError(f"it is not a diff as git writes it ({str(error).strip():.100})") from None
    if diff.strip() and not files:
        raise PatchError("it is not a diff as git writes it")
    for file in files:
        path = checked_path(file.path)
        lines = _lines(patched.pop(path, b""))
        for hunk in reversed(file):
            bare = [number - 1 for number, line in enumerate(hunk) if line.line_type == "\\"]
            marked = [
                (line.line_type, line.value[: -1 if at in bare else None]) for at, line in enumerate(hunk)
            ]
            old, new = ([text for mark, text in marked if mark in (" ", side)] for side in "-+")
            start = hunk.source_start - bool(old)
            if lines[start : start + len(old)] != old:
                raise PatchError(f"a hunk does not match {path!r} at line {hunk.source_start}")
            lines[start : start + len(old)] = new
        if file.target_file != NOWHERE:
            patched[path] = bytes_of("".join(lines))
    return patched
