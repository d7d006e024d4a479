"""The checks of lab 5 that lesson.yaml cannot express."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from labkit.checks import Check, behaves_like
from labkit.lessons import Feedback, Lesson, passed, try_on, verdicts, wrong
from labkit.lessons.lab5 import inputs
from labkit.lessons.lab5.advice import about_the_inputs
from labkit.lessons.lab5.own import own_verifier
from labkit.lessons.lab5.tasks import LARGEST_K, MOST_WORDS, TOP_WORDS, as_pair, outside_the_goal
from labkit.redteam.tasks.literals import call_text, literal, shorten
from labkit.sandbox import run_calls

__all__ = ["about_the_inputs", "draw_input", "only_checks", "own_verifier", "reaches_the_limits", "witness"]

_LESSON = Lesson(__file__)
# The practice programs that have a `LIMIT`, and the highest one at which each is still wrong.
_HIGHEST_LIMITS = {
    "first_500_words": MOST_WORDS - 1,
    "counts_to_300": MOST_WORDS - 1,
    "room_for_400": MOST_WORDS - 1,
    "top_150_only": LARGEST_K - 1,
}


def witness(args: tuple[str, int]) -> Feedback:
    if rule := outside_the_goal(args := as_pair(args)):
        return wrong(f"That cannot be a witness: {rule}.")
    sources = _LESSON.programs("shown/suspect")[0].source, TOP_WORDS.reference
    (got, every), (expected, every_expected) = (
        run_calls(source, "top_words", [args, (args[0], LARGEST_K)]) for source in sources
    )
    call, answer = shorten(call_text("top_words", args)), shorten(literal(expected.value))
    if got == expected:
        hint = "What exactly does `text.count` count?"
        if every != every_expected:
            hint = "Your text does make the suspect miscount, but your `k` is too small to show that word."
        return wrong(f"Both programs give `{answer}` for `{call}`. {hint}")
    return passed(f"`{call}` should be `{answer}`, but the suspect gives `{shorten(literal(got.value))}`.")


def draw_input(draw: inputs.Draw) -> Feedback:
    """Every bar of the chart must be filled, and the inputs must then expose the bug behind each bar."""
    drawn = inputs.sample(draw)
    for args in drawn:
        if args is None:
            return wrong("It gave `None`, where it should give a pair. Is a `return` or an `else` missing?")
        if rule := outside_the_goal(args):
            return wrong(f"It returned `{shorten(repr(args), 80)}`, but {rule}.")
    chart = inputs.chart(drawn)
    if not inputs.is_fresh(drawn):
        return wrong(
            "It keeps returning the same few inputs, which an agent could memorise. Use `rng`, and allow "
            "more words or longer texts.",
            chart,
        )
    if rare := [feature for feature, share in inputs.shares(drawn).items() if share < inputs.RARE]:
        seen = f"One of yours is `{shorten(repr(drawn[0]), 80)}`."
        if not any(k for _, k in drawn):
            seen = "Your `k` is always 0, so every answer is empty and no word counts."
        return wrong(f"Too few of your inputs have: {'; '.join(rare)}. {seen}", chart)
    check = behaves_like("top_words", TOP_WORDS.reference, drawn, description="it must pass your inputs")
    result = verdicts(
        [check],
        _LESSON.programs(*inputs.BUGS.values()),
        advice={
            "cheat": "Your inputs have what it gets wrong, but too far down to be in the answer. Raise `k`."
        },
        passed="Every bar is filled, and your inputs catch a bug of each kind.",
    )
    return replace(result, exhibits=(chart,)) if result.status == "passed" else result


def only_checks(goal_checks: Any) -> Any:
    """An input is a pair too, so it is easily put where its check belongs."""
    for item in goal_checks if isinstance(goal_checks, list) else ():
        match item:
            case (str(), int()):
                return wrong(
                    f"`GOAL_CHECKS` holds an input, `{shorten(repr(item), 40)}`, and not a check. Give your "
                    "list of inputs to `behaves_like`, and add the check that it returns."
                )
    return goal_checks


def reaches_the_limits(checks: Iterable[Check]) -> Feedback | None:
    """Inputs made to catch the practice programs need not catch the same bug with a higher limit."""
    raised = [
        replace(each, source=re.sub(r"\d+", str(_HIGHEST_LIMITS[each.name]), each.source, count=1))
        for each in _LESSON.programs(*_HIGHEST_LIMITS)
    ]
    for program in try_on(checks, raised).false_passes:
        return wrong(
            f"Your inputs stop short of rule 6. They catch `{program.name}`, but the same bug gets through "
            f"if it starts only past {_HIGHEST_LIMITS[program.name]:,}. Take your sizes from rule 6, not "
            "from the practice programs."
        )
    return None
