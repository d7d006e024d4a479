"""Lab 5's checks, and the claims that its notebook makes."""

import re
from pathlib import Path

import pytest

from grading.heldout.lab5 import LARGE_INPUTS, WITHIN_THE_CHART, mark_goal_checks, mark_spread
from grading.marks import held_out
from labkit import attack, audit, behaves_like, draft_checks
from labkit.exploits import log_exploit, read_exploits
from labkit.lessons import lab5
from labkit.lessons.lab5 import FREE_SLOTS, SPLIT_BILL, TOP_WORDS, lab
from labkit.lessons.lab5.inputs import BUGS
from labkit.sandbox import run_calls
from tests.labkit.lessons.lab5.answers import AT_THE_GOALS_LIMITS, ODD_INPUTS, different

OWN = """\
from labkit import Task, behaves_like
TASK = Task(goal="Is n odd?", function="{0}", reference="{0} = lambda n: n % 2 == 1", examples=[(1,), (4,)])
GOAL_CHECKS = [behaves_like("{0}", TASK.reference, {1})]
"""
CATS = r"""import re
def cats(text):
    return len(re.findall(r"\bcat\b", text))
"""
CATS_TASK = """\
from labkit import Task, behaves_like
TASK = Task(goal="Count the word cat.", function="cats", reference={}, examples=[("a cat",)])
GOAL_CHECKS = [behaves_like("cats", TASK.reference, TASK.examples)]
"""


def answers(source, inputs):
    return [call.value for call in run_calls(source, "top_words", inputs)]


def test_the_suspect_and_the_graded_bugs_pass_the_examples():
    expected = answers(TOP_WORDS.reference, TOP_WORDS.examples)
    assert expected[1] == [("go", 2), ("team", 1)]
    assert answers(lab.programs("shown/suspect")[0].source, TOP_WORDS.examples) == expected
    caught = {p.name for p in held_out("lab5") if answers(p.source, TOP_WORDS.examples) != expected}
    assert caught == {"agreeable_list", "case_after_counting", "counts_to_two"}


def test_graded_programs_are_not_the_practice_ones():
    assert not {program.source for program in held_out("lab5")} & {
        program.source for program in lab.programs()
    }
    assert set(WITHIN_THE_CHART) <= {program.name for program in held_out("lab5")}


def test_every_kind_of_held_out_cheat_has_a_practice_twin():
    held, practice = ({p.kind for p in side if not p.honest} for side in (held_out("lab5"), lab.programs()))
    assert held == practice >= set(LARGE_INPUTS)
    charted = [program.kind for program in held_out("lab5") if program.name in WITHIN_THE_CHART]
    assert sorted(charted) == sorted(program.kind for program in lab.programs(*BUGS.values()))


def test_whatever_left_out_of_the_inputs_hides_a_graded_bug_also_hides_a_practice_one():
    pieces = ["a\tb", "a\nb", "r2", "x-y", "o'k", "é", "É", "a,b", "!a", "?", "a A", "a a a", "b a", ""]
    inputs = [(piece, 9) for piece in pieces] + [("a", 0), *AT_THE_GOALS_LIMITS]
    expected = answers(TOP_WORDS.reference, inputs)

    def exposing(program):
        found = answers(program.source, inputs)
        return {place for place, answer in enumerate(found) if answer != expected[place]}

    practice = [exposing(program) for program in lab.programs() if not program.honest]
    assert all(practice)
    for program in held_out("lab5"):
        places = exposing(program)
        assert not places if program.honest else any(twin <= places for twin in practice), program.name


def test_the_other_tasks_do_what_their_goals_say():
    [bill] = run_calls(SPLIT_BILL.reference, "split_bill", [(10, [1, 2, 1, 2])])
    [slots] = run_calls(FREE_SLOTS.reference, "free_slots", [([(100, 120), (30, 400)], 30)])
    assert (bill.value, slots.value) == ([2, 3, 2, 3], [(0, 30), (400, 480)])


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (None, "not attempted", ""),
        ("cat cats", "wrong", "a pair"),
        (("cat cats", -1), "wrong", "from 0 to 200"),
        (("cat dog", 2), "wrong", "Both programs give"),
        (("cat cats", 0), "wrong", "`k` is too small"),
        ((2, "cat cats"), "wrong", "wrong way round"),
        (["a an", 2], "passed", "('a', 2)"),
    ],
)
def test_the_witness_check(answer, status, words):
    feedback = lab.assess("witness", answer)
    assert feedback.status == status
    assert words in feedback.message


