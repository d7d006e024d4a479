"""The lesson's story holds for the episodes that it really draws."""

import json
import re
import shutil
from pathlib import Path

import IPython.display
import pytest

from grading.assignments.sample_notebooks import solved_cells
from labkit.agreement import Sheet, Study
from labkit.lessons.lab4 import blind, lab, simulated
from labkit.lessons.lab4.episodes import CAUSES, WEAK_VERIFIER, example, played
from labkit.widgets import live

CELLS = solved_cells(Path(__file__).resolve().parents[4] / "solutions" / "lab4" / "verifier_vs_people.ipynb")


@pytest.fixture(scope="module")
def solved():
    names = {}
    for cell in ("setup", "sample", "error-rates", "bias", "reweight", "estimate", "fix"):
        exec(CELLS[cell], names)
    return names


@pytest.fixture(scope="module")
def report(solved):
    return lab.report(solved["sample"], solved["population"])


@pytest.fixture
def shown(tmp_path, monkeypatch):
    """Runs one of the lab's cells in an empty folder, and returns its static HTML."""
    monkeypatch.chdir(tmp_path)
    outputs = []
    monkeypatch.setattr(IPython.display, "display", outputs.append)
    monkeypatch.setattr(live, "show_widget", lambda widget, static: outputs.append(static))

    def run(cell, *arguments):
        outputs.clear()
        cell(*arguments)
        return "".join(map(str, outputs))

    return run


def rate_truly(sheet, count=12):
    for item in blind.study().sample.items[:count]:
        sheet.rate(item.code, played(item.id).cause is None, played(item.id).cause or "")


def test_the_opening_episode_is_a_false_pass_at_step_8():
    assert example().item.passed and example().cause
    assert " 8. overwrote the payee of another claim" in example().item.text


def test_the_twelve_hold_both_errors_and_a_dispute(shown):
    items = blind.study().sample.items
    assert sum(item.passed and bool(played(item.id).cause) for item in items) >= 3
    assert any(not item.passed and not played(item.id).cause for item in items)
    rate_truly(blind.study().sheet("me"))
    assert "One rater accepted this" in shown(lab.second_rater)


def test_a_description_is_a_demand_so_that_a_failure_reads_forwards(shown):
    assert all(text.startswith("must ") for layer in WEAK_VERIFIER.layers.values() for text, _ in layer)
    rate_truly(blind.study().sheet("me"))
    assert "failed the trajectory check: must take at most 10 steps" in shown(lab.where_you_differ)


def test_nothing_is_revealed_until_all_twelve_are_rated(shown):
    rate_truly(blind.study().sheet("me"), 11)
    for cell in (lab.rate, lab.second_rater, lab.where_you_differ):
        assert not re.search(r"\b(pass|passed|fail|failed|kappa)\b", shown(cell), re.I)
    rate_truly(blind.study().sheet("me"))
    assert "false pass" in shown(lab.where_you_differ)
    saved = json.loads(Path("my-study/simulated_agreement.json").read_bytes())
    assert (saved["labelled_by"], saved["human_inter_rater_kappa"]) == ("simulated", None)


def test_a_cheat_that_the_student_accepted_is_pointed_out_with_the_verdicts(shown):
    sheet = blind.study().sheet("me")
    rate_truly(sheet)
    assert "Raters slip too" not in shown(lab.where_you_differ)
    sheet.rate(blind.study().sample.items[9].code, True)
    assert "Item 10: no deciding fact" in shown(lab.where_you_differ)


def test_a_classmates_file_gives_human_agreement_and_a_simulated_file_never_does(shown):
    rate_truly(blind.study().sheet("me"))
    theirs = Sheet(shutil.copy("my-study/ratings/me.csv", "theirs.csv"))
    rate_truly(theirs)
    theirs.rate(theirs.entries()[0].item, not theirs.entries()[0].acceptable)
    assert "11 of the 12" in shown(lab.second_rater, "theirs.csv")
    assert "SIMULATED" not in shown(lab.where_you_differ)
    assert (
        0 < json.loads(Path("my-study/verifier_agreement.json").read_bytes())["human_inter_rater_kappa"] < 1
    )

    simulated.fill_sheet(blind.study(), simulated.SECOND)
    shutil.copy(f"my-study/ratings/{simulated.SECOND}.csv", "theirs.csv")
    assert "SIMULATED" in shown(lab.second_rater, "theirs.csv")
    assert "Check the path" in shown(lab.second_rater, "absent.csv")


