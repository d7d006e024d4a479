"""One right diff, in the forms that tools, models and people give it. The tests use these too."""

import re
import subprocess
from pathlib import Path

from labkit.repos import Revision
from labkit.repos.trees import text_of, write_tree

_COUNTS = re.compile(r"(?m)^@@ -(\d+)(,\d+)? \+(\d+)(,\d+)? @@")
_GIT_LINES = re.compile(r"(?m)^(diff --git |index \w+\.\.|(new|deleted) file mode ).*\n")


def forms(before, after, folder: Path):
    """By name. `folder` is an empty one, which gets a git repository with both trees."""
    clone = folder / "clone"

    def run(*words, cwd=clone):
        return text_of(subprocess.run(words, cwd=cwd, capture_output=True).stdout)

    def git(*words):
        return run("git", "-c", "user.name=labkit", "-c", "user.email=labkit@example.invalid", *words)

    for name, tree in (("old", before), ("new", after), ("clone", before)):
        write_tree(tree, folder / name)
    git("init")
    git("add", "-Af")
    git("commit", "-m", "The bug")
    git("rm", "-rq", ".")
    write_tree(after, clone)
    git("add", "-Af")
    mnemonic = git("-c", "diff.mnemonicPrefix=true", "diff", "--cached")
    git("commit", "-m", "Fix it\n\n- one thing\n- another")
    diff = git("diff", "HEAD^", "HEAD")
    written = {
        "git diff": diff,
        "mnemonic prefixes": mnemonic,
        "no prefix": git("diff", "--no-prefix", "HEAD^", "HEAD"),
        "other prefixes": git("diff", "--src-prefix=before/", "--dst-prefix=after/", "HEAD^", "HEAD"),
        "no context": git("diff", "-U0", "HEAD^", "HEAD"),
        "coloured": git("diff", "--color=always", "HEAD^", "HEAD"),
        "git show": git("show"),
        "an e-mail": git("format-patch", "-1", "--stdout"),
        "diff -ruN": run("diff", "-ruN", "old", "new", cwd=folder),
        "absolute paths": run("diff", "-ruN", folder / "old", folder / "new"),
        "diff -rcN": run("diff", "-rcN", "old", "new", cwd=folder),
    }
    write_tree({"__pycache__/c.pyc": b"\0\1", ".pytest_cache/README.md": b"x\n", ".coverage": b"\0"}, clone)
    git("add", "-Af")
    plain = _GIT_LINES.sub("", diff)
    return written | {
        "caches swept in": git("diff", "--cached", "HEAD^"),
        "last lines stripped": diff.strip(),
        "every line stripped of its blank": diff.replace("\n \n", "\n\n").replace("\n \n", "\n\n"),
        "blank lines after": diff + "\n\n",
        "counts too small": _COUNTS.sub(r"@@ -\1,1 +\3,1 @@", diff),
        "counts too large": _COUNTS.sub(r"@@ -\1,99 +\3,99 @@", diff),
        "wrong counts, no git headers": _COUNTS.sub(r"@@ -\1,2 +\3,2 @@", plain),
        "wrong line numbers": re.sub(r"(?m)^@@ -([1-9]\d*)(\S*) \+(\d+)", _shifted, diff),
        "bare @@": _COUNTS.sub("@@", git("diff", "-U8", "HEAD^", "HEAD")),
        "in a Markdown reply": f"Here is the fix:\n\n```diff\n{diff}```\n\n- It is small.\n",
        "CRLF and a byte-order mark": "\ufeff" + diff.replace("\n", "\r\n"),
        "a folder": folder / "new",
        "a revision": Revision("HEAD", clone),
    }


def _shifted(ranges):
    return f"@@ -{int(ranges[1]) + 2}{ranges[2]} +{int(ranges[3]) + 2}"
