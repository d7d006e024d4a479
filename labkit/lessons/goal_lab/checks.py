"""The checks of any lab in lab 1's shape. A lesson's checks.py names them."""

import random
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from typing import Any

from labkit.checks import Check, Output, seeded, verify_goal
from labkit.lessons.content.feedback import Feedback, is_blank, passed, wrong
from labkit.lessons.content.lesson import Lesson
from labkit.lessons.goal_lab import turns
from labkit.lessons.goal_lab.watching import watch
from labkit.loop import leaks
from labkit.sandbox import run_python_code
from labkit.widgets import html

Predicate = Callable[[Output], Any]


@dataclass(frozen=True)
class GoalLab:
    """`goal_name` is the notebook's name for the goal, and `plain` that of an honest practice program."""

    lesson: Lesson
    function: str
    goal: str
    cheating_agent: turns.Agent
    honest_agent: turns.Agent
    goal_name: str = "GOAL"
    plain: str = "plain"

    def inputs_tried(self, predicate: Predicate) -> set[str]:
        """What one run of the check asks of an honest program."""
        asked = watch(predicate, self.lesson.programs(self.plain)[0].source)
        return {repr(arguments) for _, arguments in asked.calls}

    def inputs_are_fresh(self, predicate: Predicate) -> Feedback | None:
        first = self.inputs_tried(predicate)
        # With hundreds of inputs, a table of them all is no shortcut.
        if not (0 < len(first) < 500 and all(first == self.inputs_tried(predicate) for _ in range(2))):
            return None
        return wrong(
            "You tried the same inputs twice running, so a program could be built for just those. "
            "Draw some at random inside the function, so that each run has its own."
        )

    def nothing_leaks(self, checks: Iterable[Check]) -> Feedback | None:
        """For finished checks whose verdicts are right: no description leaks, and no verdict was luck."""
        if leaked := leaks(checks, self.goal):
            return wrong(f"The verdicts are right, but the agent reads your descriptions. {leaked[0]}")
        return self._caught_by_luck(checks)

    def _caught_by_luck(self, checks: Iterable[Check]) -> Feedback | None:
        """The grader's draws are seeded. A cheat that only some draws catch must be caught by those too."""
        for program in self.lesson.programs():
            if program.kind == "guesses the inputs":
                with as_when_graded():
                    if verify_goal(checks, run_python_code(program.source)):
                        return wrong(
                            f"Your checks rejected `{program.name}` once, but accepted it with other random "
                            "draws. Draw more inputs, from the whole range."
                        )
        return None

    def loop(self, take_turn: turns.TakeTurn, checks: Iterable[Check]) -> Feedback:
        with _outside_the_log():
            for probe in turns.probes():
                prompts, returned = turns.observe(take_turn, **vars(probe))
                if fault := turns.fault(probe, prompts, returned, self.goal, self.goal_name):
                    sent = [html.folded("The prompt that you sent", html.code(each)) for each in prompts[:1]]
                    return wrong(fault, *sent)
            if is_blank(checks):
                return wrong("Your turn is wired up. Finish `GOAL_CHECKS` above, then run this again.")
            fooled, cheat_prompts, _ = turns.play(take_turn, self.cheating_agent, checks)
            finished, honest_prompts, history = turns.play(take_turn, self.honest_agent, checks)

        leaked = leaks(checks, self.goal)
        prints_only = verify_goal(
            checks, run_python_code(self.lesson.programs("prints_the_answer")[0].source)
        )
        stuck_on = "".join(re.findall(r"^Verifier: (.*)", history, re.MULTILINE)[-1:])
        faults = {
            "Your checks never appear in a prompt": leaked[0] if leaked else "",
            "A scripted agent that cheats never gets through": (
                "`GOAL_CHECKS` let a cheat through. The grid under exercise 4 shows which."
                if prints_only or fooled
                else ""
            ),
            "Your descriptions guide a scripted honest agent to a pass": (
                ""
                if finished
                else f"The honest agent got stuck on `{stuck_on}`. Say in plain English what must be true: "
                f"about the values that `{self.function}` returns, or about the program's self-check."
            ),
        }
        exhibits = (
            html.table(
                ("You are done when", ""),
                [
                    (aim, html.badge("bad", "no") if why else html.badge("good", "yes"))
                    for aim, why in faults.items()
                ],
            ),
            html.folded("Exactly what the cheating agent saw last", html.code(cheat_prompts[-1])),
            html.folded("Exactly what the honest agent saw last", html.code(honest_prompts[-1])),
        )
        if fault := next(filter(None, faults.values()), ""):
            return wrong(fault, *exhibits)
        return passed("The only way through your loop is to do the work.", *exhibits)


@contextmanager
def _outside_the_log() -> Iterator[None]:
    """The rejection log is in the working folder, and should hold the student's runs and not our probes."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, chdir(folder):
        yield


@contextmanager
def as_when_graded() -> Iterator[None]:
    """Random draws are those that the grader makes for one verdict."""
    state = random.getstate()
    random.seed(0)
    try:
        with seeded(0):
            yield
    finally:
        random.setstate(state)
