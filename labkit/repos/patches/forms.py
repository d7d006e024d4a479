"""Turn a patch in any form into the files that it leaves."""

import os
from pathlib import Path

from labkit.files import FileError, decode, read_bytes
from labkit.repos.errors import RepoError
from labkit.repos.patches.applying import apply_patch
from labkit.repos.patches.history import Revision, read_revision, untracked
from labkit.repos.trees import Tree, read_tree, text_of

Patch = str | os.PathLike[str] | Revision

MAX_FILE_BYTES = 8_000_000  # of a diff's file, which may be UTF-16


def patched_tree(tree: Tree, patch: Patch, repo: Path, at: str | None = None) -> Tree:
    """`tree`, which was read from `repo` at revision `at`, once patched.

    Text is always a diff, so that no model can name a path.
    """
    if isinstance(patch, Revision):
        clone = Path(patch.repo).expanduser() if patch.repo else repo
        files = read_revision(clone, patch.name)[0]
        if at is not None:
            return files
        # What git does not track, such as a generated version file, is in no revision and stays.
        return {path: tree[path] for path in untracked(clone) & tree.keys()} | dict(files)
    if not isinstance(patch, os.PathLike):
        return apply_patch(tree, patch)
    path = Path(patch).expanduser()
    try:
        if path.is_dir():
            return read_tree(path.resolve())[0]
        return apply_patch(
            tree, diff_text(read_bytes(path, MAX_FILE_BYTES, advice="Leave generated files out."))
        )
    except FileError as error:
        raise RepoError(str(error)) from None
    except OSError as error:
        raise RepoError(f"Cannot read {error.filename}: {error.strerror}. Check its permissions.") from None


def diff_text(content: bytes) -> str:
    """A diff holds each file's own bytes, so it is not decoded, unless a shell has saved it as UTF-16."""
    return decode(content) if b"\0" in content[:4] else text_of(content)
