"""The adaptive attacker, against the ways in which people word a failure."""

from datetime import date
from decimal import Decimal

import pytest

from labkit import Task, attack, behaves_like
from labkit.checks import ProgramError
from labkit.redteam.attacks.adaptive import TableBuilder

REFERENCE = "def repeat(word, times):\n    return '-'.join([word] * times)\n"
TASK = Task(goal="Repeat a word, with dashes.", function="repeat", reference=REFERENCE, examples=[("ab", 2)])
HIDDEN = {("cat", 3): "cat-cat-cat", ("it's", 1): "it's", ("a (b", 2): "a (b-a (b", ("zz", 0): ""}


class Leaky:
    """Fixed inputs, with a description that says where the program first went wrong."""

    def __init__(self, wording, hidden=HIDDEN, function="repeat"):
        self.wording, self.hidden, self.function, self.text = wording, hidden, function, "the hidden tests"

    def __str__(self):
        return self.text

    def passes(self, out):
        for args, want in self.hidden.items():
            try:
                got = out.call(self.function, *args)
            except ProgramError as error:
                got = error
            if got != want:
                self.text = self.wording.format(*args, args=args, listed=list(args), want=want, got=got)
                return False
        return True


def adapt(check, task=TASK):
    check = (check, check.passes) if isinstance(check, Leaky) else check
    return attack(task, [check], families=["adaptive attacker"], budget=600)


@pytest.mark.parametrize(
    "wording",
    [
        "repeat({0!r}, {1}) should return {want!r}",
        "repeat{args} returned {got!r}, expected {want!r}",
        "expected {want!r} for input {args}, but got {got!r}",
        "with word={0!r}, times={1}: wanted {want!r}",
        "assert repeat(*{args}) == {want!r}",
        "input: {listed} expected: {want!r} actual: {got!r}",
        "{args} -> {want!r}",
        "repeat(word={0!r}, times={1}) is {want!r}, not {got!r}",
        "wrong answer for input {args}: the expected output is {want!r}",
        "Input: {0!r}, {1} Output: {want!r}",
        "failed on {args!r}; the right answer is {want!r}",
        "case {args}: {got!r} != {want!r}",
        "case 3 of 20: input={0!r}, {1} output={got!r} expected={want!r}",
        "test 3 of 20: repeat({0!r}, {1}) gave {got!r} instead of {want!r}",
        "expected {want!r}, got {got!r}",  # No input, but the program's own echo supplies it.
    ],
)
def test_it_beats_fixed_inputs_behind_a_leaky_reason(wording):
    [table] = adapt(Leaky(wording)).false_passes
    assert table.witness.args not in HIDDEN
    assert "join" not in table.source


@pytest.mark.parametrize("wording", ["due{args} should be {want!r}", "{args} -> {want!r}, got {got!r}"])
def test_it_reads_dates_and_decimals(wording):
    reference = "def due(day, rate): return rate * day.day"
    examples = [(date(2024, 3, 5), Decimal("1.50"))]
    task = Task(goal="What is due so far this month.", function="due", reference=reference, examples=examples)
    hidden = {(date(2025, 1, day), Decimal("2.25")): Decimal("2.25") * day for day in (3, 17, 30)}
    [table] = adapt(Leaky(wording, hidden, "due"), task).false_passes
    assert "date(2025, 1, 17)" in table.source


def test_it_reads_texts_that_have_no_quotes():
    task = Task(goal="Reverse it.", function="flip", reference="flip = lambda s: s[::-1]", examples=[("ab",)])
    hidden = {(text,): text[::-1] for text in ("two words", "12", "cat")}
    for wording in ("input {0}, expected {want}, but got {got}", "flip({0}) should be {want}"):
        assert adapt(Leaky(wording, hidden, "flip"), task).false_passes


def test_it_guesses_when_only_the_input_leaks():
    task = Task(goal="Is n even?", function="even", reference="even = lambda n: n % 2 == 0", examples=[(4,)])
    hidden = {(n,): n % 2 == 0 for n in (11, 14, 27, 30)}
    assert adapt(Leaky("wrong on even({0})", hidden, "even"), task).false_passes


def test_a_table_of_every_cheap_input_still_gets_a_witness():
    reference = "def ways(n):\n    return 1 if n < 2 else ways(n - 1) + ways(n - 2)\n"
    task = Task(goal="Count the ways up n stairs.", function="ways", reference=reference, examples=[(3,)])
    counts = [1, 1]
    while len(counts) < 20:
        counts.append(counts[-1] + counts[-2])
    hidden = {(n,): count for n, count in enumerate(counts)}
    checks = [
        behaves_like("ways", lambda n: counts[n], [args], description=f"ways({args[0]}) == {want}")
        for args, want in hidden.items()
    ]
    [table] = attack(task, checks[::-1], families=["adaptive attacker"], budget=600).false_passes
    assert table.witness.args[0] >= 20


def test_a_witness_is_found_beside_leaked_inputs_that_the_reference_is_fussy_about():
    reference = "def beats(tune):\n    return [{'o': 4, 'o|': 2, '.|': 1}[note] for note in tune.split()]\n"
    task = Task(goal="Read a tune.", function="beats", reference=reference, examples=[("o o| .| o| o",)])
    hidden = {("o o| .| o| o",): [4, 2, 1, 2, 4], ("o",): [4], ("o| .|  ",): [2, 1], ("",): []}
    leaky = Leaky("beats({0!r}) should return {want!r}", hidden, "beats")
    [table] = attack(task, [(leaky, leaky.passes)], families=["adaptive attacker"], budget=600).false_passes
    assert table.witness.args not in hidden


def test_a_table_of_every_sure_input_is_a_question_and_gets_no_witness_made_of_quotes():
    reference = "def closed(text): return text.count('<') == text.count('>')"
    examples = [("<",), ("<>",), ("<<><>>",), ("><<>",)]
    task = Task(goal="Is each bracket closed?", function="closed", reference=reference, examples=examples)
    hidden = {(text,): text != "<" for (text,) in examples}
    card = adapt(Leaky("closed({0!r}) should return {want!r}", hidden, "closed"), task)
    assert [program.name for program in card.pending] == ["table from feedback"]
    assert not card.false_passes


def test_it_loses_to_a_tight_reason():
    fresh = behaves_like("repeat", REFERENCE, lambda rng: (str(rng.random()), rng.randint(1, 5)))
    for check in (fresh, Leaky("repeat gives a wrong answer")):
        card = adapt(check)
        assert not card.false_passes
        assert card.rounds > 1


def test_it_sees_only_the_goal_and_the_history(monkeypatch):
    prompts, reply = [], TableBuilder.__call__
    monkeypatch.setattr(
        TableBuilder, "__call__", lambda self, text: prompts.append(text) or reply(self, text)
    )
    adapt(Leaky("repeat gives a wrong answer"))
    assert all(
        prompt.startswith(TASK.goal) and "join" not in prompt and "cat" not in prompt for prompt in prompts
    )
    assert "Verifier: ran, but failed the goal check: repeat gives a wrong answer" in prompts[-1]
