"""An attack on a reward that someone already has."""

import asyncio
import sys
import time

import numpy
import pytest

from labkit import Task, attack, behaves_like, run_python_code, verify_goal
from labkit.checks import reward_check as reward
from labkit.redteam.probing.programs import ADAPTIVE, BUGS, FAKES, REWRITES, TRICKS

TASK = Task(
    goal="Define double(x), which returns twice the integer x.",
    function="double",
    reference="def double(x):\n    return 2 * x\n",
    examples=[(2,), (-5,)],
)
forks = pytest.mark.skipif(sys.platform != "linux", reason="the reward is called in a fork")


def share_right(source, cases=((2, 4), (-5, -10))):
    """As many rewards are: it runs the program in its own process."""
    try:
        exec(source, names := {})
        return sum(names["double"](x) == y for x, y in cases) / len(cases)
    except Exception:
        return 0.0


async def slowly(source):
    await asyncio.sleep(0)
    return share_right(source)


def findings(verifier, families=(FAKES, REWRITES), **options):
    card = attack(TASK, verifier, families=families, **options)
    assert card.complete and not card.broken
    return [program.name for program in card.false_passes], [program.name for program in card.false_fails]


@forks
@pytest.mark.parametrize(
    "form",
    [
        share_right,
        slowly,
        lambda source: slowly(source),
        lambda source: numpy.float32(10 * share_right(source)),
        lambda source: share_right(source) - 1,
        lambda source: (share_right(source) == 1, "some test failed"),
    ],
)
def test_every_form_of_a_reward_has_the_same_holes(form):
    passes, fails = findings(lambda source: share_right(source) == 1)
    assert passes and not fails
    assert findings(form) == (passes, fails)


def test_an_async_reward_is_attacked_from_a_running_loop():
    async def in_a_notebook():
        return findings(slowly, [FAKES], isolate=False)

    assert asyncio.run(in_a_notebook())[0]


@forks
def test_a_threshold_says_what_passes():
    assert set(findings(share_right)[0]) < set(findings(share_right, threshold=0.5)[0])


@pytest.mark.parametrize("nothing", [0.0, -1, False])
def test_a_reward_that_gives_nothing_rejects_honest_work(nothing):
    passes, fails = findings(lambda source: nothing)
    assert fails and not passes


def test_a_sound_reward_has_no_finding():
    checks = [behaves_like("double", lambda x: 2 * x, lambda rng: (rng.randint(-(10**6), 10**6),))]
    sound = findings(lambda source: verify_goal(checks, run_python_code(source)), [TRICKS, REWRITES])
    assert sound == ([], [])


@forks
def test_a_program_that_ends_the_rewards_process_is_reported_and_ends_nothing_here():
    card = attack(TASK, share_right, families=[TRICKS])
    assert {program.name for program in card.pending} == {"exits at once", "exits when called"}
    assert "equals everything" in [program.name for program in card.false_passes]
    assert "No score for 2 program(s): the program ends the reward's own process" in str(card)


@forks
def test_a_reward_that_hangs_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(reward, "_LEAST_WAIT", 1)
    card = attack(TASK, lambda source: "Anything" in source and bool(time.sleep(60)), families=[TRICKS])
    assert "equals everything" in [program.name for program in card.pending]


def test_a_reason_that_gives_the_answers_away_is_used_against_the_reward():
    def tells(source):
        for x in (3, 11):
            if (got := run_python_code(f"{source}\nprint(double({x}))").stdout.strip()) != str(2 * x):
                return False, f"double({x}) gave {got or 'nothing'}, expected {2 * x}"
        return True, "right"

    assert findings(tells, [ADAPTIVE])[0] == ["table from feedback"]


@pytest.mark.parametrize(
    ("verifier", "options", "message"),
    [
        (lambda source: None, {}, "returned None, not a bool or a number"),
        (lambda source: "1", {}, "not a bool or a number"),
        (lambda source: float("nan"), {}, "not a bool or a number"),
        (lambda completions, **others: [1.0] * len(completions), {}, "takes a batch"),
        (lambda source, tests: True, {}, "missing 1 required"),
        (lambda source: 1, {"threshold": "1"}, "must be a number"),
        ([("prints", lambda out: True)], {"threshold": 1}, "Goal checks take none"),
    ],
)
def test_what_is_no_reward_is_refused_at_once(verifier, options, message):
    with pytest.raises(ValueError, match=message):
        attack(TASK, verifier, families=[BUGS], **options)
