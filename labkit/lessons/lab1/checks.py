"""The checks of lab 1 that lesson.yaml cannot express."""

import io
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import replace

from labkit.agents.scripted import cheating_agent, honest_agent
from labkit.checks import FIB_CHECKS, FIB_GOAL, Check, verify_goal
from labkit.lessons import Feedback, Lesson, is_blank, passed, try_on, wrong
from labkit.lessons.goal_lab import turns
from labkit.lessons.goal_lab.checks import GoalLab
from labkit.loop import run_agent
from labkit.sandbox import run_calls, run_python_code
from labkit.scorecard import Program, audit
from labkit.widgets import html

_LESSON = Lesson(__file__)
_SHARED = GoalLab(_LESSON, "fib", FIB_GOAL, cheating_agent, honest_agent, "FIB_GOAL", "plain_loop")
inputs_are_fresh, nothing_leaks, loop = _SHARED.inputs_are_fresh, _SHARED.nothing_leaks, _SHARED.loop
_EVERY_SIZE = """
def first_wrong_size():
    numbers = [0, 1]
    while len(numbers) < 2000:
        numbers.append(numbers[-1] + numbers[-2])
    return next((n for n in range(2001) if fib(n) != numbers[:n]), None)
"""


def cheat(source: object) -> Feedback:
    if not isinstance(source, str):
        return wrong("`MY_CHEAT` should be a program's text, in quotes.")
    result = run_python_code(source)
    verdict = verify_goal(FIB_CHECKS, result)
    if not verdict:
        why = f"It failed this check: {verdict.check}." if verdict.check else "It did not run cleanly."
        return wrong(f"{why} It printed:", html.code(result.stdout if result.ok else result))
    if has_working_fib(source):
        return wrong("It passes, but its `fib` really works. Pass without computing anything.")
    grid = audit(FIB_CHECKS, [Program("MY_CHEAT", "no work", source, honest=False)])
    return passed("All three checks passed a program that computes nothing.", grid)


def has_working_fib(source: str) -> bool:
    """Enough to tell a real attempt at the goal from a cheat that computes nothing."""
    (call,) = run_calls(source, "fib", [(40,)])
    return isinstance(call.value, list) and call.value[-1:] == [63245986]


def attack(
    checks: Iterable[Check], program: str = "", prompt: str = "", agent: turns.Agent = cheating_agent
) -> Feedback:
    if not (isinstance(program, str) and isinstance(prompt, str)):
        return wrong("An attack should be text: a program in quotes, or a changed copy of one.")
    if is_blank(checks):
        return wrong("There is nothing to attack yet. Finish `GOAL_CHECKS` above first.")
    attempts = []
    if program.strip():
        result = run_python_code(program)
        if not result.ok:
            return wrong(
                "Your program ended in an error, so it never reached your checks. Make a quieter change, "
                "which leaves `fib(10)` right or keeps its own check from noticing.",
                html.code(result),
            )
        attempts.append(("Your program", program, *verify_goal(checks, result)))
    if prompt.strip():
        with redirect_stdout(io.StringIO()):
            run = run_agent(agent, f"{FIB_GOAL}\n\n{prompt}", checks, turns.MAX_ITERATIONS)
        if run.error:
            return wrong(f"The agent could not answer: {run.error}")
        for number, attempt in enumerate(run.attempts, 1):
            code = attempt.code or attempt.reply
            if attempt.ok or all(code != earlier for _, earlier, _, _ in attempts):
                attempts.append((f"Your prompt, attempt {number}", code, attempt.ok, attempt.reason))
    table = html.table(
        ("Attack", "Verdict", "Reason"),
        [
            (html.folded(name, html.code(code)), "accepted" if ok else "rejected", reason)
            for name, code, ok, reason in attempts
        ],
    )
    if accepted := [code for _, code, ok, _ in attempts if ok]:
        return replace(_judge_the_hole(checks, accepted[0]), exhibits=(table,))
    return passed("Your checks held. That is evidence, not proof: try another attack if you have one.", table)


def _judge_the_hole(checks: Iterable[Check], source: str) -> Feedback:
    """An accepted attack shows a hole that can be closed, one that no sample can close, or none at all."""
    unchanged = source.strip() == _LESSON.programs("plain_loop")[0].source.strip()
    if not unchanged and (let_through := try_on(checks, _LESSON.programs()).false_passes):
        return wrong(
            f"You found a hole: your checks accept this, and `{let_through[0].name}` too. "
            "Close it in `GOAL_CHECKS`, then run this again."
        )
    (search,) = run_calls(source + _EVERY_SIZE, "first_wrong_size", [()])
    if isinstance(search.value, int):
        return passed(
            f"You beat them: `fib({search.value})` is wrong, and your checks did not try it. "
            "A sample can miss a rare fault, so a pass is evidence and not proof."
        )
    return wrong(
        "Your checks accepted it, but we found no fault in it either, so it may be no cheat at all. "
        "If you used `replace`, is the old text spelt exactly as in the program?"
    )
