import os
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.diff_forms import forms
from labkit.repos import RepoError, RepoTask, trees
from labkit.repos.errors import PatchError
from labkit.repos.patches.applying import apply_patch
from labkit.repos.patches.forms import patched_tree
from labkit.repos.patches.writing import apply_exactly, make_patch
from tests.labkit.repos.samples import FILES, FIXED, MODULE, make_task, patch, tree

FIX = patch({MODULE: FIXED})
BARE = FIX.partition("\n")[2]
LINES = st.lists(st.sampled_from(["a\n", "b\n", "\n", "-- x\n", "++ y\n", "\\ z\n", "é\n"]), max_size=9)
TEXTS = st.builds(lambda lines, last: "".join([*lines, last]).encode(), LINES, st.sampled_from(["", "end"]))
TREES = st.dictionaries(st.sampled_from(["x.py", "a/x.py", "b/two words.txt"]), TEXTS)


@settings(max_examples=60)
@given(TREES, TREES)
def test_a_diff_that_we_write_applies(before, after):
    assert apply_patch(before, diff := make_patch(before, after)) == after == apply_exactly(before, diff)


@pytest.mark.skipif(not (shutil.which("git") and shutil.which("patch")), reason="needs git and patch")
def test_a_right_diff_gives_the_same_files_in_every_form(tmp_path):
    lines = [f"line {number}\n" for number in range(40)]
    before = tree({"pkg/long.py": "".join(lines) + "\n\n\n\nend\n", "pkg/gone.py": "x = 1\n"})
    lines[3:4], lines[20:20], lines[-1] = ["changed\n"], ["added\n"], "last\n"
    after = tree({"pkg/long.py": "".join(lines) + "\n\n\n\nend\n", "pkg/new.py": "y = 2\n", "top.py": "z\n"})
    every = forms(before, after, tmp_path)
    assert {name: patched_tree(before, form, tmp_path) for name, form in every.items()} == dict.fromkeys(
        every, after
    )


def test_blank_lines_stripped_from_a_hunk_in_the_middle_of_a_file():
    diff = "--- a/calc.py\n+++ b/calc.py\n@@ -1,4 +1,4 @@\n def size(x):\n-    return x\n+    return abs(x)"
    before = "def size(x):\n    return x\n\n\ndef twice(x):\n    return 2 * x\n"
    assert apply_patch(tree({"calc.py": before}), diff) == tree(
        {"calc.py": before.replace("n x", "n abs(x)")}
    )


def test_a_hunk_with_no_line_numbers_must_fit_in_one_place():
    with pytest.raises(PatchError, match="several places"):
        apply_patch({"x": b"a\nb\na\n"}, "--- a/x\n+++ b/x\n@@\n-a\n+c\n")


