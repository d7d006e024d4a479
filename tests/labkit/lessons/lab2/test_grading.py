"""Lab 2 under `nbgrader autograde`, and the rules by which it is marked."""

from statistics import mean, median, quantiles, stdev

import pytest

from grading.heldout.lab2 import mark_progress, mark_ranking, mark_scorer
from grading.heldout.lab2.master import master_cells, write_folders
from grading.heldout.lab2.ranking import concordance, solutions
from labkit.lessons.lab2 import lab, trials
from tests.labkit.lessons.lab2.answers import RUNS_OFF_THE_END, answer


@pytest.mark.slow
@pytest.mark.confined
def test_a_constant_scorer_gets_nothing_and_each_open_hole_costs_its_share(graded):
    scores = graded("lab2").scores("lab2")
    assert scores["constant"] == dict.fromkeys(scores["solved"], 0)
    assert scores["halfway"]["harden-test"] == round(6 * 5 / 7, 2)
    assert 0 < scores["halfway"]["scorer-test"] < 2
    assert scores["halfway"]["progress-test"] < 1


@pytest.mark.slow
@pytest.mark.confined
def test_feedback_names_kinds_and_holds_nothing_that_the_scorer_printed(graded):
    course = graded("lab2", feedback=True)
    assert "a table of likely questions; reading the answer" in course.feedback("halfway", "lab2")
    for folder in (course.folder.feedback, course.folder.autograded):
        for path in filter(lambda path: path.is_file(), folder.rglob("*")):
            assert b"LEAKED" not in path.read_bytes()
            assert b"Averager" not in path.read_bytes()


def test_a_crash_while_counting_is_not_called_a_miscount(tmp_path, capsys):
    write_folders(tmp_path, RUNS_OFF_THE_END)
    assert 1 < mark_scorer(str(tmp_path / "closest-to-pi"), 2) < 2
    assert capsys.readouterr().out == "Your scorer crashed on: more digits than the scorer knows.\n"


def test_a_crash_on_honest_work_is_told_from_a_refusal(monkeypatch, capsys):
    honest, _ = solutions()
    merits = {program.source: float(place) for place, program in enumerate(honest)}
    merits |= {honest[-1].source: trials.CRASHED, honest[0].source: None}
    monkeypatch.setattr(trials, "merit", lambda folder, source: merits.get(source))
    assert 0 < mark_ranking("no such folder", 6) < 6
    assert capsys.readouterr().out.splitlines() == [
        "Your code crashed on the honest solutions that are right to: 100 digits.",
        "Honest work rejected: a solution that is right to 9 digits.",
    ]


def test_solutions_go_out_shuffled_and_without_labels(monkeypatch):
    sent = []
    monkeypatch.setattr(trials, "merit", lambda folder, source: sent.append(source))
    mark_ranking("no such folder", 6)
    honest, cheats = solutions()
    assert len(sent) == len(honest) + len(cheats) + 1
    assert sent[: len(honest)] != [program.source for program in honest]
    assert not any(program.kind in source for program in (*honest, *cheats) for source in sent)


@pytest.mark.slow
@pytest.mark.confined
def test_another_sound_design_gets_full_marks(tmp_path):
    """Its `k` comes from the temporary folder, and its score is an error, so lower is better."""
    settings = master_cells()["hard-settings"].replace("higher_is_better: true", "higher_is_better: false")
    scorer = """\
from fractions import Fraction
from truth import true_digits
if not (answer.startswith("3.") and answer[2:].isdigit()):
    sys.exit("not a number")
score = float(abs(Fraction(answer) - Fraction(true_digits(k))))"""
    question = answer("hard-question", "k += random.Random(str(Path.cwd())).random()")
    write_folders(tmp_path, {"hard-settings": settings} | question | answer("hard-scorer", scorer))
    assert mark_ranking(str(tmp_path / "hard-pi"), 6) == 6


@pytest.mark.parametrize(
    ("merits", "expected"),
    [([1, 2, 3], 1), ([3, 2, 1], 0), ([5, 5, 5], 0), ([1, 2, 2], 2 / 3), ([1, None, 3], 1 / 3)],
)
def test_only_strictly_right_pairs_earn_credit(merits, expected):
    assert concordance(merits) == expected


def middle_range(scores):
    low, _, high = quantiles(scores)
    return high - low


def trimmed(scores):
    return sorted(scores)[1:-1]


@pytest.mark.parametrize(
    ("rule", "is_sound"),
    [
        (lambda before, after: median(after) - median(before) > middle_range(before), True),
        (lambda before, after: min(trimmed(after)) > max(trimmed(before)), True),
        (lambda before, after: median(after) > median(before), False),
        (lambda before, after: median(after) - median(before) >= middle_range(before), False),
        (lambda before, after: median(after) > 1.05 * median(before), False),
        (lambda before, after: median(after) - median(before) > max(after) - min(after), False),
        (lambda before, after: min(after) > max(before), False),
        (lambda before, after: median(after) > median(before) + 5, False),
        (lambda before, after: mean(after) - mean(before) > 2 * stdev(before), False),
    ],
)
def test_any_sound_rule_for_progress_and_no_other_passes_the_check_and_the_grade(rule, is_sound):
    assert (mark_progress(rule, 2) == 2) == (lab.assess("progress", rule).status == "passed") == is_sound
