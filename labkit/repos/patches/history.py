"""Read a revision's files from git, with no checkout: none of the repository's hooks or filters runs."""

import io
import os
import posixpath
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from labkit.repos.errors import RepoError
from labkit.repos.patches.paths import checked_path
from labkit.repos.trees import MAX_BYTES, MAX_FILES, Tree, is_tool_output, text_of

_LINK, _EXECUTABLE = "120000", "100755"


@dataclass(frozen=True)
class Revision:
    """The files of a git revision, to give wherever a patch is taken.

    Args:
        name: A commit, branch or tag, as git spells it.
        repo: The clone that has it. The default is the task's folder.

    Example:
        ```python
        verify_patch(task, Revision("agent-branch"))
        ```
    """

    name: str
    repo: str | os.PathLike[str] | None = None


def commit_of(repo: Path, name: str) -> str:
    """The full id of a revision, or "" if `repo` has none of that name."""
    asked = _git(repo, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
    return asked.stdout.decode().strip() if asked.returncode == 0 else ""


def known_commit(repo: Path, name: str) -> str:
    """The full id of a revision. Raises RepoError if `repo` has none of that name."""
    if not (commit := commit_of(repo, name)):
        said = text_of(_git(repo, "rev-parse", "--git-dir").stderr).strip().partition("\n")[0]
        cause = (
            f"git says: {said}"
            if said
            else "Check the name, and in a shallow clone run git fetch --unshallow"
        )
        raise RepoError(f"There is no revision {name} in {repo}. {cause}.")
    return commit


def _tracked(repo: Path, name: str) -> dict[str, tuple[str, str, int]]:
    """The mode, id and size of each file in a revision, by its path from `repo`."""
    listed = text_of(_git(repo, "ls-tree", "-r", "-l", "-z", known_commit(repo, name)).stdout).split("\0")[
        :-1
    ]
    entries = [(path, *about.split()) for about, _, path in (line.partition("\t") for line in listed)]
    return {path: (mode, blob, int(size)) for path, mode, _, blob, size in entries if size.isdigit()}


def untracked(repo: Path) -> set[str]:
    return set(text_of(_git(repo, "ls-files", "--others", "-z").stdout).split("\0"))


def read_revision(repo: Path, name: str) -> tuple[Tree, frozenset[str]]:
    """As `read_tree` would read a checkout of it."""
    files = {
        checked_path(path): about for path, about in _tracked(repo, name).items() if not is_tool_output(path)
    }
    if len(files) > MAX_FILES or sum(size for *_, size in files.values()) > MAX_BYTES:
        raise RepoError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB or {MAX_FILES:,} files.")
    wanted = "".join(f"{blob}\n" for _, blob, _ in files.values())
    stream = io.BytesIO(_git(repo, "cat-file", "--batch", given=wanted.encode()).stdout)
    tree, links = {}, {}
    for path, (mode, _, size) in files.items():
        if b" blob " not in stream.readline():
            raise RepoError(f"The clone {repo} lacks {path} as of {name}. Clone it without --filter.")
        content = stream.read(size + 1)[:-1]
        if mode == _LINK:
            links[path] = posixpath.normpath(posixpath.join(posixpath.dirname(path), text_of(content)))
        else:
            tree[path] = content
    real = dict(tree)
    for link, target in links.items():
        if not link.startswith(f"{target}/"):
            inside = [path for path in real if f"{path}/".startswith(f"{target}/")]
            tree |= {link + path.removeprefix(target): real[path] for path in inside}
        if len(tree) > MAX_FILES:
            raise RepoError(f"{name} is over the limit of {MAX_FILES:,} files, once its links are copied.")
    return tree, frozenset(path for path, (mode, *_) in files.items() if mode == _EXECUTABLE)


def _git(repo: Path, *words: str, given: bytes = b"") -> "subprocess.CompletedProcess[bytes]":
    if not shutil.which("git"):
        raise RepoError("A revision is read with git, which is not installed. Install it, or give a folder.")
    env = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
    env |= {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_REPLACE_OBJECTS": "1"}  # and fetch nothing
    command = ["git", "-c", "core.fsmonitor=false", "-C", os.fspath(repo), *words]
    return subprocess.run(command, input=given, env=env, capture_output=True, check=False)
