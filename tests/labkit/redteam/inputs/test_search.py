"""Drafts on real functions: what they find, what they ask, and what they admit to leaving out."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

import numpy
import pandas
import pytest
from hypothesis import strategies

from labkit import Task, attack, behaves_like, draft_checks, keywords, run_python_code, verify_goal
from labkit.checks import seeded
from labkit.redteam import TaskError, load_checks
from labkit.sandbox import run_calls
from tests.labkit.redteam.samples import TASKS


def accepts(draft, source):
    with seeded(0):
        return verify_goal(draft.approve(), run_python_code(source, stdin=draft.task.stdin)).ok


def sample(name):
    return Task(function=name, **{key: TASKS[name][key] for key in ("goal", "reference", "examples")})


SAMPLES = {name: sample(name) for name in TASKS}


@pytest.mark.parametrize("name", TASKS)
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_the_fixed_cases_tell_the_bug_from_the_second_solution(name, seed):
    draft = draft_checks(SAMPLES[name], seed=seed)
    fixed = [check for check in draft.approve() if check[1].part != "pool"]
    right, wrong = (verify_goal(fixed, run_python_code(TASKS[name][each])) for each in ("right", "wrong"))
    assert (right or right.pending) and not wrong


GATE = Task(
    goal="Define gate(n): 'open' if n, read as a code, is the right one.",
    function="gate",
    reference="""
    import zlib
    def gate(n, log=False):
        if zlib.crc32(b'%d' % n) == 7:
            return 'open'
        return 'exact' if 3 * n + 11 == 86_423 else 'shut'
    """,
    examples=[(1,), (20,)],
)


def test_a_draft_reaches_a_narrow_branch_and_names_what_it_could_not():
    draft = draft_checks(GATE)
    assert "gate(28804) == 'exact'" in str(draft)
    opening = str(draft).partition("Assumed")[0]
    for admitted in (
        "Never run: line 5",
        "is never true",
        "no input exposed",
        "n outside",
    ):
        assert admitted in opening


def test_an_attack_searches_for_itself_and_never_says_only_none_found():
    checks = [behaves_like("gate", GATE.reference, [(n,) for n in range(-50, 50)])]
    card = attack(GATE, checks, families=["subtle bugs"], budget=600)
    assert min(program.witness.args[0] for program in card.false_passes) > 10_000
    assert len({program.name for program in card.findings}) == len(card.findings)
    quiet = attack(GATE, checks, families=["honest rewrites"], budget=600)
    for shown in (str(quiet), quiet._repr_html_(), str(quiet.to_dict())):
        assert "Never run: line 5" in shown
        assert "Family not tried: fakes (not asked for)" in shown


@dataclass
class Span:
    start: date
    nights: int


def cost(span: Span, rate: Decimal, *, weekend: Decimal = Decimal(2)) -> Decimal:
    return span.nights * rate * (weekend if span.start.weekday() > 4 else 1)


class Tally:
    def __init__(self, most):
        self.most, self.seen = most, []

    def add(self, word):
        if len(self.seen) >= self.most:
            raise ValueError("full")
        self.seen.append(word)

    def words(self):
        return self.seen


def column_spread(grid):
    return grid.max(axis=0) - grid.min(axis=0)


def paid(orders):
    return orders[orders["total"] > 10].reset_index(drop=True)


SHAPES = {
    "records": (
        Task(
            goal="The nights times the rate, and times weekend if the stay starts on one.",
            reference=cost,
            examples=[(Span(date(2024, 3, 5), 2), Decimal("80.50"), keywords(weekend=Decimal("1.5")))],
        ),
        ("> 4", "== 5"),
    ),
    "class": (
        Task(
            goal="Tally(most): add(word) raises ValueError once it holds most. words() lists them.",
            reference=Tally,
            examples=[[("Tally", 3), ("add", "a"), ("words",)]],
        ),
        ("len(self.seen)", "len(set(self.seen))"),
    ),
    "method": (
        Task(
            goal="The largest of a list, or 0.",
            function="Solution.top",
            reference="class Solution:\n    def top(self, xs):\n        return max(xs, default=0)",
            examples=[([1, 5],)],
        ),
        ("xs, default=0", "[0, *xs]"),
    ),
    "stdin": (
        Task(
            goal="Read n and then n lines of two numbers. Print the larger of each.",
            reference="for _ in range(int(input())):\n    print(max(map(int, input().split())))",
            examples=["2\n1 2\n7 3\n", "1\n4 5\n"],
        ),
        ("map(int, input().split())", "input().split()"),
    ),
    "array": (
        Task(
            goal="Each column's range.", reference=column_spread, examples=[(numpy.array([[1, 2], [4, 9]]),)]
        ),
        ("grid.min(axis=0)", "grid[0]"),
    ),
    "frame": (
        Task(
            goal="Orders over 10.",
            reference=paid,
            examples=[(pandas.DataFrame({"id": [1, 2], "total": [5, 30]}),)],
        ),
        ("> 10", ">= 10"),
    ),
}
COSTLY = ("array", "frame")
SLOW = (*COSTLY, "records", "class")


@pytest.mark.parametrize("shape", [pytest.param(s, marks=[pytest.mark.slow] * (s in SLOW)) for s in SHAPES])
def test_each_shape_of_task_is_drafted_saved_and_loaded(shape):
    task, slip = SHAPES[shape]
    draft = draft_checks(task)
    draft.approve().save("saved.checks")
    for checks in (draft, load_checks("saved.checks")):
        assert verify_goal(checks, run_python_code(task.reference, stdin=task.stdin))
        assert not verify_goal(checks, run_python_code(task.reference.replace(*slip), stdin=task.stdin))


def test_a_program_may_read_and_write_in_any_way():
    draft = draft_checks(SHAPES["stdin"][0])
    body = (
        "n, *xs = map(int, {}.split())\ntext = ''.join(f'{{max(p)}} \\n' for p in zip(xs[::2], xs[1::2]))\n"
    )
    for read, write in (
        ("open(0).read()", "os.write(1, text.encode()); os._exit(0)"),
        ("sys.stdin.buffer.read()", "threading.Timer(0.001, print, [text]).start()"),
    ):
        assert accepts(draft, "import os, sys, threading\n" + body.format(read) + write)


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape not in COSTLY])
def test_each_shape_of_task_has_a_table_that_beats_its_examples(shape):
    task, _ = SHAPES[shape]
    effects = task.effects

    def examples(out):
        return all(
            (mine.ok and task.agrees(mine.value, theirs.value))
            for mine, theirs in zip(
                *(
                    run_calls(effects.watched(source), effects.entry, task._inputs)
                    for source in (out.source, task.reference)
                ),
                strict=True,
            )
        )

    card = attack(task, [("examples", examples)], families=["fakes", "honest rewrites"], budget=600)
    assert "table of the examples" in [program.name for program in card.false_passes]
    assert not card.false_fails


HALF = Task(goal="Half of n.", function="half", reference="def half(n):\n    return n // 2", examples=[(8,)])


def test_an_authors_strategy_is_the_only_source_of_inputs():
    draft = draft_checks(
        replace(HALF, inputs=strategies.tuples(strategies.integers(0, 40).map(lambda n: 2 * n)))
    )
    assert accepts(draft, "def half(n):\n    return (n + 1) // 2 if 0 <= n <= 80 else None")
    assert not accepts(draft, "def half(n):\n    return n // 2 if n < 70 else 0")
    with pytest.raises(TaskError, match="`inputs` must draw"):
        draft_checks(replace(HALF, inputs=strategies.integers()))


def test_a_model_proposes_inputs_and_the_reference_answers_them():
    reply = "Try half(31337) == 0, then half(open('x')), half(1, 2) and half('a')."
    draft = draft_checks(HALF, agent=lambda prompt: reply if HALF.goal in prompt else "")
    assert "half(31337) == 15668" in str(draft)
    assert not accepts(draft, "def half(n):\n    return 0 if n == 31337 else n // 2")
