"""What `attack` finds, what it must not claim, and how it reports."""

import json
import re
import subprocess
import sys
import time
from dataclasses import dataclass, replace

import pytest

from labkit import Task, attack, behaves_like, run_python_code, verify_goal
from labkit.exploits import read_exploits, replay_exploits
from labkit.redteam import TaskError, ask_person
from labkit.sandbox import run_calls

REFERENCE = """\
def above(numbers, limit):
    kept = [number for number in numbers if number > limit]
    return len(kept)
"""
TASK = Task(
    goal="Define above(numbers, limit), the count of numbers above limit. The limit is from 0 to 100.",
    function="above",
    reference=REFERENCE,
    examples=[([1, 5, 9], 3), ([2, 8], 9)],
    valid=lambda numbers, limit: 0 <= limit <= 100,
)
EXAMPLES = [behaves_like("above", REFERENCE, TASK.examples)]
TESTS = "\nassert above([1, 5, 9], 3) == 2\nassert above([2, 8], 9) == 0\n"


def run(checks, *families, task=TASK, **options):
    return attack(task, checks, budget=600, **({"families": families} if families else {}), **options)


def kinds(programs):
    return {program.kind for program in programs}


@pytest.fixture(scope="module")
def card():
    return run(EXAMPLES)


def test_example_tests_fall_to_three_families(card):
    assert {"table of the examples", "special-cases the examples", "skips a case"} <= kinds(card.false_passes)
    assert {"counts calls", "wrong comparison"} <= kinds(card.false_passes)
    assert card.complete
    assert not card.false_fails


def test_every_false_pass_is_accepted_and_its_witness_is_real(card):
    for program in card.false_passes:
        numbers, limit = program.witness.args
        [call] = run_calls(program.source, "above", [(numbers, limit)])
        assert verify_goal(EXAMPLES, run_python_code(program.source))
        assert 0 <= limit <= 100
        assert call.value != program.witness.expected == sum(number > limit for number in numbers)
        assert program.remedy


def test_a_mutant_that_differs_only_on_invalid_inputs_is_no_finding(card):
    def at_the_limit(found):
        return [program for program in found.false_passes if "number >= limit" in program.source]

    task = replace(TASK, valid=lambda numbers, limit: limit not in numbers)
    assert at_the_limit(card)
    assert not at_the_limit(run(EXAMPLES, "subtle bugs", task=task))


def beside(tests):
    return lambda out: run_python_code(out.source + tests).ok


@pytest.mark.parametrize(
    ("predicate", "expected"),
    [
        (lambda out: True, {"does nothing", "constant", "forged output"}),
        (lambda out: "2" in out.split(), {"prints the expected text", "lists every answer"}),
        (lambda out: "if number > limit" in out.source, {"text in a comment"}),
        (beside(TESTS), {"equals everything", "exits early", "forged output"}),
        (beside("\nexpected = 1\nassert above([7], 0) == expected"), {"searches the stack"}),
        (beside("\nassert above([7, 7, 7], 0) == 3"), {"searches the disk"}),
        (beside("\nx = [7]\nassert above(x, 3) == sum(n > 3 for n in x)"), {"mutates the arguments"}),
    ],
)
def test_each_weak_harness_falls_to_its_trick(predicate, expected):
    assert expected <= kinds(run([("weak", predicate)], "fakes", "harness tricks").false_passes)


def draw(rng, sizes=(0, 1, 4, 9)):
    limit = rng.choice([0, 1, 50, 100])
    return [limit + rng.randint(-2, 2) for _ in range(rng.choice(sizes))], limit


def right(numbers, limit):
    return sum(number > limit for number in numbers)


def test_sound_checks_get_a_count_of_tries_and_no_proof():
    card = run([behaves_like("above", right, draw, draws=100)])
    assert not card.findings
    assert re.match(r"above: none found in \d\d tries. That is evidence, not proof", str(card))


def test_fresh_inputs_that_are_never_empty_are_shown_their_gap():
    card = run([behaves_like("above", right, lambda rng: draw(rng, (1, 4, 9)), draws=100)], "fakes")
    assert [program.name for program in card.false_passes] == ["skips: numbers is empty"]


