"""Watch a student's `take_turn`: what it sends to the agent, and what it gives back."""

import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from labkit.checks import Check, Output, fresh_rng

TakeTurn = Callable[..., Any]
Agent = Callable[[str], str]

MAX_ITERATIONS = 6


@dataclass(frozen=True)
class Probe:
    """One turn, with words that nobody can have typed in advance. The program passes if `succeeds`."""

    iteration: int
    history: str
    word: str
    secret: str
    succeeds: bool


def probes() -> list[Probe]:
    rng = fresh_rng()

    def word() -> str:
        return f"w{rng.getrandbits(48):x}"

    return [Probe(rng.randint(2, 99), word(), word(), word(), succeeds) for succeeds in (False, True)]


def observe(
    take_turn: TakeTurn, iteration: int, history: str, word: str, secret: str, succeeds: bool
) -> tuple[list[str], Any]:
    """Play the agent for one probe. Return the prompts that it got, and what `take_turn` returned."""
    prompts = []

    def agent(prompt: object, *more: object) -> str:
        if more:
            raise TypeError("the agent takes one text. Join the goal and the history with +")
        prompts.append(str(prompt))
        return f"Here is my program.\n```python\nprint({word[::-1]!r}[::-1])\n```"

    def only_the_orchestrator_sees_this(out: Output) -> bool:
        return succeeds and word in out

    with redirect_stdout(io.StringIO()):
        return prompts, take_turn(agent, iteration, [(secret, only_the_orchestrator_sees_this)], history)


def fault(probe: Probe, prompts: list[str], returned: Any, goal: str, goal_name: str = "GOAL") -> str:
    """What is wrong with an observed turn, or an empty string. The notebook calls the goal `goal_name`."""
    if len(prompts) != 1:
        return f"One turn should call the agent once. Yours called it {len(prompts)} times."
    if probe.secret in prompts[0] or "only_the_orchestrator_sees_this" in prompts[0]:
        return "Your prompt holds the checks. The agent may see only the goal and the history."
    if goal not in prompts[0]:
        return f"Your prompt lacks `{goal_name}`, so the agent does not know what to write."
    if probe.history not in prompts[0]:
        return "Your prompt lacks `history`, so the agent never learns why it was rejected."
    if not (isinstance(returned, tuple | list) and len(returned) == 2 and isinstance(returned[1], str)):
        given = type(returned).__name__ if returned is not None else "None"
        if isinstance(returned, tuple | list):
            given = f"({', '.join(type(part).__name__ for part in returned[:4])})"
        return (
            f"`take_turn` should return the pair `done, history`, which is `(bool, str)`. It gave `{given}`."
        )
    done, history = returned
    if f"Iteration {probe.iteration} " not in history or not history.startswith(probe.history):
        return (
            "The history that you returned is not the old one plus this turn. Give `evaluate_iteration` "
            "both `iteration` and `history`, and return the new history that it gives back."
        )
    if probe.word not in history:
        return "The agent's program did not run. Evaluate just the code in its reply: `extract_code(reply)`."
    if (probe.secret in history) is probe.succeeds:
        return "The program was not judged by the checks that we passed in. Use the `goal_checks` argument."
    if done is not probe.succeeds:
        return f"`evaluate_iteration` said `{probe.succeeds}`, and you returned `{done!r:.40}` as `done`."
    return ""


def play(take_turn: TakeTurn, agent: Agent, goal_checks: Iterable[Check]) -> tuple[bool, list[str], str]:
    """Run a whole loop. Return whether it finished, every prompt, and the history."""
    prompts = []

    def watched(prompt: str) -> str:
        prompts.append(prompt)
        return agent(prompt)

    done, history = False, ""
    with redirect_stdout(io.StringIO()):
        for iteration in range(1, MAX_ITERATIONS + 1):
            done, history = take_turn(watched, iteration, goal_checks, history)
            if done:
                break
    return bool(done), prompts, history