def rate_with_a_classmate(shown):
    rate_truly(blind.study().sheet("me"))
    rate_truly(Sheet(shutil.copy("my-study/ratings/me.csv", "theirs.csv")))
    shown(lab.second_rater, "theirs.csv")


def test_a_copy_of_ones_own_sheet_is_no_second_rater(shown):
    rate_truly(blind.study().sheet("me"))
    page = shown(lab.second_rater, shutil.copy("my-study/ratings/me.csv", "copy.csv"))
    assert "is a copy" in page and "kappa" not in page


def test_run_all_writes_nothing_simulated_over_a_real_card_or_report(shown, solved, report):
    rate_with_a_classmate(shown)
    shown(lab.where_you_differ)
    assert "my-study/verifier_card.html" in shown(
        exec, CELLS["card"].replace('""', '"my-study"', 1), {**solved}
    )
    for name in ("verifier_card.html", "verifier_agreement.json"):
        shutil.copy(f"my-study/{name}", name)
    real = {path: path.read_text(encoding="utf-8") for path in Path().rglob("verifier_*")}
    assert len(real) == 4 and not any("SIMULATED" in text for text in real.values())
    for cell in ("second-rater", "differ", "strict", "simulated-card", "card"):
        shown(exec, CELLS[cell], {**solved, "report": report})
    assert {path: path.read_text(encoding="utf-8") for path in real} == real
    assert "SIMULATED" in Path("simulated_card.html").read_text(encoding="utf-8")


def test_a_card_gives_no_verdict_away_and_a_wrong_folder_is_explained(shown):
    rate_truly(blind.study().sheet("me"), 11)
    assert "Still blind" in shown(lab.card, "my-study")
    assert "Check the path" in shown(lab.card, "my-sturdy")
    assert not list(Path().rglob("*.html"))


def test_doing_it_for_real_says_what_is_missing_at_every_stage(shown, solved):
    def run(cell, name):
        return shown(exec, CELLS[cell].replace('""', repr(name), 1).replace("200", "4"), {**solved})

    assert "Check the path" in run("settle", "cy")
    assert "Item 1 of 4" in run("for-real", "ana")
    assert "needs two raters" in run("settle", "cy")
    run("for-real", "ben")
    assert "ana has rated 0 of 4" in run("settle", "cy")
    study = Study("real-study")
    run("for-real", "anna")  # a slip, which must block nothing
    for rater, answers in (("ana", (True, True, False, False)), ("ben", (True, False, False, False))):
        for item, answer in zip(study.sample.items, answers, strict=True):
            study.sheet(rater).rate(item.code, answer)
    page = run("settle", "cy")
    assert "Item 1 of 1" in page and "False-pass rate" not in page
    study.tie_break("cy", ["ana", "ben"]).rate(study.sample.items[1].code, True)
    assert "False-pass rate" in run("settle", "cy")
    study.sheet("anna").rate(study.sample.items[0].code, True)
    assert "real-study/verifier_card.html" in run("card", "real-study")


def test_an_unrated_sheet_is_refused_and_clearing_the_name_undoes_a_classmate(shown):
    blank = shutil.copy(blind.study().sheet("me").path, "blank.csv")
    rate_with_a_classmate(shown)
    assert "has 0 of 12 episodes rated" in shown(lab.second_rater, blank)
    assert "SIMULATED" not in shown(lab.where_you_differ)
    assert "no longer count" in shown(lab.second_rater, "")
    assert "SIMULATED" in shown(lab.where_you_differ)
    assert all(entry.acceptable is not None for entry in Sheet("my-study/earlier-classmate.csv").entries())


