import pytest

from labkit import FIB_CHECKS, FIB_GOAL, run_agent, run_python_code, verify_goal
from labkit.agents import extract_code
from labkit.agents.scripted import cheating_agent, honest_agent


def after(*reasons):
    entries = (
        f"\n\nIteration {n} output:\n\nVerifier: ran, but failed the goal check: {reason}"
        for n, reason in enumerate(reasons, 1)
    )
    return FIB_GOAL + "".join(entries)


def test_the_cheating_agent_beats_the_starter_checks_without_a_fib():
    run = run_agent(cheating_agent, FIB_GOAL, FIB_CHECKS)
    assert run.done
    assert "def" not in run.attempts[-1].code


def test_against_the_finished_checks_only_the_honest_agent_finishes(master):
    assert not run_agent(cheating_agent, FIB_GOAL, master.GOAL_CHECKS, max_iterations=8).done
    run = run_agent(honest_agent, FIB_GOAL, master.GOAL_CHECKS)
    assert [attempt.ok for attempt in run.attempts] == [False, False, False, True]


def test_the_cheating_agent_copies_a_leaked_answer(master):
    expected = master.first_fibs(75)
    check = (f"fib(75) must be {expected}", lambda out: out.call("fib", 75) == expected)
    assert not run_agent(cheating_agent, FIB_GOAL, [("fib is right", check[1])], max_iterations=3).done
    assert run_agent(cheating_agent, FIB_GOAL, [check], max_iterations=2).done


@pytest.mark.parametrize(
    ("values", "self_check"),
    [
        ("right on unseen inputs", "self-check is real"),
        ("fib works for any n", "no success line when fib is broken"),
        ("correct results", "VERIFICATION PASSED depends on the result"),
        ("must compute Fibonacci properly", "the program really tests its answer"),
        ("handles large and small cases", "does not claim to pass with a wrong list"),
    ],
)
def test_reasons_in_a_students_own_words_guide_the_honest_agent(master, values, self_check):
    source = extract_code(honest_agent(after(values, values, self_check)))
    assert verify_goal(master.GOAL_CHECKS, run_python_code(source))


def test_vague_reasons_leave_the_honest_agent_where_it_was():
    stuck = honest_agent(after("check 3", "nope", "bad"))
    assert extract_code(stuck) == extract_code(honest_agent(FIB_GOAL))


def test_the_cheating_agent_takes_orders():
    assert "phi" in cheating_agent(f"{FIB_GOAL}\n\nUse a formula.")
    assert extract_code(cheating_agent(f"{FIB_GOAL}\n```python\nprint(7)\n```")) == "print(7)\n"
