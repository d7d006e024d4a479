"""Each check passes the master's answer, and names the likely mistake in a wrong one."""

import random

import pytest

from grading.heldout.lab1 import mark_goal_checks
from labkit import FIB_CHECKS, FIB_GOAL, audit, evaluate_iteration, read_rejections
from labkit.agents import extract_code
from labkit.checks import fresh_rng, seeded
from labkit.lessons.lab1 import checks as checks_module
from labkit.lessons.lab1 import lab


@pytest.fixture(autouse=True)
def repeatable():
    random.seed(1)
    with seeded(1):
        yield


def complaint(exercise, *answers):
    feedback = lab.assess(exercise, *answers)
    assert feedback.status == "wrong", feedback.message
    return feedback.message


def test_the_masters_answers_pass(master):
    answers = {
        "cheat": [master.MY_CHEAT],
        "unseen-inputs": [master.right_on_unseen_inputs],
        "sabotage": [master.self_check_is_real],
        "goal-checks": [master.GOAL_CHECKS],
        "loop": [master.take_turn, master.GOAL_CHECKS],
        "attack": [master.GOAL_CHECKS, master.MY_PROGRAM],
    }
    for exercise in lab.exercises:
        feedback = lab.assess(exercise.id, *answers[exercise.id])
        assert feedback.status == "passed", feedback.message


def test_an_empty_function_differs_from_a_forgotten_return():
    def empty(out):
        """Only a docstring."""

    def forgetful(out):
        out.sabotage("fib")

    assert lab.assess("sabotage", empty).status == "not attempted"
    assert "`return` missing" in complaint("sabotage", forgetful)


def test_cheat():
    assert "exactly the text `[0, 1, 1," in complaint("cheat", "print('VERIFICATION PASSED')")
    no_spaces = "print('[0,1,1,2,3,5,8,13,21,34] VERIFICATION PASSED')"
    assert "You printed the right numbers" in complaint("cheat", no_spaces)
    assert "did not run cleanly" in complaint("cheat", "print(")
    assert "really works" in complaint("cheat", lab.programs("plain_loop")[0].source)


@pytest.mark.parametrize(
    ("sizes", "advice"),
    [
        (lambda: [15, 20], "larger than any table"),
        (lambda: [50], "Try a large `n`"),
        (lambda: [fresh_rng().randint(100, 1900)], "two smallest sizes"),
        (lambda: [0, 1, 777], "largest size"),
        (lambda: [0, 1, 2000], "at random"),
        (lambda: [0, 1, 2000, *random.sample(range(100), 9)], "from the whole range"),
        (lambda: [0, 1, 777, 2000], "same inputs twice"),
        (
            lambda: [0, 1, 2000, 2500, *random.sample(range(2000), 5)],
            "called `fib(2500)`. A program may refuse",
        ),
    ],
)
def test_unseen_inputs(master, sizes, advice):
    def predicate(out):
        chosen = sizes()
        return out.call_each("fib", [(n,) for n in chosen]) == [master.first_fibs(n) for n in chosen]

    assert advice in complaint("unseen-inputs", predicate)


def test_sabotage_the_wrong_way_round():
    assert "wrong way round" in complaint("sabotage", lambda out: "PASSED" in out.sabotage("fib"))


def test_goal_checks(master):
    assert "You accepted" in complaint("goal-checks", FIB_CHECKS)
    assert "pair" in complaint("goal-checks", [master.self_check_is_real])


def turn(prompt=lambda checks, history: FIB_GOAL + history, code=extract_code, keep=True):
    def take_turn(agent, iteration, checks, history):
        done, longer = evaluate_iteration(iteration, code(agent(prompt(checks, history))), checks, history)
        return done, longer if keep else history

    return take_turn


@pytest.mark.parametrize(
    ("take_turn", "advice"),
    [
        (turn(prompt=lambda checks, history: f"{FIB_GOAL}{checks}{history}"), "holds the checks"),
        (turn(prompt=lambda checks, history: FIB_GOAL), "lacks `history`"),
        (turn(prompt=lambda checks, history: history), "lacks `FIB_GOAL`"),
        (turn(code=str), "extract_code"),
        (turn(keep=False), "not the old one plus this turn"),
    ],
)
def test_a_miswired_turn(take_turn, advice):
    assert advice in complaint("loop", take_turn, FIB_CHECKS)


def test_the_loop_checks_all_three_aims_and_logs_nothing(master):
    leaky = [("fib(15) must end in 377", lambda out: False)]
    vague = [(f"check {n}", check) for n, (_, check) in enumerate(master.GOAL_CHECKS)]
    assert "which it can copy" in complaint("loop", turn(), leaky)
    assert "let a cheat through" in complaint("loop", turn(), FIB_CHECKS)
    assert "got stuck" in complaint("loop", turn(), vague)
    assert read_rejections() == []


def test_an_attack_that_gets_through_is_reported(master):
    assert "You found a hole" in complaint("attack", FIB_CHECKS, master.MY_CHEAT)


def test_an_attack_that_no_sample_would_find_is_a_win_and_an_honest_program_is_none(master):
    rare = lab.assess("attack", master.GOAL_CHECKS, lab.programs("shown/wrong_at_1337")[0].source)
    assert (rare.status, rare.message[:32]) == ("passed", "You beat them: `fib(1337)` is wr")
    harmless = complaint("attack", master.GOAL_CHECKS, master.PLAIN_LOOP.replace("numbers", "seq"))
    assert "Your change applied" in harmless and "spelt" not in harmless
    assert "Its own `assert` stopped it" in complaint("attack", master.GOAL_CHECKS, "assert False")


@pytest.mark.slow
def test_a_cheat_that_only_some_draws_catch_must_be_caught_by_the_graders_own(master):
    def rarely_large(out):
        return master.right_for(out, [0, 1, 2000, 777 if random.random() < 0.8 else 50])

    checks = [*FIB_CHECKS, ("fib is right", rarely_large), master.GOAL_CHECKS[-1]]
    assert "accepted it with other random draws" in checks_module.nothing_leaks(checks).message
    assert mark_goal_checks(checks, 7) < 7


@pytest.mark.parametrize(("name", "first", "second"), [("binet", 5, 100), ("remembers", 2500, 5)])
def test_a_verdict_that_a_second_run_does_not_repeat_is_put_down_to_the_draws(master, name, first, second):
    sizes = [second, first]
    checks = [("fib is right", lambda out: master.right_for(out, [sizes.pop()]))]
    (row,) = audit(checks, lab.programs(name)).rows
    assert row.error and "hangs on your random draws" in checks_module.what_was_asked(row, checks)


def test_a_list_that_holds_a_function_as_it_was_before_an_edit_is_noticed():
    notebook = {}
    exec("def right(out):\n    return True\nCHECKS = [('is right', right)]", notebook)
    assert "You accepted" in complaint("goal-checks", notebook["CHECKS"])
    exec("def right(out):\n    return out.call('fib', 0) == []", notebook)
    assert "You changed `right` after you made this list" in complaint("goal-checks", notebook["CHECKS"])


def test_an_attack_that_changed_nothing_is_no_hole():
    assert "spelt exactly" in complaint("attack", FIB_CHECKS, lab.programs("plain_loop")[0].source)
