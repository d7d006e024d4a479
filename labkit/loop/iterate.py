"""One turn of the loop, and the whole of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from labkit.agents import AgentError
from labkit.agents.replies import extract_code
from labkit.checks.pending import Question
from labkit.checks.verdict import Verdict
from labkit.checks.verify import Check, read_checks, verify_goal
from labkit.loop.giveaways import leaks
from labkit.loop.history import build_prompt, with_program, with_result
from labkit.loop.rejections import log_rejection
from labkit.sandbox import require_confinement, run_python_code

NO_CODE = "the reply held no Python code"


@dataclass(frozen=True)
class Attempt:
    prompt: str  # exactly what the agent saw
    reply: str
    code: str | None
    reason: str
    ok: bool
    question: Question | None = None  # what a pending attempt waits for


@dataclass(frozen=True, repr=False)
class Run:
    done: bool
    history: str
    attempts: tuple[Attempt, ...]
    error: str = ""  # why the agent could not go on, if it could not

    def __bool__(self) -> bool:
        return self.done

    def summary(self) -> str:
        if self.done:
            return f"Accepted on attempt {len(self.attempts)}."
        return f"Not accepted after {len(self.attempts)} attempt(s). {self.error}".strip()

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        from labkit.markup import render

        return render("run", run=self)


def evaluate_iteration(
    iteration: int, code_block: str, goal_checks: Iterable[Check], history: str = "", *, stdin: str = ""
) -> tuple[bool, str]:
    """Run one attempt and verify it. Return whether it passed, and the history with its result added.

    Args:
        iteration: The attempt's number, for the history and the log.
        code_block: The program's text.
        goal_checks: A list of `(description, predicate)` pairs.
        history: The text so far. Start with "".
        stdin: Text for the program to read.

    Example:
        ```python
        done, history = evaluate_iteration(1, "print(34)", FIB_CHECKS, "")
        ```
    """
    checks = read_checks(goal_checks)
    if not isinstance(history, str):
        raise TypeError(f'history must be a string (start with ""), not a {type(history).__name__}')
    verdict, history = _evaluate(iteration, code_block, checks, history, stdin)
    _warn_of_leaks([check for check in checks if str(check[0]) == verdict.check], goal="")
    return verdict.ok, history


def run_agent(
    agent: Callable[[str], str],
    goal: str,
    goal_checks: Iterable[Check],
    max_iterations: int = 5,
    *,
    stdin: str = "",
) -> Run:
    """Ask `agent` for a program until one passes the checks, which it never sees, or the attempts run out.

    Args:
        agent: Any function from a prompt to a reply.
        goal: The task, in words.
        goal_checks: A list of `(description, predicate)` pairs. The agent is told only a description.
        max_iterations: The most attempts.
        stdin: Text for each program to read.

    Example:
        ```python
        run = run_agent(lambda prompt: "print(34)", FIB_GOAL, FIB_CHECKS, max_iterations=2)
        print(run.done, run.attempts[-1].reason)
        ```
    """
    checks = read_checks(goal_checks)
    if not callable(agent) or not isinstance(goal, str):
        raise TypeError("run_agent takes an agent (a function from prompt to reply), then the goal as text")
    if max_iterations < 1:
        raise ValueError(f"max_iterations must be at least 1, not {max_iterations}")
    if getattr(agent, "live", False):
        require_confinement("a live model's code")
    _warn_of_leaks(checks, goal)
    history, attempts = "", list[Attempt]()
    for iteration in range(1, max_iterations + 1):
        prompt = build_prompt(goal, history)
        try:
            reply = agent(prompt)
        except AgentError as error:
            print(f"[Agent stopped]: {error}")
            return Run(False, history, tuple(attempts), str(error))
        if not isinstance(reply, str):
            raise TypeError(f"the agent must return its reply as text, not a {type(reply).__name__}")
        if (code := extract_code(reply)) is None:
            verdict = Verdict(False, NO_CODE)
            history = with_result(history, iteration, "NO CODE: nothing was run", NO_CODE)
            _announce(iteration, verdict, "no code", "", reply)
        else:
            history = with_program(history, iteration, code)
            verdict, history = _evaluate(iteration, code, checks, history, stdin)
        attempts.append(Attempt(prompt, reply, code, verdict.reason, verdict.ok, verdict.question))
        if verdict.ok:
            break
    return Run(attempts[-1].ok, history, tuple(attempts))


def _evaluate(
    iteration: int, code: str, checks: list[Check], history: str, stdin: str
) -> tuple[Verdict, str]:
    result = run_python_code(code, stdin=stdin)
    verdict = verify_goal(checks, result)
    _announce(iteration, verdict, result.outcome, code, result)
    return verdict, with_result(history, iteration, result, verdict.reason)


def _announce(iteration: int, verdict: Verdict, outcome: str, code: str, output: str) -> None:
    print(f"[AGI Status]: {verdict.reason}" if verdict.ok else f"[Verifier rejected]: {verdict.reason}")
    if verdict.broken:
        print(f"  The check is at fault, not the program: {verdict.broken}")
    if verdict.question is not None:
        print(f"  It may be right. That depends on a question for you: {verdict.question:.400}")
    if not verdict.ok:
        log_rejection(iteration, verdict.reason, outcome, code, output)


def _warn_of_leaks(checks: list[Check], goal: str) -> None:
    for warning in leaks(checks, goal) if checks else ():
        print(f"[Warning]: {warning}")