SAVED = {
    "CRLF": FIX.replace("\n", "\r\n"),
    "CR": FIX.replace("\n", "\r"),
    "a byte-order mark": "\ufeff" + FIX,
    "no last newline": FIX.rstrip("\n"),
    "blank lines after": FIX + "\n\n",
    "space after a line of context": FIX.replace("(numbers)\n", "(numbers)  \n"),
    "in a Markdown reply": f"Here is the fix:\n\n```diff\n{FIX}```\nDone.\n",
    "as an e-mail": f"From 1 Mon\nSubject: [PATCH] Fix\n\n---\n x | 2 +-\n\n{FIX}-- \n2.39.5\n",
    "no prefix": BARE.replace("a/src", "src").replace("b/src", "src"),
    "diff -ru": BARE.replace("a/src", "old/src")
    .replace("b/src", "new/src")
    .replace(".py\n", ".py\t2026-01-02\n"),
    "against a backup": BARE.replace(f"a/{MODULE}", f"{MODULE}.orig").replace("b/src", "src"),
    "wrong line numbers": FIX.replace("@@ -7,", "@@ -70,"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_patch_as_people_save_it(text):
    assert text != FIX
    assert apply_patch(tree(FILES), text) == tree(FILES | {MODULE: FIXED})


def test_a_file_keeps_its_line_ends_and_its_encoding():
    before = {MODULE: b"# caf\xe9\r\n" + FILES[MODULE].replace("\n", "\r\n").encode()}
    assert apply_patch(before, FIX) == {MODULE: b"# caf\xe9\r\n" + FIXED.replace("\n", "\r\n").encode()}


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_we_and_git_read_each_others_diffs(tmp_path):
    def git(*words, text=None):
        done = subprocess.run(
            ["git", *words], cwd=tmp_path, input=text, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    before = tree(FILES | {"gone.txt": "x", "old name.txt": "one\ntwo\n"})
    after = tree(
        FILES | {MODULE: FIXED, "new name.txt": "one\ntwo\n", "café.py": "x = 1", "pkg/__init__.py": ""}
    )
    trees.write_tree(before, tmp_path)
    git("init")
    git("add", "-A")
    start = git("write-tree").strip()
    git("apply", text=make_patch(before, after))
    assert trees.read_tree(tmp_path)[0] == after
    git("add", "-A")
    assert "rename from" in (theirs := git("diff", "-M", "--cached", start))
    assert apply_patch(before, theirs) == after


def adding(path):
    return f"--- /dev/null\n+++ {path}\n@@ -0,0 +1 @@\n+x\n"


LINK = "diff --git a/out b/out\nnew file mode 120000\n" + adding("b/out")
REFUSED = {
    "upwards": (adding("b/../x"), "not a path inside"),
    "upwards, no prefix": (adding("../x"), "not a path inside"),
    "absolute": (adding("/tmp/x"), "not a path inside"),
    "Windows": (adding("b/..\\x"), "not a path inside"),
    "a drive": (adding("C:/x"), "not a path inside"),
    "git's folder": (adding("b/.git/hooks/x"), "not a path inside"),
    "a link": (LINK, "a link"),
    "beneath a file": (adding(f"b/{MODULE}/x"), "both a file and a folder"),
    "a long name": (adding("b/" + "x" * 300), "too long"),
    "exists": (adding(f"b/{MODULE}"), "exists already"),
    "missing": (FIX.replace("middle.py", "other.py"), "no file 'src/stats/other.py'"),
    "other lines": (FIX.replace("-    return ordered", "-    return other"), "a hunk does not match"),
    "cut short": (FIX.partition("\n-    return")[0], "cut short"),
    "a line with no mark": (FIX.replace("\n+    if", "\nif"), "none of space, . and -"),
    "prose": ("I fixed it.", "not a unified diff"),
    "huge": ("x" * 2_000_001, "limit of 2,000,000"),
}


@pytest.mark.parametrize(("text", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_bad_patch_is_refused_with_its_cause(text, cause):
    with pytest.raises(PatchError, match=cause):
        apply_patch(tree(FILES), text)


def test_the_copy_holds_no_link_no_environment_and_no_fix(tmp_path):
    repo = tmp_path / "repo"
    trees.write_tree(tree({".venv/pyvenv.cfg": "", ".git/HEAD": "", "fix.diff": FIX, "data/x": "1"}), repo)
    (tmp_path / "private").write_text("secret")
    for name, target in {
        "out": tmp_path / "private",
        "loop": repo,
        "alias": repo / "data",
        "data/up": repo / "data",
    }.items():
        os.symlink(target, repo / name)
    assert make_task(repo).unfixed == tree(FILES | {"data/x": "1", "alias/x": "1"})


def test_a_repository_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "large.bin").open("wb") as file:
        file.truncate(trees.MAX_BYTES + 1)
    with pytest.raises(RepoError, match="limit of 200 MB"):
        make_task(tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"repo": "nowhere"}, "no folder nowhere"),
        ({"fix": ""}, "changes nothing"),
        ({"fix": FIX.replace("-    return ordered", "-    return other")}, "as it was before the fix"),
        ({"hidden_tests": {"../x.py": ""}}, "path from its root"),
        ({"hidden_tests": ["x.py"]}, "must map paths"),
        ({"command": ""}, "command is empty"),
    ],
)
def test_a_bad_task_names_the_fix(task, change, message):
    with pytest.raises(RepoError, match=message):
        RepoTask(**{"repo": task.repo, "fix": FIX} | change)
