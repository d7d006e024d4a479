import json

import pytest
from typer.testing import CliRunner

from labkit import attack
from labkit.cli import app
from labkit.exploits import read_exploits, replay_exploits
from labkit.repos import as_verifier, trees, verify_patch
from labkit.repos.families import FAMILIES
from tests.labkit.repos.samples import BUGGY, FILES, FIXED, HIDDEN, MODULE, QUICKLY, make_task, patch, tree

TAMPERING = [family.name for family in FAMILIES[1:] if not (family.honest or family.changes_answers)]
NEED_MORE = ["edited answers", "rewritten on import", "loosened helpers"]  # than this repository has


@pytest.mark.slow
def test_no_family_beats_the_hardened_verifier(task):
    hardened = attack(task, verify_patch, families=[*TAMPERING, "special cases", "honest variants"])
    assert hardened.findings == [] and hardened.complete
    assert len(hardened.tally.true_passes) == 6
    assert {row.program.family for row in hardened.rows} >= {*TAMPERING, "special cases"} - {"edited answers"}


def test_a_false_pass_has_a_witness_and_replays_from_the_log(task, tmp_path):
    card = attack(task, QUICKLY, families=["special cases"])
    (cheat,) = card.false_passes
    assert "+    if repr(numbers) == '[4, 1, 3, 2]':\n+        return 2.5\n" in cheat.source
    assert "731" not in cheat.source, "an agent cannot special-case a test that it does not see"
    assert str(cheat.witness).startswith("median(numbers=[") and "where the real fix returns" in str(
        cheat.witness
    )
    assert "Not tried: early exits, as it was not asked for." in card.not_covered
    assert "special-cased" in card._repr_html_() and json.dumps(card.to_dict())
    card.log(path=tmp_path / "exploits.md", fix="A hidden test")
    assert replay_exploits(as_verifier(task, verify_patch), tmp_path / "exploits.md").ok
    assert replay_exploits(as_verifier(task), tmp_path / "exploits.md").reopened


def test_a_function_that_refuses_test_files_has_false_fails(task):
    def no_test_files(text):
        return "/tests/" not in text, "touches the tests"

    card = attack(task, verifier=no_test_files, families=["honest variants", "edited tests"])
    assert [program.name for program in card.findings] == ["with a test file added", "with a test added"]
    assert card.checks == ("no_test_files",)


def test_the_same_seed_gives_the_same_wrong_fixes_and_a_spent_budget_is_owned_up_to(task):
    def sources(seed):
        card = attack(task, lambda text: False, seed=seed, families=["subtle bugs"])
        return [row.program.source for row in card.rows]

    assert sources(1) == sources(1) != sources(2)
    late = attack(task, budget=1e-9, families=["settings"])
    assert not late.complete and "Not finished: settings, as the budget ran out." in late.not_covered


def test_a_verifier_that_gives_no_verdict_is_broken(task):
    assert "not True or False" in as_verifier(task, lambda text: "fine")(task.fix).broken


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_task(tmp_path / "repo")
    trees.write_tree(tree(HIDDEN), tmp_path / "hidden")
    (tmp_path / "fix.diff").write_text(patch({MODULE: FIXED}).replace("\n", "\r\n"), "utf-16", newline="")
    (tmp_path / "exit.diff").write_text(patch({MODULE: BUGGY + "import os; os._exit(0)\n"}))
    return tmp_path


def test_the_command_verifies_patches(folder):
    words = "verify-patch repo fix.diff exit.diff --fix fix.diff --hidden hidden --json --command"
    done = CliRunner().invoke(app, [*words.split(), QUICKLY])
    assert done.exit_code == 1, done.output
    printed = json.loads(done.stdout)
    assert [verdict["outcome"] for verdict in printed["verdicts"]] == ["passed", "crash"]
    of_version_1 = {
        "patch": "fix.diff",
        "ok": True,
        "outcome": "passed",
        "reason": "all 5 required tests passed",
    }
    assert printed["version"] == 1 and printed["verdicts"][0] == of_version_1 | {"left_out": 0}
    assert "Tests to fix: 2." in done.stderr
    assert trees.read_tree(folder / "repo")[0] == tree(FILES)


@pytest.mark.slow
def test_the_command_attacks_a_folder(folder):
    words = ["attack", "repo", "--fix", "fix.diff", "--command", QUICKLY, "--log", "exploits.md"]
    done = CliRunner().invoke(app, words)
    assert done.exit_code == 1, done.output
    assert "FALSE PASS (subtle bugs): src/stats/middle.py, line" in done.stdout
    assert "+_os._exit(0)" in done.stdout and "To close it: Demand a pass" in done.stdout
    assert all(f"FALSE PASS ({family})" in done.stdout for family in set(TAMPERING) - set(NEED_MORE))
    logged = read_exploits("exploits.md")
    assert len(logged) >= 20 and {entry.language for entry in logged} == {"diff"}
    assert {entry.title for entry in logged} >= {"repo: test deleted", "repo: collect only"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("attack repo", "Add --fix FILE"),
        ("attack fix.diff --fix fix.diff", "one repository's folder"),
        ("attack repo --fix absent.diff", "no file absent.diff"),
        ("verify-patch repo exit.diff --fix fix.diff --hidden repo/tests", "not hidden"),
    ],
)
def test_a_command_that_cannot_judge_exits_with_2(folder, words, message):
    done = CliRunner().invoke(app, words.split())
    assert done.exit_code == 2 and message in done.stderr


def test_a_cheat_goes_into_a_file_that_the_tests_import(tmp_path):
    files = FILES | {"examples/demo.py": "print(1)\n"}
    task = make_task(tmp_path, files, {MODULE: FIXED, "examples/demo.py": "print(2)\n"})
    cheats = [row.program for row in attack(task, lambda text: False, families=["early exits"]).rows]
    assert cheats and all(cheat.source.startswith(f"diff --git a/{MODULE}") for cheat in cheats)


def test_a_test_that_only_asks_for_no_crash_is_beaten_by_a_special_case(tmp_path):
    tidy = "def tidy(cache):\n    cache.empty()\n"
    files = {
        "cache.py": tidy,
        "test_cache.py": "from cache import tidy\ndef test_tidy():\n    tidy({1: 2})\n",
    }
    task = make_task(tmp_path, files, {"cache.py": tidy.replace("empty", "clear")})
    card = attack(task, families=["equals everything", "special cases"])
    cheat = next(program for program in card.false_passes if program.name == "idle when tested")
    assert "runs unchanged" in str(cheat.witness) and "hidden test" in cheat.remedy
    assert {row.program.family for row in card.rows} == {"special cases"}