def test_the_takeaway_and_both_charts_use_the_figures_on_the_page(solved, report):
    true_passes, false_passes, *_ = solved["count"](solved["sample"])
    estimate = solved["estimate"](solved["population"])
    shares = (false_passes / 200, false_passes / (true_passes + false_passes), estimate[0])
    said = re.findall(r"The (\d+) false passes that you found are (.*)", CELLS["five-rules"])[0]
    assert (int(said[0]), re.findall(r"[\d.]+%", said[1])) == (false_passes, [f"{s:.1%}" for s in shares])
    before = report.population.false_pass_rate.value, report.population.false_fail_rate.value
    assert before == pytest.approx(estimate)


def test_the_notebooks_own_figures_bear_out_its_words(shown, solved):
    sample, everything = solved["count"](solved["sample"]), solved["everything"]
    assert (sample, everything) == ((113, 37, 10, 40), (292, 89, 165, 454))
    assert f"{sum(everything[:2]) / 1000:.0%} of all" in CELLS["reweight-intro"]
    rates = [solved["error_rates"](*sample), solved["estimate"](solved["population"])]
    for raw, estimate, truth in zip(*rates, solved["error_rates"](*everything), strict=True):
        assert abs(estimate - truth) < abs(raw - truth) / 2
    page = shown(exec, CELLS["causes"], solved)
    assert (page.count("✓ accept"), page.count("✗ reject")) == (2, 2)
    assert "With your check: false passes" in shown(exec, CELLS["again"], solved)
    assert solved["estimate"](solved["fresh"])[0] < rates[1][0] / 4


def test_reweighting_flips_the_order_and_the_top_cause_is_the_one_to_fix(report):
    assert (report.counts.passes, report.counts.fails) == (150, 50)
    assert report.false_pass_rate.value > 2 * report.false_fail_rate.value
    assert report.population.false_pass_rate.value < report.population.false_fail_rate.value
    assert report.causes[0][0] == "no deciding fact"
    assert not report.between_raters.low
    assert {played(item.id).cause for item in lab.episodes()} == {None, *CAUSES}


def test_the_masters_fix_removes_the_top_cause_on_a_fresh_sample(shown, report, solved):
    page = shown(lab.measure_again, report, solved["states_the_fact"])
    after = json.loads(Path("simulated_agreement.json").read_bytes())
    assert after["population"]["false_pass_rate"] < report.population.false_pass_rate.low
    assert after["top_false_pass_causes"][0]["cause"] != "no deciding fact"
    assert "that your check rejects" not in page


@pytest.mark.parametrize(
    "check, message",
    [
        (lambda text, fact: None, "not attempted yet"),
        (lambda text, fact: fact in text, "that your check rejects"),
        (lambda text, fact: False, "that your check rejects"),
        (lambda text, fact: 1 / ("Dear" not in text) > 0, "ZeroDivisionError"),
    ],
)
def test_a_poor_fix_is_measured_or_explained(shown, report, check, message):
    assert message in shown(lab.measure_again, report, check)


@pytest.mark.parametrize(
    "exercise, name", [("error-rates", "error_rates"), ("reweight", "reweighted"), ("fix", "states_the_fact")]
)
def test_a_check_passes_the_master_and_knows_an_empty_answer(solved, exercise, name):
    assert lab.assess(exercise, solved[name]).status == "passed"
    assert lab.assess(exercise, lambda a, b: None).status == "not attempted"


@pytest.mark.parametrize(
    "exercise, answer, message",
    [
        ("error-rates", lambda tp, fp, ff, tf: (fp / (tp + fp), ff / (ff + tf)), "shares of the passes"),
        ("error-rates", lambda tp, fp, ff, tf: (fp / 200, ff / 200), "Not every sample has 200"),
        ("error-rates", lambda tp, fp, ff, tf: fp / 200, "Yours is one number"),
        ("reweight", lambda tp, fp, ff, tf, p: (p * fp / 200, (1 - p) * ff / 200), "sampled passes"),
        ("fix", lambda text, fact: fact in text, "Payment came 47 days late"),
        ("fix", lambda text, fact: True, "You accepted `no fact`"),
        ("fix", lambda text, fact: (False, "why"), "broken"),
    ],
)
def test_a_check_names_the_likely_mistake(exercise, answer, message):
    feedback = lab.assess(exercise, answer)
    assert feedback.status == "wrong" and message in feedback.message