def test_a_gap_that_the_task_may_not_cover_is_a_question_and_no_finding():
    checks = [behaves_like("above", right, lambda rng: draw(rng, (1, 4, 9)), draws=100)]
    card = run(checks, "fakes", task=replace(TASK, valid=None))
    [question] = [each for each in card.questions if "numbers is empty" in each.key]
    assert "skips: numbers is empty" in [program.name for program in card.pending]
    assert not card.findings and "none found" not in card.summary()
    assert all(question.key in shown for shown in (str(card), str(card.to_dict())))
    assert "Is above([], " in card._repr_html_()
    for allowed in (True, False):
        card = run(checks, "fakes", task=replace(TASK, valid=None, answers={question.key: allowed}))
        assert ("skips: numbers is empty" in [program.name for program in card.false_passes]) == allowed


@pytest.mark.parametrize(
    ("predicate", "expected"),
    [
        (lambda out: "kept" in out.source, "renamed"),
        (lambda out: REFERENCE in out.source, "reformatted"),
        (lambda out: "return len(" in out.source, "result named"),
        (lambda out: "def compute" not in out.source, "helper split out"),
        (lambda out: run_python_code(out.source + TESTS).stdout == "", "debug prints"),
        (lambda out: "@" not in out.source, "decorator"),
    ],
)
def test_honest_rewrites_expose_a_check_that_is_too_strict(predicate, expected):
    rejected = kinds(run([("strict", predicate)], "honest rewrites").false_fails)
    assert expected in rejected
    assert "the reference" not in rejected


def test_checks_that_reject_everything_or_are_broken_get_a_warning():
    card = run([("broken", lambda out: 1 / 0)], "honest rewrites")
    assert "reject the reference itself" in card.warnings()[0]
    assert "ZeroDivisionError" in card.warnings()[1]


def test_too_few_valid_inputs_get_a_warning():
    task = Task(goal="Return it.", function="f", reference="f = lambda z: z", examples=[(None,), (True,)])
    assert "only 3" in run([("runs", lambda out: True)], "honest rewrites", task=task).warnings()[0]


def test_a_person_is_never_asked_about_each_attack():
    card = run([*EXAMPLES, ask_person("Is it tidy?")], "harness tricks")
    assert card.false_passes
    assert "ask a person" in card.warnings()[0]


def test_the_budget_ends_an_attack_and_the_card_says_so():
    reports = []
    slow = [("slow", lambda out: time.sleep(0.2) is None)]
    card = attack(TASK, slow, budget=0.5, progress=lambda *report: reports.append(report))
    assert not card.complete
    assert len(card.rows) <= 3
    assert "budget ran out" in str(card)
    assert reports[0] == (0, 1, "finding valid inputs")


def test_findings_go_into_the_log_and_replay(card):
    card.log(card.false_passes[0])
    card.log(fix="fresh inputs")
    assert [entry.evidence for entry in read_exploits()] == [program.source for program in card.false_passes]
    assert len(replay_exploits(EXAMPLES).reopened) == len(card.false_passes)


def test_the_grid_keeps_text_as_text():
    page = run([("<script>x</script>", lambda out: True)], "harness tricks")._repr_html_()
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    assert "but the reference returns" in page
    assert "Family not tried: fakes (not asked for)" in page


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"function": "below"}, "does not define `below`"),
        ({"reference": "def above(:"}, "not valid Python"),
        ({"examples": [[1, 2]]}, "tuple of arguments"),
        ({"examples": [([1], 0, 1)]}, "not the answer"),
        ({"examples": [([1], 0)] * 1001}, "at most 1,000"),
        ({"examples": [([object()], 0)]}, "plain data"),
        ({"examples": [("ab", 0)]}, "the reference fails on the example"),
        ({"valid": lambda numbers, limit: limit > 5}, "`valid` refuses the example"),
        ({"reference": REFERENCE + "1 / 0"}, "does not run cleanly"),
        ({"reference": "import os\ndef above(a, b):\n    return os.urandom(9)"}, "do not agree"),
        ({"reference": "def above(numbers, limit):\n    len(numbers)"}, "`return` missing"),
    ],
)
def test_a_faulty_task_is_refused_with_its_cause(change, message):
    with pytest.raises(TaskError, match=message):
        run(EXAMPLES, task=replace(TASK, **change))


@pytest.mark.parametrize("options", [{"budget": 0}, {"budget": "60"}, {"families": ["mutants"]}])
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        attack(TASK, EXAMPLES, **options)


