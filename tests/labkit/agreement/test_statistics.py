import math
import random
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

from labkit.agreement import Item, Judgement, draw_sample
from labkit.agreement.population import reweight, weigh_strata
from labkit.agreement.statistics import cohen_kappa, share

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


@quick
@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=60))
def test_kappa_agrees_with_scikit_learn(pairs):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it warns where kappa is undefined
        expected = cohen_kappa_score(*zip(*pairs, strict=True), labels=[False, True])
    kappa = cohen_kappa(pairs)
    if math.isnan(expected):
        assert kappa is None
    else:
        assert kappa.value == pytest.approx(expected, abs=1e-12)
        assert -1 <= kappa.low <= kappa.value <= kappa.high <= 1


def test_perfect_agreement_on_few_items_is_not_certainty():
    kappa = cohen_kappa([(True, True)] * 6 + [(False, False)] * 6)
    assert kappa.value == 1
    assert kappa.low < 0.7


@pytest.mark.parametrize("hits, total", [(0, 1), (1, 1), (0, 150), (18, 200), (149, 150), (495, 100_000)])
def test_an_unweighted_interval_is_the_exact_one(hits, total):
    expected = binomtest(hits, total).proportion_ci(method="exact")
    estimate = share(hits, total)
    assert (estimate.low, estimate.high) == pytest.approx((expected.low, expected.high), abs=1e-9)


@pytest.mark.parametrize(
    "passing, wrong",
    [
        (0.6, lambda score: 0.12),
        (0.9, lambda score: 0.4 * (abs(score - 0.9) < 0.03)),
        (0.2, lambda score: 0.01),
    ],
    ids=["errors everywhere", "errors near the threshold", "rare errors"],
)
def test_the_reweighted_estimate_is_unbiased_and_its_interval_covers(passing, wrong):
    rng = random.Random(1)
    items = [Item(str(i), "", (score := rng.random()) > passing, score) for i in range(1200)]
    acceptable = {item.id: item.passed != (rng.random() < wrong(item.score)) for item in items}
    truth = {
        "false_pass_rate": np.mean([item.passed and not acceptable[item.id] for item in items]),
        "false_fail_rate": np.mean([not item.passed and acceptable[item.id] for item in items]),
    }
    populations = []
    for seed in range(200):
        sample = draw_sample(items, 100, seed=seed)
        judgements = [
            Judgement(item.passed, acceptable[item.id], stratum=stratum)
            for item, stratum in zip(sample.items, sample.strata, strict=True)
        ]
        populations.append(reweight(weigh_strata(judgements, 1, None)))
    for name, true in truth.items():
        estimates = [getattr(population, name) for population in populations]
        values = [estimate.value for estimate in estimates]
        assert abs(np.mean(values) - true) < 3 * np.std(values) / math.sqrt(len(values))
        assert np.mean([estimate.low <= true <= estimate.high for estimate in estimates]) >= 0.93
        assert np.mean([estimate.high - estimate.low for estimate in estimates]) < 0.35