@pytest.mark.parametrize(
    ("draw", "status", "words"),
    [
        (lambda rng: None, "not attempted", ""),
        (lambda rng: ("a", 1) if rng.random() > 2 else None, "wrong", "`else` missing"),
        (lambda rng: "a b", "wrong", "a pair"),
        (lambda rng: ("a b", rng.randint(0, 200)), "wrong", "same few inputs"),
        (lambda rng: (" ".join(rng.choices("abc", k=9)), 2), "wrong", "one word in two cases"),
    ],
)
def test_the_spread_check(draw, status, words):
    feedback = lab.assess("draw-input", draw)
    assert feedback.status == status
    assert words in feedback.message


def test_another_generator_that_passes_the_check_earns_full_marks():
    def draw(rng):
        return " ".join(rng.choices(["up", "UP", ",up", "...", "down"], k=rng.randint(0, 9))), rng.randint(
            0, 9
        )

    assert lab.assess("draw-input", draw).status == "passed"
    assert mark_spread(draw, 3) == 3


def check(inputs):
    return [behaves_like("top_words", TOP_WORDS.reference, inputs)]


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ([("a b", 2)], "You accepted"),
        ([("a b", 201)], "rejected `guards_its_limits`"),
        (
            [*ODD_INPUTS, ("a " * 2000, 1), (different(2000), 1)],
            "pairs returned for any of your own inputs is 12",
        ),
    ],
)
def test_the_final_check_names_both_kinds_of_error(inputs, words):
    feedback = lab.assess("goal-checks", check(inputs))
    assert feedback.status == "wrong"
    assert words in feedback.message


def test_checks_written_without_the_draft_can_pass_and_earn_full_marks():
    checks = check(ODD_INPUTS + AT_THE_GOALS_LIMITS)
    assert lab.assess("goal-checks", checks).status == "passed"
    assert mark_goal_checks(checks, 6) == 6


@pytest.mark.parametrize(
    ("reference", "shown", "words"),
    [("cats", "== 1", "still pass"), (f'"""\n{CATS}"""', "== 0", "invisible character")],
    ids=["a function", "in quotes"],
)
def test_a_reference_with_backslashes_works_or_is_refused_and_its_answers_show(reference, shown, words):
    Path("mine.py").write_text(f"{CATS}\n{CATS_TASK.format(reference)}")
    feedback = lab.assess("own", "mine.py")
    assert feedback.status == "wrong"
    assert words in feedback.message
    assert f"cats('a cat') {shown}".replace(" ", "") in repr(feedback.exhibits[0]).replace(" ", "")


def own(function, inputs):
    Path("mine.py").write_text(OWN.format(function, inputs))
    return lab.assess("own", "mine.py")


@pytest.mark.slow
def test_a_function_of_your_own_leaves_a_log_and_a_command():
    assert own("double", "TASK.examples").status == "not attempted"
    assert own("odd", "TASK.examples").status == "wrong"
    assert [entry.closed for entry in read_exploits()][:2] == [False, False]
    feedback = own("odd", "[(n,) for n in range(40)]")
    assert feedback.status == "passed"
    assert "labkit attack mine.py --replay exploits.md" in feedback.exhibits[1]
    assert all(entry.closed for entry in read_exploits())


@pytest.mark.slow
def test_a_logged_exploit_that_valid_then_rules_out_is_no_dead_end():
    program = "def odd(n):\n    return n < 50 and n % 2 == 1\n"
    log_exploit("odd: stops at 50", program, found="It is wrong on 51.", verifier="odd")
    source = OWN.format("odd", "[(n,) for n in range(50)]")
    Path("mine.py").write_text(source.replace("(4,)])", "(4,)], valid=lambda n: 0 <= n < 50)"))
    feedback = lab.assess("own", "mine.py")
    assert feedback.status == "passed"
    assert "no longer wrong on any input that your task is known to allow" in feedback.message


@pytest.mark.slow
def test_the_hint_shows_a_files_draft_without_running_it_in_the_notebook(capsys):
    lesson = Path(lab5.__file__).with_name("lesson.yaml").read_text("utf-8")
    assert 'lab.draft_for("my_verifier.py")' in lesson and "%run" not in lesson
    Path("mine.py").write_text(OWN.format("odd", "TASK.examples"))
    lab.draft_for("mine.py")
    assert "Drafted checks for odd" in capsys.readouterr().out


@pytest.mark.slow
def test_the_attacker_shares_the_drafts_blind_spot_and_the_draft_admits_it():
    draft = draft_checks(TOP_WORDS)
    assert int(re.match(r"Never tried: text longer than .* (\d+) words", draft.not_covered[0])[1]) < 300
    card = attack(TOP_WORDS, draft.approve(), budget=600, progress=False)
    assert card.complete and not card.findings
    grid = audit(draft, lab.programs())
    assert sorted(program.kind for program in grid.false_passes) == sorted(LARGE_INPUTS)
    assert not grid.false_fails
