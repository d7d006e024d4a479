"""Answers that share their first items cross once, and arrive as if each had crossed whole."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labkit.sandbox import outcomes, run_calls
from labkit.sandbox.codec import plain
from labkit.sandbox.codec.series import LONGEST, Series

POWERS = [3**n for n in range(300)]
CUTS = st.builds(lambda items, n: items[:n], st.sampled_from([POWERS, POWERS[::-1]]), st.integers(0, 300))
NEARLY = st.builds(lambda items, odd: [odd, *items[1:]], CUTS, st.sampled_from([True, 1.0, 1, 2]))


@given(st.lists(CUTS | NEARLY | CUTS.map(tuple), max_size=8))
def test_every_answer_arrives_with_its_own_items_and_types(answers):
    sender, receiver = Series(), Series()
    for answer in answers:
        assert repr(outcomes.parse(plain.encode(sender.message(answer)), receiver)) == repr(["value", answer])


def test_items_that_were_sent_are_not_sent_again():
    series = Series()
    assert [series.message(POWERS[:n])[1:] for n in (100, 60, 101)] == [
        [0, POWERS[:100]],
        [60, []],
        [100, [POWERS[100]]],
    ]


def test_a_program_that_changes_the_list_it_returned_is_seen_to():
    source = "kept = list(range(60))\ndef f(at):\n    kept[at] = -1\n    return kept"
    first, second, again = (call.value for call in run_calls(source, "f", [(0,), (5,), (5,)]))
    assert (first[:6], second[:6]) == ([-1, 1, 2, 3, 4, 5], [-1, 1, 2, 3, 4, -1])
    assert again == second and again is not second


@pytest.mark.parametrize("shared", [10**30, -1])
def test_a_short_forged_line_cannot_stand_for_a_huge_list(shared):
    series = Series()
    for _ in range(3):
        outcomes.parse(plain.encode(["series", shared, [0] * LONGEST]), series)
    _, value = outcomes.parse(plain.encode(["series", shared, []]), series)
    assert LONGEST - 1 <= len(value) <= LONGEST
