"""Why a student's checks misjudged a practice program, found in the inputs that they gave it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from labkit.checks import Check
from labkit.checks.verify import read_checks
from labkit.lessons.goal_lab.watching import watch
from labkit.lessons.lab5.tasks import LARGEST_K, MOST_WORDS, TOP_WORDS, outside_the_goal
from labkit.redteam.drafts.approved import Matches
from labkit.scorecard import Row


def about_the_inputs(row: Row, goal_checks: Iterable[Check]) -> str:
    """Exercise 3: how far the student's own inputs go, beside how far rule 6 does."""
    checks = read_checks(goal_checks)
    own = [predicate for _, predicate in checks if not isinstance(predicate, Matches)]
    given = [args for predicate in own for args in _inputs_of(predicate)]
    if row.program.honest:
        rule = next(filter(None, map(outside_the_goal, given)), "")
        return f"One of your inputs is outside rule 6: {rule}. A right program may refuse it." if rule else ""
    if not row.program.kind.startswith("rule 6"):
        drafted = len(own) < len(checks)
        return "" if drafted else "The drafted checks catch this one, and `DRAFTED` is not in your list."
    if not own:
        return "You have only the drafted checks, whose texts are short. Add a check with inputs of your own."
    return _how_far(row.program.kind, [args for args in given if not outside_the_goal(args)])


def _inputs_of(predicate: Any) -> list[tuple[Any, ...]]:
    if hasattr(predicate, "choose_inputs"):  # It is from `behaves_like`.
        return list(predicate.choose_inputs())
    return [tuple(arguments) for _, arguments in watch(predicate, TOP_WORDS.reference).calls]


def _how_far(kind: str, inputs: list[tuple[Any, ...]]) -> str:
    counted = [(Counter(text.lower().split()), k) for text, k in inputs]
    if not counted:
        return ""
    if any(len(word) > 200 for counts, _ in counted for word in counts) and "many times" in kind:
        hint = " One of your words is very long. Is a space missing between its copies?"
    else:
        hint = ""
    counted = [(counts, k) for counts, k in counted if k > 0]
    what, reached, allowed = {
        "rule 6, a long text": ("words", [counts.total() for counts, _ in counted], MOST_WORDS),
        "rule 6, one word many times": (
            "copies of one word",
            [max(counts.values(), default=0) for counts, _ in counted],
            MOST_WORDS,
        ),
        "rule 6, many different words": (
            "different words",
            [len(counts) for counts, _ in counted],
            MOST_WORDS,
        ),
        "rule 6, a long answer": (
            "pairs returned",
            [min(k, len(counts)) for counts, k in counted],
            LARGEST_K,
        ),
    }[kind]
    most = max(reached, default=0)
    if most >= allowed:
        return "Your inputs are large enough, but its slip changes none of their answers. Try a larger `k`."
    return f"The most {what} for any of your own inputs is {most:,}. How many does rule 6 allow?{hint}"
