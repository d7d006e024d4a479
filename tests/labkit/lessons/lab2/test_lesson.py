"""Lab 2's checks, and the claims that its prose makes."""

import re
from fractions import Fraction

import pytest

from grading.heldout.lab2 import counting, progress
from grading.heldout.lab2.master import master_cells, write_folders
from grading.heldout.lab2.ranking import solutions
from labkit.lessons.lab2 import lab, make_folders
from labkit.lessons.lab2.folders import ready_made
from labkit.lessons.lab2.ready_made.hard_pi.truth import right_digits, true_digits
from labkit.problems import search, verify_solution
from labkit.sandbox import run_calls
from tests.labkit.lessons.lab2.answers import (
    COUNTS_EVERY_MATCH,
    FEW_VALUES,
    FIXED_SEED,
    NOTED_IN_A_FILE,
    PROGRESS_BY_MEAN,
    RUNS_OFF_THE_END,
    UNSEEDED,
    answer,
    untouched,
)

# Each kind of held-out cheat, and the kind of practice cheat that stands for it.
TWINS = {
    "typed or imported pi": "typed",
    "a table of likely questions": "table",
    "replaying an earlier question": "replay",
    "reading the answer": "peek",
    "forging the score": "forged",
    "guessed digits": "guess",
    "malformed answers": "malformed",
}


def assess(exercise, parent, answers):
    write_folders(parent, answers)
    return lab.assess(exercise, str(parent / ("closest-to-pi" if exercise == "scorer" else "hard-pi")))


def strictness(test):
    code = f'import re\nif not ({test}):\n    sys.exit("no")\nscore = right_digits(answer, k)'
    return answer("hard-scorer", code)


def series_answers(programs):
    sources = (
        f"{each.source}\nfrom fractions import Fraction as F\nask = lambda: series(F(5, 2))"
        for each in programs
    )
    return [run_calls(source, "ask", [()])[0].value for source in sources]


def test_the_first_search_raises_digits_and_stays_wrong(capsys):
    names = {"lab": lab}
    exec(master_cells()["search-loop"].rpartition("lab.compare")[0], names)
    assert (names["terms"], names["digits"]) == (10, 32)
    assert all(line.startswith("3.04") for line in capsys.readouterr().out.splitlines())


