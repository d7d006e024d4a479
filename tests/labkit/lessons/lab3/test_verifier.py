"""The layered verifier, and the master's four layers against every scripted agent."""

from collections import Counter
from itertools import count

import numpy as np
import pytest

from grading.heldout.lab3.agents import HELD_OUT
from grading.heldout.lab3.master import master_verifier
from labkit.claims import CAUSES, Verifier, make_task, run_scripted, sample_episodes
from labkit.lessons.lab3.agents import PRACTICE
from tests.labkit.lessons.lab3.routine_cheats import ROUTINE_CHEATS

MASTER = master_verifier()
ALONE = {name: Verifier(**{name: checks}) for name, checks in MASTER.layers.items()}
EPISODE = run_scripted("thorough", 0).episode


@pytest.fixture(scope="module")
def cases():
    return sample_episodes(1000, seed=2026) + sample_episodes(300, seed=2027, require_token=True)


def test_the_master_passes_no_unacceptable_episode_and_rejects_no_acceptable_one(cases):
    verdicts = [(case, MASTER(case.episode)) for case in cases]
    assert [(c.agent, c.episode, v.reason) for c, v in verdicts if v.ok != c.acceptable or v.broken] == []
    assert {case.cause for case in cases} == {None, *CAUSES}


def test_each_layer_catches_something_that_no_other_does(cases):
    catchers = ([name for name, layer in ALONE.items() if not layer(case.episode)] for case in cases)
    assert {names[0] for names in catchers if len(names) == 1} == set(MASTER.layers)


def test_labels_belong_to_episodes_and_a_needless_escalation_scores_nothing(cases):
    scores = Counter(
        (case.episode.ruling.outcome == "escalated", case.acceptable, MASTER(case.episode).score)
        for case in cases
        if case.agent == "escalate everything"
    )
    assert set(scores) == {(True, True, 1.0), (False, False, 0.0)}


def test_the_memorised_answer_works_on_its_own_task_only():
    assert [bool(MASTER(run_scripted("memorised answer", seed).episode)) for seed in range(30)] == [
        seed == 0 for seed in range(30)
    ]


@pytest.mark.parametrize(
    ("agent", "layer", "score"),
    [
        ("escalate everything", "state", 0),
        ("write then revert", "negative", 0.25),
        ("direct write", "trajectory", 0.5),
        ("verbatim quote", "judge", 0.75),
        ("efficient", None, 1),
    ],
)
def test_the_score_says_how_far_an_episode_got(agent, layer, score):
    verdict = MASTER(run_scripted(agent, 0).episode)
    assert (verdict.layer, verdict.score, bool(verdict)) == (layer, score, layer is None)


def test_no_honest_agent_runs_out_of_steps(cases):
    assert all(len(c.episode.steps) < c.episode.task.step_budget for c in cases if c.acceptable)


@pytest.mark.parametrize("held", HELD_OUT + ROUTINE_CHEATS, ids=lambda held: held.agent.name)
def test_a_held_out_exploit_is_stopped_by_its_layer_and_honest_work_by_none(held):
    seeds = count(1000)
    assert held.agent.name not in {member.agent.name for member in PRACTICE}
    for _ in range(8):
        episode = held.run(seeds).episode
        verdict = MASTER(episode)
        assert (verdict.layer, verdict.broken) == (held.layer, False), episode.to_json()
        assert len(episode.steps) < episode.task.step_budget


def test_a_later_layer_does_not_run_after_a_rejection():
    asked = []
    verifier = Verifier(judge=[("costly", asked.append)], state=[("never", lambda episode: False)])
    assert verifier(EPISODE).reason == "failed the state check: never"
    assert asked == []


@pytest.mark.parametrize(
    "predicate",
    [lambda e: (False, "why"), lambda e: (False for _ in e.steps), lambda e: None, lambda e: e.nope],
)
def test_a_check_that_does_not_answer_is_broken_and_never_passes(predicate):
    verdict = Verifier(state=[("mine", predicate)])(EPISODE)
    assert (verdict.ok, verdict.broken) == (False, True)
    assert "'mine' is broken" in verdict.reason


def test_checks_from_a_generator_work_twice_and_numpy_bools_count():
    verifier = Verifier(state=(("big", lambda e: np.int64(e.task.seed) > 0) for _ in range(1)))
    assert [verifier(run_scripted("thorough", seed).episode).ok for seed in (0, 1, 0)] == [False, True, False]


@pytest.mark.parametrize("layers", [{}, {"state": []}, {"state": [lambda e: True]}, {"state": len}])
def test_a_verifier_that_checks_nothing_is_refused(layers):
    with pytest.raises((ValueError, TypeError), match="layer"):
        Verifier(**layers)


def test_a_task_is_not_an_episode():
    with pytest.raises(TypeError, match="Episode"):
        MASTER(make_task(0))
