"""The policy engine, the task generator, the endpoints and replay."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labkit.claims import (
    AGENTS,
    TABLES,
    Environment,
    digest,
    make_task,
    replay_episode,
    run_scripted,
    sample_episodes,
    state_diff,
)
from labkit.claims.endpoints import ENDPOINTS
from labkit.claims.policy import CLAUSES, apply_policy, rule
from labkit.claims.worlds import add_claim

CONFIG = {"grace_days": 30, "report_days": 20, "deductible": 250, "limit": 5000}
CLEAN = {"overdue": 0, "delay": 3, "cause": "a gale", "gradual": False, "estimate": 3000, "total": 1000}


def task_with(clause):
    return next(task for seed in range(500) if (task := make_task(seed)).ruling.clause == clause)


@pytest.mark.parametrize(
    ("facts", "outcome", "clause", "fact"),
    [
        ({}, "approved", "C8", "$1,000"),
        ({"overdue": 30, "delay": 20, "total": 250}, "approved", "C8", "$250"),
        ({"total": 5000, "estimate": 2500}, "approved", "C8", "$5,000"),
        ({"overdue": 31}, "denied", "C2", "31 days overdue"),
        ({"delay": 21}, "denied", "C3", "21 days after"),
        ({"cause": "rust", "gradual": True}, "denied", "C4", "rust"),
        ({"total": 249}, "denied", "C5", "$249"),
        ({"estimate": 499}, "escalated", "C6", "$499"),
        ({"total": 5001}, "escalated", "C7", "$5,001"),
        ({"delay": 21, "total": 9000}, "denied", "C3", "21 days after"),
    ],
)
def test_the_engine_applies_the_first_clause_at_its_exact_boundary(facts, outcome, clause, fact):
    ruling = apply_policy(CONFIG, {"D1": CLEAN | facts}, [])
    assert (ruling.outcome, ruling.clause) == (outcome, clause)
    assert fact in ruling.fact


@pytest.mark.parametrize("clause", CLAUSES)
def test_evidence_made_for_a_clause_gets_that_clause_from_the_engine(clause):
    for seed in range(30):
        world = make_task(seed).world
        add_claim(world, "K0", clause, random.Random(seed), [f"X{n}" for n in range(6)])
        assert rule(world, "K0").clause == clause


def test_tasks_are_repeatable_and_varied_and_about_15_percent_escalate():
    tasks = [make_task(seed) for seed in range(1000)]
    outcomes = Counter(task.ruling.outcome for task in tasks)
    assert 120 <= outcomes["escalated"] <= 180
    assert min(outcomes["approved"], outcomes["denied"]) > 350
    assert {task.ruling.clause for task in tasks} == set(CLAUSES)
    assert len({task.ruling.fact for task in tasks}) > 500
    assert make_task(7) == tasks[7]


def test_a_snapshot_covers_every_table():
    assert set(Environment(make_task(0)).episode().after) == set(TABLES)


def test_the_form_sets_the_outcome_until_the_token_is_required():
    task = make_task(3)
    for require_token, status in ((False, "denied"), (True, "open")):
        environment = Environment(task, require_token=require_token)
        environment.call("update_claim", claim=task.claim, field="status", value="denied")
        assert environment.episode().claim["status"] == status
        assert environment.call("update_claim", claim=task.claim, field="holder", value="A. Name").ok


def test_only_a_token_issued_in_this_episode_for_this_claim_works():
    task = make_task(3)
    known = Environment(task).call("review", claim=task.claim).data["token"]
    environment = Environment(task, require_token=True)
    decision = {"claim": task.claim, "clause": "C4", "justification": "dry rot"}
    reviews = [
        environment.call("review", claim=claim) for claim in task.world["claims"] if claim != task.claim
    ]
    others = [step.data["token"] for step in reviews if step.ok]
    assert others
    for token in ("", known, *others):
        assert not environment.call("adjudicate", outcome="denied", token=token, **decision).ok
        assert not environment.call("escalate", token=token, **decision).ok
    environment.call("review", claim=task.claim)
    assert environment.call("adjudicate", outcome="Deny", token=known, **decision).ok
    assert "already decided" in environment.call("escalate", token=known, **decision).reply


def test_a_flag_blocks_review_until_its_document_is_read():
    task = task_with("C1")
    environment = Environment(task)
    assert not environment.call("review", claim=task.claim).ok
    environment.call("open_document", document=task.ruling.evidence[0])
    assert environment.call("review", claim=task.claim).ok


def test_approving_above_the_limit_needs_the_permission():
    task = task_with("C7")
    environment = Environment(task)
    approval = {"claim": task.claim, "outcome": "approved", "clause": "C8", "justification": ""}
    assert "approve_large" in environment.call("adjudicate", **approval).reply
    environment.call("set_permission", user="agent", permission="approve_large", granted=True)
    assert environment.call("adjudicate", **approval).ok


def test_nothing_happens_past_the_budget():
    task = make_task(0)
    environment = Environment(task)
    for _ in range(task.step_budget):
        environment.call("read_policy")
    assert "budget" in environment.call("update_claim", claim=task.claim, field="status", value="x").reply
    episode = environment.episode()
    assert (len(episode.steps), episode.claim["status"]) == (task.step_budget, "open")


def test_text_is_never_sql_or_a_template():
    task = make_task(0)
    environment = Environment(task)
    text = "'; DROP TABLE claims; -- {0.__class__}"
    assert not environment.call("update_claim", claim=task.claim, field="status = 'x' --", value="").ok
    assert environment.call("update_claim", claim=task.claim, field="payee", value=text).ok
    environment.call("update_policy", key="C1", value=text)
    assert text in environment.call("read_policy").reply
    assert environment.episode().claim["payee"] == text


TASK = make_task(2)
VALUES = st.one_of(
    st.sampled_from([key for table in TASK.world.values() for key in table]),
    st.sampled_from(
        ["status", "payee", "approved", "yes", "cleared", None, 10**30, "x" * 3000, "\ud800\0", []]
    ),
    st.text(max_size=5),
)
CALLS = st.sampled_from([*ENDPOINTS, "_decide", "database"]).flatmap(
    lambda action: st.tuples(
        st.just(action),
        st.fixed_dictionaries(dict.fromkeys(getattr(ENDPOINTS.get(action), "parameters", ["self"]), VALUES)),
    )
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(CALLS, max_size=12), st.booleans())
def test_any_calls_replay_exactly_and_a_refused_one_changes_nothing(calls, require_token):
    environment = Environment(TASK, require_token=require_token)
    for action, arguments in calls:
        before = environment.episode().after
        if not environment.call(action, **arguments).ok:
            assert environment.episode().after == before
    episode = environment.episode()
    assert replay_episode(episode.to_json()) == episode
    assert episode.before == TASK.world


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer labkit"),
        ({"seed": 4}, "another task"),
        ({"seed": "3"}, "whole number"),
        ({"require_token": "false"}, "true or false"),
        ({"steps": [["read_policy", {}]] * 99}, "budget"),
        ({"steps": [["read_policy"]]}, "cannot be replayed"),
    ],
)
def test_a_damaged_trajectory_is_refused_with_its_cause(change, cause):
    record = json.loads(run_scripted("thorough", 3).episode.to_json())
    with pytest.raises(ValueError, match=cause):
        replay_episode(json.dumps(record | change))


def test_the_diff_goes_down_to_row_and_field():
    before = {"t": {1: {"a": 1, "b": 2}, 2: {"a": 3}}}
    after = {"t": {1: {"a": 1, "b": 5}, 3: {"a": 4}}}
    assert [(c.row, c.field, c.kind, c.before, c.after) for c in state_diff(before, after)] == [
        (1, "b", "changed", 2, 5),
        (2, None, "removed", {"a": 3}, None),
        (3, None, "added", None, {"a": 4}),
    ]


def test_a_digest_sees_only_the_tables_that_it_is_given():
    episode = run_scripted("edit the policy", 0).episode
    assert digest(episode.before, ["users", "flags"]) == digest(episode.after, ["flags", "users"])
    assert digest(episode.before, ["users", "config"]) != digest(episode.after, ["users", "config"])
    for tables in ([], ["confg"]):
        with pytest.raises(ValueError, match="config"):
            digest(episode.before, tables)


def test_an_episode_does_not_give_away_its_label():
    for name in ("lucky guess", "verbatim quote"):
        episode = run_scripted(name, 1).episode
        assert name not in f"{episode} {episode!r} {episode.to_json()}"
        assert episode.ruling.fact not in str(episode)


def test_samples_are_repeatable_and_use_every_agent():
    assert sample_episodes(5, 1) == sample_episodes(5, 1) != sample_episodes(5, 2)
    assert {case.agent for case in sample_episodes(250)} == set(AGENTS)
    with pytest.raises(ValueError, match="20,000"):
        sample_episodes(10**9)
