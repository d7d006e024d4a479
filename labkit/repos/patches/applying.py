"""Apply a diff to a tree with `git apply`, or failing that `patch`, confined, in a scratch folder."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from labkit.repos.errors import PatchError, RepoError
from labkit.repos.patches.paths import checked_path
from labkit.repos.patches.tidying import tidy
from labkit.repos.trees import MAX_FILES, Tree, bytes_of, folders_of, read_tree, write_tree
from labkit.sandbox import run_command
from labkit.sandbox.processes.launch import clean_environment

MAX_CHARACTERS = 2_000_000

_SECONDS = 20
_GIT = ("git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
_GIT_ANYWHERE = (*_GIT, "--unidiff-zero")  # a hunk with no lines after its change need not end the file
_PATCH = ("patch", "--force", "--silent", "--binary", "--no-backup-if-mismatch", "--reject-file=-")
_UNIFIED = (*_PATCH, "--unified", "-p1", "-i")


def apply_patch(tree: Tree, patch: str) -> Tree:
    """Return the patched tree, or raise PatchError."""
    if not isinstance(patch, str):
        raise TypeError(f"a patch must be the text of a unified diff, not a {type(patch).__name__}")
    if len(patch) > MAX_CHARACTERS:
        raise PatchError(f"it is longer than the limit of {MAX_CHARACTERS:,} characters")
    if not (shutil.which("git") or shutil.which("patch")):
        raise RepoError("A diff is applied with git or patch, and neither is installed. Install git.")
    complaints = []
    for text, tool in _attempts(_unwrapped(patch), tree):
        if not text:
            return tree
        if shutil.which(tool[0]):
            try:
                return _checked_layout(tree, _run(tool, text, tree))
            except _Refused as refusal:
                complaints.append(str(refusal))
    raise PatchError(complaints[0] if complaints else "it is not a unified diff, such as `git diff` writes")


class _Refused(Exception):
    """One tool could not apply it, and the next may."""


def _unwrapped(patch: str) -> str:
    """Less what saving or showing it added: a byte-order mark, Windows' line ends, colours."""
    text = patch.removeprefix("\ufeff")
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if re.search(r"(?m)^\x1b\[[\d;]*m(@@|diff )", text):
        text = re.sub(r"\x1b\[[\d;]*m", "", text)
    if re.search(r"(?m)^(\+\+\+ |diff --git ).*\r$", text):
        text = text.replace("\r\n", "\n").removesuffix("\r")
    if margin := re.search(r"(?m)^([ \t]*)(diff --git |--- .*\n\1\+\+\+ )", text):  # indented in a reply
        text = re.sub(f"(?m)^{margin[1]}", "", text)
    try:
        bytes_of(text)
    except UnicodeError:
        raise PatchError("it holds a character that is not valid text") from None
    return text


def _attempts(text: str, tree: Tree) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each reading of the diff with each tool, the most exact first."""
    if not text.strip():
        yield "", _GIT
    if re.search(r"(?m)^\*\*\* .*\n--- .*\n\*{15}", text):
        yield from ((f"{text}\n", (*_PATCH, "--context", depth, "-i")) for depth in ("-p1", "-p0"))
        return
    recounted = tidy(text, tree, trust_counts=False)
    if recounted is None:
        return
    has_context = "\n " in recounted  # with none, plain `git apply` would add lines at the file's end
    for tool in (_GIT, _UNIFIED, _GIT_ANYWHERE) if has_context else (_GIT_ANYWHERE, _UNIFIED):
        yield recounted, tool
    yield recounted, (*_PATCH, "--ignore-whitespace", "--unified", "-p1", "-i")
    if (as_counted := tidy(text, tree, trust_counts=True)) not in (recounted, None):
        yield from ((as_counted or "", tool) for tool in (_GIT_ANYWHERE, _UNIFIED))


def _run(tool: tuple[str, ...], text: str, tree: Tree) -> Tree:
    headers = "\n".join(re.findall(r"(?m)^(?:diff --git|\*\*\*|---) .*", text)).replace('\\"', '"')
    named = {path: content for path, content in tree.items() if path in headers}
    program = Path(shutil.which(tool[0]) or tool[0])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch).resolve() / "files"
        write_tree(named, folder)
        (diff := folder.with_name("diff")).write_bytes(bytes_of(text))
        env = {"GIT_CONFIG_NOSYSTEM": "1", "GIT_DIR": os.devnull, "TMPDIR": scratch, "LC_ALL": "C"}
        ending = run_command(
            [program, *tool[1:], diff],
            folder=folder,
            env=clean_environment() | env,
            readable=[program.resolve(), program.resolve().parent.with_name("lib")],
            writable=[folder.parent],
            timeout=_SECONDS,
        )
        if not ending.ok:
            raise _Refused(_complaint(ending.stderr + ending.stdout or ending.error))
        try:
            after = read_tree(folder, with_tool_output=True)[0] if folder.exists() else {}
        except RepoError:
            raise PatchError("the files that it makes are over the limit for a repository") from None
    untouched = {path: content for path, content in tree.items() if path not in named}
    return untouched | {checked_path(path): content for path, content in after.items()}


def _complaint(said: str) -> str:
    if hunk := re.search(r"patch failed: (.*):(\d+)", said):
        return f"a hunk does not match {hunk[1]!r:.100} at line {hunk[2]}, or elsewhere"
    if missing := re.search(r"error: (.*): No such file", said):
        return f"there is no file {missing[1]!r:.100}"
    if there := re.search(r"error: (.*): already exists", said):
        return f"{there[1]!r:.100} exists already"
    if clash := re.search(r"unable to write file '(.*)' mode \d+: (Not|Is) a directory", said):
        return f"with {clash[1]!r:.100}, one name would be both a file and a folder"
    return f"it was refused with {said.strip().partition(chr(10))[0].removeprefix('error: ')!r:.200}"


def _checked_layout(before: Tree, after: Tree) -> Tree:
    added = after.keys() - before.keys()
    if len(added) > MAX_FILES:
        raise PatchError(f"it adds more than the limit of {MAX_FILES:,} files")
    if clashes := folders_of(after) & after.keys():
        raise PatchError(f"{min(clashes)!r} would be both a file and a folder")
    return after
