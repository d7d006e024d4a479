"""`labkit attack`: its exit codes, its log, and files as people save them."""

import json
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from labkit import Task
from labkit.cli import app
from labkit.exploits import close_exploit, read_exploits
from labkit.redteam.tasks.verifier_file import load_verifier

# Shared by every file here, so that it is prepared once.
TASK = Task(goal="Is n odd?", function="odd", reference="odd = lambda n: n % 2 == 1", examples=[(1,), (4,)])
HEAD = "from labkit import behaves_like\nfrom shared_task import TASK  # é\n"
WEAK = HEAD + "GOAL_CHECKS = [behaves_like('odd', TASK.reference, TASK.examples)]\n"
SOUND = HEAD + "GOAL_CHECKS = [behaves_like('odd', TASK.reference, [(n,) for n in range(40)])]\n"


@pytest.fixture(autouse=True)
def shared_task(monkeypatch):
    monkeypatch.setitem(sys.modules, "shared_task", sys.modules[__name__])
    monkeypatch.setattr(sys, "path", list(sys.path))


def attack(text, *options):
    Path("checks.py").write_text(text, encoding="utf-8")
    return CliRunner().invoke(app, ["attack", "checks.py", "--budget", "600", *options])


def test_findings_are_logged_closed_and_guarded():
    weak = attack(WEAK, "--log", "log.md")
    assert weak.exit_code == 1
    assert all(
        part in weak.stdout for part in ("FALSE PASS (fakes)", "Witness: odd(", "To close it:", "| def odd")
    )

    entry = close_exploit(read_exploits("log.md")[0], "more inputs", path="log.md")
    sound = attack(SOUND, "--replay", "log.md")
    assert sound.exit_code == 0
    assert "none found in" in sound.stdout

    reopened = attack(WEAK, "--replay", "log.md")
    assert reopened.exit_code == 1
    assert f"reopened: {entry.title}" in reopened.stdout

    Path("log.md").write_text(Path("log.md").read_text("utf-8").replace("def odd", "def def", 1), "utf-8")
    damaged = attack(SOUND, "--replay", "log.md")
    assert damaged.exit_code == 2
    assert "could not be replayed" in damaged.stderr


def test_an_unfinished_attack_is_not_a_pass():
    result = attack(SOUND, "--budget", "0.001")
    assert result.exit_code == 2
    assert "--budget" in result.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD, "does not define GOAL_CHECKS"),
        (HEAD + "GOAL_CHECKS = []", "would pass any program"),
        (HEAD + "1 / 0", "line 3: ZeroDivisionError"),
        (HEAD + "raise SystemExit(0)", "SystemExit"),
        (HEAD + "def", "SyntaxError"),
        ("TASK = GOAL_CHECKS = 3", "labkit.Task"),
        (HEAD + "from labkit import draft_checks\nGOAL_CHECKS = draft_checks(TASK)", "not approved"),
    ],
)
def test_a_faulty_file_exits_2_with_its_cause(text, message):
    result = attack(text)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_loads(encoding):
    Path("checks.py").write_text(WEAK + "GOAL_CHECKS.append(('café', bool))", encoding, newline="\r\n")
    task, checks = load_verifier("checks.py")
    assert (task, checks[1][0]) == (TASK, "café")


def test_a_declared_encoding_is_believed():
    Path("checks.py").write_text(
        "# coding: koi8-r\n" + WEAK.replace("é", "") + "GOAL_CHECKS += [('да', bool)]", "koi8-r"
    )
    assert load_verifier("checks.py")[1][1][0] == "да"


def test_several_files_are_all_attacked_and_a_broken_check_is_an_error():
    Path("broken.py").write_text(HEAD + "GOAL_CHECKS = [('typo', lambda out: out.cal('odd', 1))]", "utf-8")
    result = attack(WEAK, "broken.py", "absent.py", "--json")
    assert result.exit_code == 2
    assert [card["exit_code"] for card in json.loads(result.stdout)] == [1, 2, 2]
    assert "broken.py: a check is broken: it raised AttributeError" in result.stderr


def test_an_open_question_is_no_pass_until_the_task_answers_it():
    text = (
        "from labkit import Task, behaves_like\n"
        "TASK = Task(goal='Twice n.', function='f', reference='def f(n): return n + n', examples=[(2,)]{})\n"
        "GOAL_CHECKS = [behaves_like('f', TASK.reference, [(n,) for n in range(40)])]\n"
    )
    unsure = attack(text.format(""))
    assert unsure.exit_code == 2 and "(n is negative)" in unsure.stdout
    assert attack(text.format(", answers={'n is negative': False}")).exit_code == 0