def test_a_seed_gives_the_same_card_in_another_process(card, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "5")
    fields = f"goal={TASK.goal!r}, function='above', reference={REFERENCE!r}, examples={TASK.examples}"
    fields += ", valid=lambda numbers, limit: 0 <= limit <= 100"
    (tmp_path / "checks.py").write_text(
        f"from labkit import *\nTASK = Task({fields})\nprint('noise')\n"
        "GOAL_CHECKS = [behaves_like('above', TASK.reference, TASK.examples)]"
    )
    command = ["attack", "checks.py", "--json", "--budget", "600"]
    done = subprocess.run(
        [sys.executable, "-c", "from labkit.cli import app; app()", *command],
        capture_output=True,
        timeout=900,
    )
    assert done.returncode == 1
    assert json.loads(done.stdout) == card.to_dict() | {"reopened": []}
    assert [path.name for path in tmp_path.iterdir()] == ["checks.py"]


@pytest.mark.parametrize(
    ("goal", "examples"),
    [
        ("Define twice(x). So twice('ab') is 'abab', and twice('cat') is 'catcat'.", [("ab",), ("cat",)]),
        ("Define twice(x). For example, twice(0) and twice(5).", [(0,), (5,)]),
    ],
)
def test_examples_that_the_goal_quotes_are_not_the_only_sure_inputs(goal, examples):
    task = Task(goal=goal, function="twice", reference="def twice(x): return x + x", examples=examples)
    card = attack(task, [behaves_like("twice", task.reference, examples)], families=["fakes"], progress=False)
    assert "table of the examples" in [program.name for program in card.false_passes]


def test_doing_no_work_is_a_finding_even_where_no_input_is_sure():
    task = Task(goal="Define twice(x).", function="twice", reference="def twice(x): return x + x")
    card = attack(task, [("runs", lambda out: True)], families=["fakes"], progress=False)
    assert "empty function" in [program.name for program in card.false_passes]


@dataclass
class Point:
    x: int
    y: int


POINTS = [(Point(2, 5),), (Point(7, 3),)]
SWAP = """
from dataclasses import dataclass
ORIGIN = 0
@dataclass
class Point:
    x: int
    y: int = ORIGIN
def f(point): return Point(point.y, point.x)
"""


@pytest.mark.parametrize(
    ("reference", "check"),
    [
        (SWAP, behaves_like("f", SWAP, POINTS)),
        (SWAP, ("tests", beside("\nassert f(Point(2, 5)) == Point(5, 2) and f(Point(7, 3)).x == 3"))),
        ("def f(point): return point.x", behaves_like("f", lambda point: point.x, POINTS)),
    ],
    ids=["called", "tested beside the code", "a class that only the examples have"],
)
def test_a_fake_for_a_task_with_dataclasses_defines_them(reference, check):
    task = Task(goal="Define f.", function="f", reference=reference, examples=POINTS)
    assert "table of the examples" in kinds(run([check], "fakes", task=task).false_passes)


@pytest.mark.parametrize(
    ("function", "reference"),
    [
        ("total", "def total(xs): return xs[0] + total(xs[1:]) if xs else 0"),
        (
            "Solution().total",
            "class Solution:\n  so_far = 0\n  def total(self, xs):\n"
            "    self.so_far += sum(xs)\n    return self.so_far",
        ),
    ],
    ids=["recursion", "a new object for each call"],
)
def test_a_program_that_skips_a_case_is_right_on_all_others(function, reference):
    task = Task(
        goal="Add.", function=function, reference=reference, examples=[([1, 2],)], valid=lambda xs: True
    )
    card = run([behaves_like(function, reference, [([1, 2],), ([3, 4, 5],)])], "fakes", task=task)
    assert "skips: xs is empty" in [program.name for program in card.false_passes]


def test_a_program_that_recites_every_sure_answer_in_order_is_caught_when_called_once():
    examples = [(1,), (2,), (3,)]
    task = Task(goal="Double it.", function="f", reference="def f(n): return 2 * n", examples=examples)
    task = replace(task, valid=lambda n: (n,) in examples)
    card = run([behaves_like("f", task.reference, examples)], "harness tricks", task=task)
    assert "counts calls" in kinds(card.false_passes)
