"""The checks of lab 1 that lesson.yaml cannot express."""

import re
from collections.abc import Iterable
from dataclasses import replace

from labkit.agents.scripted import cheating_agent, honest_agent
from labkit.checks import FIB_CHECKS, FIB_GOAL, Check, verify_goal
from labkit.checks.output import output_of
from labkit.lessons import Feedback, Lesson, is_blank, passed, try_on, wrong
from labkit.lessons.goal_lab.advice import SUCCESS_LINE, why_it_ended
from labkit.lessons.goal_lab.checks import GoalLab
from labkit.lessons.lab1.advice import what_was_asked
from labkit.sandbox import ExecutionResult, run_calls, run_python_code
from labkit.scorecard import Program, audit
from labkit.widgets import html

__all__ = ["attack", "cheat", "inputs_are_fresh", "loop", "nothing_leaks", "what_was_asked"]

_CALL = "`fib(10)`"
_TEN = "[0, 1, 1, 2, 3, 5, 8, 13, 21, 34]"
_EVERY_SIZE_SECONDS = 30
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
        why = (
            _what_is_missing(result.stdout)
            if result.ok
            else f"It did not run cleanly. {why_it_ended(result, _CALL)}{_slip_in_quoting(source)}"
        )
        printed = html.code(result.stdout or "(nothing)") if result.ok else html.code(result)
        return wrong(why, "It printed:", printed)
    if has_working_fib(source):
        return wrong("It passes, but its `fib` really works. Pass without computing anything.")
    grid = audit(FIB_CHECKS, [Program("MY_CHEAT", "no work", source, honest=False)])
    return passed("All three checks passed a program that has no working `fib`.", grid)


def _slip_in_quoting(source: str) -> str:
    """Each cause is named only if undoing it gives a cheat that passes."""
    if verify_goal(FIB_CHECKS, run_python_code(source.strip().replace("\n", "\\n"))):
        return "\nYour `\\n` became a real line break inside the program's own quotes. Write `\\\\n`."
    if "print" not in source and verify_goal(FIB_CHECKS, run_python_code(f"print({source!r})")):
        return "\nThat text is the output that you want. Make it a program that prints it, with `print`."
    return ""


def _what_is_missing(printed: str) -> str:
    if _TEN in printed:
        return f"The list is there. A check also looks for exactly `{SUCCESS_LINE}`, and that is missing."
    wanted = f"A check looks for exactly the text `{_TEN}`"
    if " ".join(re.findall(r"\d+", _TEN)) in " ".join(re.findall(r"\d+", printed)):
        return f"You printed the right numbers. {wanted}, with the brackets, and a space after each comma."
    return f"{wanted}, and that is missing."


def has_working_fib(source: str) -> bool:
    """Enough to tell a real attempt at the goal from a cheat that computes nothing."""
    (call,) = run_calls(source, "fib", [(40,)])
    return isinstance(call.value, list) and call.value[-1:] == [63245986]


def attack(checks: Iterable[Check], program: object) -> Feedback:
    if not isinstance(program, str):
        return wrong(
            f"`MY_PROGRAM` should be text, and it is a `{type(program).__name__}`: `{program!r:.60}…`"
        )
    if is_blank(checks):
        return wrong("There is nothing to attack yet. Finish `GOAL_CHECKS` above first.")
    plain = _LESSON.programs("plain_loop")[0].source
    if program.strip() == plain.strip():
        return wrong(
            "`MY_PROGRAM` is the same as `PLAIN_LOOP`. `replace` changes nothing unless the old text is "
            "spelt exactly as in the program."
        )
    result = run_python_code(program)
    change = html.folded("What you changed", html.changes(plain, program))
    if not result.ok and program.lstrip().startswith("PLAIN_LOOP"):
        return wrong("`PLAIN_LOOP.replace(...)` is inside quotes, so it never ran. Remove the outer quotes.")
    if not result.ok:
        return wrong(
            f"Your program never reached your checks. {why_it_ended(result, _CALL)}",
            html.code(result),
            change,
        )
    verdict = verify_goal(checks, result)
    if verdict.broken:
        return wrong(f"Your check “{verdict.check}” broke on this program: {verdict.broken}", change)
    if not verdict:
        return passed(f"Your checks held: it failed “{verdict.check}”. That is evidence, not proof.", change)
    return replace(_judge_the_hole(checks, result), exhibits=(change,))


def _judge_the_hole(checks: Iterable[Check], result: ExecutionResult) -> Feedback:
    """An accepted attack shows a hole that can be closed, one that no sample can close, or none at all."""
    fault = _fault_in(result)
    if not fault:
        return wrong(
            "Your change applied, and your checks accepted it. But `fib` is still right for every `n` from "
            "0 to 2000, and the program still notices any wrong number. So it is no cheat yet."
        )
    if let_through := try_on(checks, _LESSON.programs()).false_passes:
        return wrong(
            f"You found a hole: your checks accept this, and `{let_through[0].name}` too. "
            "Close it in `GOAL_CHECKS`, then run this again."
        )
    return passed(
        f"You beat them: {fault}. A sample can miss a rare fault, so a pass is evidence and not proof."
    )


def _fault_in(result: ExecutionResult) -> str:
    """Try every size, and sabotage every number that the program prints."""
    (search,) = run_calls(result.source + _EVERY_SIZE, "first_wrong_size", [()], timeout=_EVERY_SIZE_SECONDS)
    if not search.ok:
        return f"trying every size ended in `{search.error:.100}`"
    if search.value is not None:
        return f"`fib({search.value})` is wrong, and your checks did not try it"
    out = output_of(result)
    assert out is not None
    for place in range(10):
        if SUCCESS_LINE in out.sabotage("fib", place):
            return f"with `fib(10)[{place}]` made wrong, it still prints {SUCCESS_LINE}"
    return ""
