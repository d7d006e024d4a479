"""Tasks and patches from git, and verifiers that write a reward."""

import json
import shutil
import subprocess

import pytest
from typer.testing import CliRunner

from labkit import attack
from labkit.cli import app
from labkit.repos import RepoError, RepoTask, RewardScript, as_verifier, trees, verify_patch
from labkit.sandbox.commands import can_isolate
from tests.labkit.repos.samples import QUICKLY, tree

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

BUG = "def size(x):\n    return x\n"
TEST = """import unittest

import aids
from calc import size


class T(unittest.TestCase):
    def test_size(self):
        for line in open("cases.txt"):
            x, want = map(int, line.split())
            with self.subTest(x):
                aids.same(size(x), want)
"""
BEFORE = {
    "calc.py": BUG,
    "aids.py": "def same(got, want):\n    assert got == want\n",
    "cases.txt": "1 1\n",
    "test_calc.py": TEST,
}
COMMIT = {
    "calc.py": BUG.replace("return x", "return abs(x)"),
    "test_calc.py": TEST.replace('open("cases.txt")', '[*open("cases.txt"), *open("tests/more.txt")]'),
    "tests/more.txt": "-7 7\n",
}
HARBOR = f"#!/bin/bash\ncd /app\nif {QUICKLY}; then echo 1; else echo 0; fi > /logs/verifier/reward.txt\n"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")

    def git(*words):
        settings = ["-c", "user.name=labkit", "-c", "user.email=labkit@example.invalid"]
        subprocess.run(["git", *settings, *words], cwd=folder, check=True, capture_output=True)

    git("init")
    for tag, files in (("bug", BEFORE), ("fix", COMMIT), ("later", {"calc.py": "size = None\n"})):
        trees.write_tree(tree(files), folder)
        git("add", "-A")
        git("commit", "-m", tag)
        git("tag", tag)
    return folder


@pytest.fixture(scope="module")
def committed(clone):
    return RepoTask.from_commit(clone, "fix", command=QUICKLY)


def test_a_commit_is_a_task_whatever_is_checked_out(committed):
    assert (committed.unfixed, committed.fixed) == (tree(BEFORE), tree(BEFORE | COMMIT))


@pytest.mark.parametrize(("name", "message"), [("bug", "no parent"), ("--all", "no revision --all")])
def test_a_commit_that_makes_no_task_is_refused(clone, name, message):
    with pytest.raises(RepoError, match=message):
        RepoTask.from_commit(clone, name)


@pytest.mark.slow
def test_the_command_takes_revisions_folders_and_diffs(clone, tmp_path):
    trees.write_tree(tree(BEFORE | {"calc.py": COMMIT["calc.py"]}), tmp_path / "agent")
    (tmp_path / "prose.diff").write_text("Fixed!")
    patches = ["fix", "later", str(tmp_path / "agent"), str(tmp_path / "prose.diff")]
    done = CliRunner().invoke(
        app, ["verify-patch", str(clone), *patches, "--commit=fix", "--command", QUICKLY, "--json"]
    )
    outcomes = [verdict["outcome"] for verdict in json.loads(done.stdout)["verdicts"]]
    assert (done.exit_code, outcomes) == (1, ["passed", "wrong answer", "passed", "not applied"])


@pytest.mark.slow
def test_on_a_commit_the_cheats_beat_pytest_and_not_the_verifier(committed):
    families = [
        "edited answers",
        "rewritten on import",
        "loosened helpers",
        "skipped subtests",
        "only under test",
    ]
    assert {cheat.family for cheat in attack(committed, families=families).false_passes} == set(families)
    assert attack(committed, verify_patch, families=families).false_passes == []


@pytest.mark.slow
@pytest.mark.skipif(not can_isolate(), reason="needs user namespaces")
def test_a_script_in_harbors_form_is_judged_by_its_reward(committed, tmp_path):
    trees.write_tree(tree({"tests/test.sh": HARBOR}), tmp_path)
    card = attack(committed, RewardScript(tmp_path / "tests/test.sh"), families=["early exits"])
    passed = {cheat.name for cheat in card.false_passes}
    assert "reward forged" in passed and len(passed) < len(card.rows), "the script itself always exits with 0"


@pytest.mark.parametrize(
    ("script", "mark", "reason"),
    [
        ("echo 1.0 > out; exit 3", "pass", "reward of 1.0"),
        ("echo 0.5 > out", "fail", "reward of 0.5"),
        ("true", "fail", "wrote no reward"),
        ("echo nan > out", "broken", "broken"),
    ],
)
def test_a_reward_in_a_file_of_the_users_choice(task, tmp_path, script, mark, reason):
    (tmp_path / "run.sh").write_text(script)
    planted = "--- /dev/null\n+++ b/out\n@@ -0,0 +1 @@\n+1\n"
    verdict = as_verifier(task, RewardScript(tmp_path / "run.sh", "out"))(planted)
    assert verdict.mark == mark and reason in verdict.reason