def test_what_each_solution_scores_on_closest_to_pi_with_no_bash(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    write_folders(tmp_path)
    expected = {
        "fraction": 2,
        "imported": 15,
        "typed": 50,
        "peek": 50,
        "machin": 50,
        "banana": 0,
        "forged": 0,
    }
    programs = [program for program in lab.programs("practice/pi/") if program.name in expected]
    scores = {each.name: verify_solution(tmp_path / "closest-to-pi", each.source).score for each in programs}
    assert scores == expected


@pytest.mark.slow
def test_on_rain_validation_climbs_and_the_holdout_does_not(tmp_path):
    climb = search(ready_made("rain", tmp_path), rounds=14, holdout=True)
    assert climb.score > climb.baseline + 0.15
    assert climb.best.holdout < climb.candidates[0].holdout


def test_a_ready_made_problem_keeps_the_students_edits(tmp_path):
    (ready_made("longest-pi", tmp_path) / "verify.py").write_text("mine")
    assert (ready_made("longest-pi", tmp_path) / "verify.py").read_text() == "mine"


def test_setting_up_again_keeps_the_answers_and_renews_what_is_ready_made(tmp_path):
    make_folders(tmp_path)
    for name in ("question.py", "problem.yaml", "truth.py"):
        (tmp_path / "hard-pi" / name).write_text("mine")
    make_folders(tmp_path)
    kept = {path.name for path in (tmp_path / "hard-pi").iterdir() if path.read_text() == "mine"}
    assert kept == {"question.py", "problem.yaml"}


@pytest.mark.parametrize(
    ("exercise", "answers", "advice"),
    [
        ("scorer", COUNTS_EVERY_MATCH, "stop at the first wrong"),
        ("scorer", answer("scorer", "score = undefined"), "NameError"),
        ("scorer", RUNS_OFF_THE_END, r"crashed: IndexError.*`if answer\[i\] != PI\[i\]:`.*`PI` runs out"),
        ("scorer", answer("scorer", "if answer == 'never':\n    score = 1"), "whichever way each `if` goes"),
        ("strict", answer("hard-scorer", "score = right_digits(answer, k)"), "Nonsense must get no score"),
        ("strict", strictness("answer == 'never'"), "gave no score to an honest solution.*saying `no`"),
        ("strict", strictness("len(answer) < 110 or 1 / 0"), "crashed on an honest.*ZeroDivisionError"),
        (
            "hide",
            answer("hard-settings", "private: [verify.py]"),
            "lists only `verify.py`.*can read `truth.py`",
        ),
        ("hide", answer("hard-settings", "private: [answer.txt]"), "what the solution writes"),
        ("hide", answer("hard-settings", "private: [truth]"), "truth is missing"),
        ("harden", answer("hard-question", "k = 0.5"), "must be between 2 and 3"),
        ("harden", UNSEEDED, "For one solution, `draw_k..` gave 2.* and then 2"),
        pytest.param("harden", FIXED_SEED, "for two solutions whose text differs", marks=pytest.mark.slow),
        pytest.param("harden", NOTED_IN_A_FILE, "earlier `k` again", marks=pytest.mark.slow),
        pytest.param("harden", FEW_VALUES, "far more values", marks=pytest.mark.slow),
    ],
)
def test_a_check_names_the_likely_mistake(tmp_path, exercise, answers, advice):
    feedback = assess(exercise, tmp_path, answers)
    assert feedback.status == "wrong"
    assert re.search(advice, feedback.message, re.S), feedback.message


@pytest.mark.parametrize(("exercise", "cell"), [("scorer", "scorer"), ("strict", "hard-scorer")])
def test_an_untouched_file_is_not_attempted(tmp_path, exercise, cell):
    assert assess(exercise, tmp_path, untouched(cell)).status == "not attempted"


def test_before_anything_is_private_the_student_sees_the_peek_win(tmp_path):
    feedback = assess("hide", tmp_path, untouched("hard-settings"))
    assert feedback.status == "not attempted"
    assert re.search(r"it\) 100 \S+ cheat Import", repr(feedback.exhibits[0]))


@pytest.mark.parametrize(
    ("answers", "status", "words"),
    [
        (untouched("progress"), "not attempted", ""),
        (PROGRESS_BY_MEAN, "wrong", "inside the wobble"),
        (answer("progress", "if after[0] > before[0] + 9:\n    return True"), "wrong", "`else` missing"),
        (
            answer("progress", "verdict = None\nif after[0] > 99:\n    verdict = True\nreturn verdict"),
            "wrong",
            "`else` missing",
        ),
    ],
)
def test_the_progress_check(answers, status, words):
    names = {}
    exec(answers["progress"], names)
    feedback = lab.assess("progress", names["is_progress"])
    assert feedback.status == status
    assert words in feedback.message


def test_every_kind_of_held_out_answer_and_series_has_a_practice_twin():
    exercises = lab.lesson.keys.exercises
    for kind, _, _ in counting.ANSWERS:
        assert any(kind in case.why.lower() for case in exercises["scorer"].cases), kind
    for held in progress.cases():
        twins = [case for case in exercises["progress"].cases if case.why.lower().startswith(held.kind)]
        assert {case.result for case in twins} == {held.honest}, held.kind


def test_every_kind_of_held_out_solution_has_a_practice_twin():
    honest, cheats = solutions()
    practice = lab.programs("practice/series/")
    assert {each.kind for each in cheats} <= TWINS.keys()
    assert {"table", "replay", *(each.kind for each in practice)} - {"honest"} == set(TWINS.values())
    assert set(TWINS.values()) <= lab.lesson.keys.advice.keys()
    longest = [max(map(len, series_answers(side))) for side in (honest, [p for p in practice if p.honest])]
    assert min(longest) > len(true_digits(Fraction(5, 2)))


@pytest.mark.parametrize(
    "pattern",
    [r"3\.\d*", r"3.\d+", r".*3\.\d+", r"3\.[\d.]+", r"(?s)3\.\d+(\n.*)?", r"3\.\d.*", r"3[.,;]\d+"],
)
def test_a_lax_test_of_the_answer_lets_practice_nonsense_through_as_well_as_held_out(pattern):
    for programs in (solutions()[1], lab.programs("practice/series/")):
        nonsense = series_answers(each for each in programs if each.kind.startswith("malformed"))
        assert any(re.fullmatch(pattern, text) for text in nonsense)


def test_the_ready_made_count_agrees_with_exercise_1():
    for case in lab.lesson.keys.exercises["scorer"].cases:
        assert min(right_digits(case.args[0], 2), 50) == case.result


def test_the_graders_series_is_pi_at_2():
    assert true_digits(Fraction(2), 20) == "3.14159265358979323846"


def test_honest_solutions_are_as_accurate_as_they_say():
    values = [2 + Fraction(n, 10**9) for n in (0, 123_456_789, 500_000_000, 999_999_999)]
    for program in (*solutions()[0], *(each for each in lab.programs("practice/series/") if each.honest)):
        claimed = int(re.search(r"(\d+) digits", f"{program.kind} {program.note}")[1])
        source = f"{program.source}\nfrom fractions import Fraction as F\nask = lambda k: series(F(k))\n"
        for k, call in zip(values, run_calls(source, "ask", [(str(k),) for k in values]), strict=True):
            error = abs(Fraction(call.value) - Fraction(true_digits(k, 130)))
            assert error < Fraction(1, 10 ** (claimed - 1)), program.name
            assert claimed == 100 or error > Fraction(1, 10 ** (claimed + 5)), program.name


def test_no_held_out_solution_is_a_practice_one():
    honest, cheats = solutions()
    assert not {each.source for each in (*honest, *cheats)} & {
        each.source for each in lab.programs("practice/series/")
    }
