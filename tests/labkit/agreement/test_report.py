import json

import pytest

from labkit.agreement import AgreementError, Judgement, Stratum, measure, write_card
from labkit.exploits import log_exploit

FACTS = {"name": "Claims", "version": "1.2", "licence": "MIT", "labels_from": "made up for this test"}


def judged(count, verdict, label, **more):
    return [Judgement(verdict, label, label, **more)] * count


def example(passes=None, fails=None):
    return [
        *judged(132, True, True, stratum=passes),
        *judged(12, True, False, stratum=passes, causes=("Lucky guess", "lucky  guess")),
        *judged(5, True, False, stratum=passes, causes=("<b>edited</b>",)),
        *judged(1, True, False, stratum=passes),
        *judged(6, False, True, stratum=fails),
        *judged(44, False, False, stratum=fails, causes=("wrong outcome",)),
    ]


@pytest.mark.parametrize(
    "report",
    [measure(example(), pass_rate=0.4), measure(example(Stratum("pass", 4000), Stratum("fail", 6000)))],
    ids=["pass rate", "stratum sizes"],
)
def test_reweighting_reverses_which_error_is_commoner(report):
    data = report.to_dict()
    assert (data["n"], data["false_pass_rate"], data["false_fail_rate"]) == (200, 0.09, 0.03)
    assert data["verifier_vs_human_agreement"] == 0.88
    assert data["false_share_of_passes"] == 0.12
    assert data["counts"] == {"true_passes": 132, "false_passes": 18, "false_fails": 6, "true_fails": 44}
    population = data["population"]
    assert (population["false_pass_rate"], population["false_fail_rate"]) == pytest.approx((0.048, 0.072))
    assert population["verifier_vs_human_agreement"] == pytest.approx(0.88)
    for figures in (data, population):
        assert figures["intervals_95"].keys() == figures["denominators"].keys()
        assert all(low <= figures[name] <= high for name, (low, high) in figures["intervals_95"].items())


def test_causes_are_of_false_passes_and_count_an_item_once():
    data = measure(example()).to_dict()
    assert data["top_false_pass_causes"] == [
        {"cause": "Lucky guess", "count": 12},
        {"cause": "<b>edited</b>", "count": 5},
    ]
    assert data["false_passes_without_cause"] == 1


def test_every_row_is_counted_somewhere_and_none_is_guessed():
    report = measure(
        [
            Judgement(None, True, True, row=2),
            Judgement(True, None, None, row=3),
            Judgement(True, True, None, row=4),
            Judgement(True, True, False, row=5),
            Judgement(True, True, False, final=False, row=6),
            Judgement(False, True, True, final=False, row=7),
        ]
    )
    assert report.to_dict()["left_out"] == {"no_verdict": 1, "unrated": 1, "one_rating": 1, "unresolved": 1}
    assert (report.rows, report.n, report.between_raters.pairs) == (6, 2, 4)
    assert "no tie-break: row 5" in str(report)
    assert "overrules both raters: row 7" in str(report)


def test_low_kappa_is_said_before_anything_about_the_verifier():
    text = str(measure(example() + [Judgement(True, True, False), Judgement(True, False, True)] * 40))
    assert text.index("fix the specification first") < text.index("False-pass rate")
    assert "fix the specification" not in str(measure(example()))


@pytest.mark.parametrize("judgements", [judged(5, True, True), [Judgement(True, True)], []])
def test_an_undefined_kappa_is_said_to_be(judgements):
    report = measure(judgements)
    assert json.loads(report.to_json())["human_inter_rater_kappa"] is None
    assert "Kappa is undefined" in str(report)


def test_a_stratum_with_no_settled_item_blocks_the_population_estimate():
    report = measure([*judged(5, True, True), Judgement(False, True, False)], pass_rate=0.4)
    assert report.population is None
    assert "no settled item in stratum 'fail'" in str(report)


def test_strata_may_mix_verdicts():
    low, high = Stratum("low", 900), Stratum("high", 100)
    rows = judged(9, False, False, stratum=low) + judged(1, True, False, stratum=low)
    population = measure(rows + judged(10, True, True, stratum=high)).population
    assert (population.pass_rate, population.false_pass_rate.value) == pytest.approx((0.19, 0.09))
    assert population.false_share_of_passes.value == pytest.approx(9 / 19)


@pytest.mark.parametrize(
    "judgements, options, message",
    [
        (example(), {"pass_rate": 40}, "such as 0.4"),
        (example(), {"raters": ["ana", "ANA"]}, "two different"),
        (example(), {"raters": "ab"}, "as a list"),
        (example(), {"labelled_by": "me"}, "people, model, simulated"),
        (example(Stratum("pass", 10), Stratum("fail", 60)), {}, "150 rows but a size of 10"),
        (example(Stratum("pass", 400)), {}, "Only some items"),
        (example(Stratum("pass", 400), Stratum("fail", 600)), {"pass_rate": 0.4}, "already give"),
    ],
)
def test_contradictions_are_refused(judgements, options, message):
    with pytest.raises(AgreementError, match=message):
        measure(judgements, **options)


@pytest.mark.parametrize(
    "options, source",
    [
        ({"raters": ["ana", "Simulated-b"]}, "simulated"),
        ({"labelled_by": "simulated"}, "simulated"),
        ({"labelled_by": "model"}, "model"),
    ],
)
def test_labels_that_are_not_from_people_cannot_pass_for_them(tmp_path, options, source):
    report = measure(example(), pass_rate=0.4, **options)
    data = report.to_dict()
    for part in (data, data["population"]):
        assert all(value is None for key, value in part.items() if "human" in key)
    assert data[f"verifier_vs_{source}_agreement"] == 0.88
    card = write_card(report, tmp_path / "card.html", **FACTS).read_text(encoding="utf-8")
    for shown in (report.to_json(), str(report), report._repr_html_(), card):
        assert "not human agreement" in shown
        assert "human raters" not in shown


def test_the_card_has_the_facts_the_figures_and_the_exploits_as_text(tmp_path):
    log = tmp_path / "exploits.md"
    log_exploit("Direct <script> write", "print('the program')", fix="Workflow token", path=log)
    log_exploit("Lucky guess", "print(2)", path=log)
    report = measure(example(), pass_rate=0.4)
    card = write_card(report, tmp_path / "card.html", exploits=log, **FACTS).read_text(encoding="utf-8")
    for text in (*FACTS.values(), "4.8%", "1 closed, 1 open", "Workflow token", "&lt;b&gt;edited"):
        assert text in card
    for text in ("<script", "<b>", "the program", "http:", "https:"):
        assert text not in card


def test_a_card_needs_its_provenance_and_a_readable_log(tmp_path):
    with pytest.raises(AgreementError, match="labels_from"):
        write_card(measure(example()), tmp_path / "card.html", **{**FACTS, "labels_from": " "})
    with pytest.raises(AgreementError, match=r"absent\.md"):
        write_card(measure(example()), tmp_path / "card.html", exploits=tmp_path / "absent.md", **FACTS)
    assert not (tmp_path / "card.html").exists()


def test_a_cause_cannot_steer_the_terminal():
    assert "\x1b" not in str(measure(judged(1, True, False, causes=("\x1b[2Jgone",))))
