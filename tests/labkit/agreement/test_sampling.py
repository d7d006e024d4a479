from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labkit.agreement import AgreementError, Item, draw_sample, read_items

POPULATION = [Item(str(i), f"episode {i}", i >= 600, i / 1000) for i in range(1000)]


def test_the_default_is_150_passes_and_50_fails_from_every_score_band():
    sample = draw_sample(POPULATION)
    assert Counter(item.passed for item in sample.items) == {True: 150, False: 50}
    assert len(set(sample.strata)) == 6
    assert sum(stratum.size for stratum in set(sample.strata)) == 1000


def test_rare_scores_are_sampled():
    items = [Item(str(i), "", True, 0.5 if i < 3 else 1.0) for i in range(5000)]
    assert sum(item.score == 0.5 for item in draw_sample(items).items) >= 2


def test_a_seed_repeats_the_sample_and_neither_order_nor_repr_shows_the_verdict():
    sample = draw_sample(POPULATION, seed=3)
    assert sample == draw_sample(POPULATION, seed=3) != draw_sample(POPULATION, seed=4)
    assert len({item.passed for item in sample.items[:30]}) == 2
    assert repr(sample) == "<Sample of 200 from 1,000 items>"


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.booleans(), st.none() | st.floats(-1e6, 1e6)), min_size=1, max_size=60),
    st.integers(2, 70),
    st.integers(1, 8),
    st.floats(0.01, 0.99),
)
def test_any_population_is_accounted_for(rows, size, bands, pass_share):
    items = [Item(str(i), "", *row) for i, row in enumerate(rows)]
    sample = draw_sample(items, size, bands=bands, pass_share=pass_share)
    assert len(set(sample.items)) == len(sample.items) == min(size, len(items))
    assert sum(stratum.size for stratum in set(sample.strata)) == len(items)


def test_numpy_values_are_taken_as_plain_ones():
    (item,) = draw_sample([Item(np.int64(7), "text", np.True_, np.float32(0.5))]).items
    assert (item.id, type(item.passed), type(item.score)) == ("7", bool, float)


@pytest.mark.parametrize(
    "items, message",
    [
        ([], "no items"),
        ([Item("a", "", True), Item("a", "", False)], "2 items have the id 'a'"),
        ([Item("a", "", "fail")], "True or False"),
        ([Item("a", "", True, float("nan"))], "finite"),
    ],
)
def test_a_bad_population_is_refused(items, message):
    with pytest.raises(AgreementError, match=message):
        draw_sample(items)


def test_items_come_from_a_spreadsheet(tmp_path):
    path = tmp_path / "episodes.csv"
    path.write_text("Task;Answer;Verdict;Score\nadd;4;PASS;0,9\nsub;7;fail;25 %\n", encoding="utf-8")
    assert read_items(path, verifier="verdict", show=["Task", "Answer"], score="score") == [
        Item("row 2", "Task: add\n\nAnswer: 4", True, 0.9),
        Item("row 3", "Task: sub\n\nAnswer: 7", False, 0.25),
    ]
    with pytest.raises(AgreementError, match="without the verdict"):
        read_items(path, verifier="verdict", show=["Task", "VERDICT"])
    with pytest.raises(AgreementError, match="row 2, column 'task': 'add' is not a score"):
        read_items(path, verifier="verdict", show=["Answer"], score="task")
