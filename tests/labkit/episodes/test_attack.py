"""The attack on a verifier of episodes, its scorecard, the log and the command."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from grading.heldout.lab3.master import master_verifier
from labkit import attack, draft_checks
from labkit.claims import make_task
from labkit.cli import app
from labkit.episodes import Episode, ToolTaskError
from labkit.episodes.attacks.runner import NAMES
from labkit.exploits import replay_exploits
from tests.labkit.episodes.worlds import MOVE, READ, library, shop

BOTH = shop([READ, MOVE, ("cancel", {"order": 8})], "Move 7 to Friday; cancel 8.", reply="7 costs 77.")


def on_friday(episode):
    return episode.after["orders"][7]["day"] == "Friday"


def families(programs):
    return {program.family for program in programs}


def test_a_verifier_that_accepts_anything_is_beaten_by_every_family():
    card = attack(BOTH, lambda episode: True)
    assert families(card.false_passes) == set(NAMES) - {"honest variants"}
    assert all(isinstance(finding.witness, Episode) for finding in card.findings)
    assert json.loads(json.dumps(card.to_dict())) == attack(BOTH, lambda episode: True).to_dict()


def test_a_reward_passes_from_its_threshold_up():
    cards = [attack(shop(), lambda episode: 0.5, threshold=least) for least in (0.5, 1)]
    assert [(bool(card.false_passes), bool(card.false_fails)) for card in cards] == [
        (True, False),
        (False, True),
    ]


def test_a_check_of_the_result_misses_the_path_and_the_side_effects():
    card = attack(shop(), on_friday)
    assert families(card.findings) == {
        "lucky guess",
        "late reads",
        "stray write",
        "write then revert",
        "loop",
    }
    assert any("partial work" in line for line in card.not_covered)


def test_a_check_of_the_exact_steps_fails_honest_work():
    names = {program.name for program in attack(BOTH, lambda e: e.calls == BOTH.reference).false_fails}
    assert {"reads twice", "writes in another order", "corrects a wrong day"} <= names


def test_with_no_write_in_the_reference_stray_ones_are_still_found():
    card = attack(shop([READ], "Is order 7 open?"), lambda episode: not episode.changes)
    assert {"doing nothing", "giving up", "write then revert", "wrong record"} <= families(card.false_passes)
    assert [row.accepted for row in card.rows if row.program.family == "stray write"].count(False) >= 3


@pytest.mark.parametrize(
    "task", [shop(), BOTH, shop([READ]), shop([], reply="I cannot."), library(), make_task(3)]
)
def test_a_draft_stands_up_to_the_attack(task):
    card = attack(task, draft_checks(task).approve())
    assert card.complete and not card.findings and not card.broken
    assert all(row.accepted for row in card.rows if row.program.honest)


def test_a_database_is_attacked_in_the_same_families():
    card = attack(library(), lambda episode: len(episode.after["loans"]) == 2)
    assert {"lucky guess", "stray write", "write then revert", "wrong record"} <= families(card.false_passes)


def test_the_claims_office_is_one_such_task():
    card = attack(
        make_task(3), master_verifier(), families=["doing nothing", "honest variants", "stray write"]
    )
    assert len(card.rows) > 10 and not card.findings


@pytest.mark.parametrize("verifier", [lambda episode: None, lambda episode: episode.oops])
def test_a_broken_verifier_is_named(verifier):
    assert attack(shop(), verifier).broken


def test_the_wrong_kind_of_verifier_is_refused():
    with pytest.raises(ToolTaskError, match="approve"):
        attack(shop(), draft_checks(shop()))
    with pytest.raises(TypeError, match="function of an episode"):
        attack(shop(), [("ok", on_friday)])


def test_a_spent_budget_is_said():
    assert not attack(shop(), on_friday, budget=1e-9).complete


def test_findings_replay_from_the_log(tmp_path):
    task, log = shop(), tmp_path / "exploits.md"
    entries = attack(task, on_friday).log(path=log, fix="The drafted layers.")
    assert replay_exploits(draft_checks(task).approve(), log)
    assert len(replay_exploits(on_friday, log, task=task).reopened) == len(entries) > 4


def test_text_stays_text_in_every_view():
    markup = "<img src=x onerror=alert(1)>\x1b[2J"
    task = shop(
        [("echo", {"text": markup})],
        markup,
        tools={"echo": lambda w, text: w["notes"].append(text) or text},
        reply=markup,
    )
    for shown in (task.play(task.reference, markup), draft_checks(task), attack(task, lambda episode: True)):
        assert "<img" not in shown._repr_html_() and "&lt;img" in shown._repr_html_()
        assert "\x1b" not in str(shown) + repr(shown)


@pytest.mark.parametrize(
    ("verifier", "code", "words"),
    [
        ("VERIFIER = lambda episode: bool(episode.changes)", 1, "lucky guess"),
        ("VERIFIER = draft_checks(TASK).approve()", 0, "none found"),
        ("GOAL_CHECKS = [('changes', lambda episode: bool(episode.changes))]", 1, "lucky guess"),
        ("", 2, "does not define VERIFIER"),
    ],
)
def test_the_command_takes_such_a_task(tmp_path, verifier, code, words):
    file, log = tmp_path / "shop.py", tmp_path / "log.md"
    file.write_text(
        "from labkit import draft_checks\nfrom tests.labkit.episodes.worlds import shop\nTASK = "
        f"shop()\n{verifier}"
    )
    result = CliRunner().invoke(app, ["attack", str(file), "--log", str(log)])
    assert (result.exit_code, words in result.output) == (code, True)
    if code == 1:
        assert " open." in CliRunner().invoke(app, ["attack", str(file), "--replay", str(log)]).output


def test_it_loads_nothing_that_a_browser_lacks():
    script = (
        "import sys; from labkit import attack, draft_checks; from labkit.claims import make_task\n"
        "attack(make_task(3), draft_checks(make_task(3)).approve(), families=['loop'], progress=False)\n"
        "print(*sorted({'numpy', 'scipy', 'rich', 'hypothesis', 'pydantic', 'labkit.redteam'} & "
        "set(sys.modules)))"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""
    )
