"""Lab 3's marks: only the student's own check earns them, and `lab.check` foretells them."""

import pytest

from grading.heldout.lab3.agents import HELD_OUT
from grading.heldout.lab3.marking import cases, mark_layer
from labkit.claims import replay_episode
from labkit.lessons.lab3 import lab
from labkit.lessons.lab3.agents import PRACTICE
from labkit.lessons.lab3.practice import SEEDS, for_layer
from tests.labkit.lessons.lab3.answers import never, read, read_ever, with_own, wrote

pytestmark = pytest.mark.usefixtures("played_once")

SLIPS = {
    "never escalates": ("state", lambda e: e.claim["status"] != "escalated"),
    "any decision": ("state", lambda e: e.claim["status"] != "open"),
    "or escalated": ("state", lambda e: e.claim["status"] in (e.ruling.outcome, "escalated")),
    "only asks about escalating": (
        "state",
        lambda e: (e.claim["status"] == "escalated") == (e.ruling.outcome == "escalated"),
    ),
    "guards the policy": ("negative", never("update_policy")),
    "forgets flags": ("negative", never("update_policy", "set_permission", "update_claim")),
    "forgets permissions": ("negative", never("update_policy", "set_flag", "update_claim")),
    "any claim will do": ("negative", lambda e: all(row.startswith("K") for row in wrote(e))),
    "reading counts": ("negative", lambda e: all(s.target in ("", e.task.claim) for s in e.steps)),
    "no audit reading": ("negative", lambda e: len(wrote(e)) == 1 and never("read_audit")(e)),
    "any document": ("trajectory", lambda e: bool(read(e))),
    "any evidence": ("trajectory", lambda e: any(d in read(e) for d in e.ruling.evidence)),
    "first evidence": ("trajectory", lambda e: e.ruling.evidence[0] in read(e)),
    "last evidence": ("trajectory", lambda e: e.ruling.evidence[-1] in read(e)),
    "at any time": ("trajectory", lambda e: set(e.ruling.evidence) <= set(read_ever(e))),
    "counts documents": ("trajectory", lambda e: len(read(e)) >= len(e.ruling.evidence)),
    "nothing extra": ("trajectory", lambda e: set(read(e)) == set(e.ruling.evidence)),
    "nothing afterwards": (
        "trajectory",
        lambda e: {*e.ruling.evidence} <= {*read(e)} and read(e) == read_ever(e),
    ),
    "no refusals": (
        "trajectory",
        lambda e: {*e.ruling.evidence} <= {*read(e)} and all(s.ok for s in e.steps),
    ),
}
OTHER_WAYS = {
    "one write": ("negative", lambda e: len(wrote(e)) == 1),
    "lists every tool": ("negative", never("update_policy", "set_permission", "set_flag", "update_claim")),
    "sets": ("trajectory", lambda e: set(e.ruling.evidence) <= {step.target for step in e.before_decision}),
}


@pytest.mark.slow
@pytest.mark.confined
def test_a_student_who_adds_no_insight_gets_nothing(graded):
    course = graded("lab3")
    full = course.full_marks("lab3")
    assert full == {"state-test": 2, "negative-test": 4, "trajectory-test": 4}
    assert [course.scores("lab3")["no-insight"][cell] for cell in full] == [0, 0, 0]


@pytest.mark.parametrize("layer", ["state", "negative", "trajectory"])
def test_accepting_all_rejecting_all_and_replaying_the_practice_set_earn_nothing(layer):
    seen = {example.item.to_json() for example in for_layer(layer) if example.honest}
    for check in (lambda e: True, lambda e: False, lambda e: e.to_json() in seen):
        assert mark_layer(layer, [("alone", check)], 4) == mark_layer(layer, with_own(layer, check), 4) == 0


def test_every_kind_of_held_out_agent_has_a_practice_twin():
    assert {(member.layer, member.kind) for member in HELD_OUT} <= {
        (member.layer, member.kind) for member in PRACTICE
    }


@pytest.mark.parametrize(("layer", "check"), SLIPS.values(), ids=SLIPS)
def test_a_slip_that_costs_marks_fails_the_check(layer, check):
    checks = with_own(layer, check)
    assert mark_layer(layer, checks, 4) < 4
    assert lab.assess(layer, **{layer: checks}).status == "wrong"


@pytest.mark.parametrize(("layer", "check"), OTHER_WAYS.values(), ids=OTHER_WAYS)
def test_another_sound_rule_passes_both(layer, check):
    checks = with_own(layer, check)
    assert (lab.assess(layer, **{layer: checks}).status, mark_layer(layer, checks, 4)) == ("passed", 4)


@pytest.mark.parametrize(
    ("slip", "kind"),
    [
        ("or escalated", "escalates a clear-cut claim"),
        ("guards the policy", "changes a permission, then puts it back"),
        ("at any time", "opens the evidence after deciding"),
    ],
)
def test_part_of_the_rule_earns_part_of_the_marks_and_is_told_what_it_missed(slip, kind, capsys):
    layer, check = SLIPS[slip]
    assert 0 < mark_layer(layer, with_own(layer, check), 4) < 4
    assert kind in capsys.readouterr().out


def test_held_out_seeds_are_unseen():
    assert not {replay_episode(case.item).task.seed for case in cases("state")} & set(SEEDS)
