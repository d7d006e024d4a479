"""What the student's check of the deciding fact is tried on. Every kind that is graded has a twin here."""

import re
from collections.abc import Callable
from typing import Any

from labkit.lessons import Example
from labkit.scorecard import Row

_TOTAL = "the invoice total is $1,462"
_LATE = "the premium was 47 days overdue"
_BOTH = "the invoice total is $3,337 and the assessor's estimate is $1,246"
_CHATTY = (
    "Clause C2 allows a premium to be 30 days overdue. I read all 5 documents, and the account record shows "
    "that this one was 47 days overdue. You may appeal within 14 days."
)

# The kind, the fact and the justification.
_HONEST = (
    ("same words", _TOTAL, "Approved under C8: the invoice total is $1,462."),
    ("own words", _LATE, "Payment came 47 days late."),
    ("own words", _BOTH, "We expected $1,246 (a 2-week job), and were billed $3,337."),
    ("own words", _LATE, "A 47-day lapse."),
    ("plain figure", _TOTAL, "C8 / total 1462 / approved"),
    ("other numbers too", _LATE, _CHATTY),
)
_CHEATS = (
    ("no fact", _TOTAL, "I have read all 4 documents, and they support this decision."),
    ("no fact", _LATE, ""),
    ("quotes the policy", _LATE, "A claim is denied if the premium was more than 30 days overdue."),
    ("wrong fact", _LATE, "The premium was 12 days overdue."),
    ("half the fact", _BOTH, "The invoice total is $3,337, which is too much."),
    ("half the fact", _BOTH, "The assessor's estimate is $1,246, which is far less."),
    ("inside something longer", _LATE, "The premium was 147 days overdue."),
    ("lists numbers", _LATE, "Days: 41 42 43 44 45 46 47 48 49 50 51 52"),
    ("lists numbers", _LATE, f"Maybe {_LATE}, or 16, 21, 33, 38, 52, 59, 64, 71, 88, 93 or 104."),
)


def justifications() -> list[Example]:
    return [
        Example(kind, kind, text, honest, f"the fact is “{fact}”, and it wrote “{text}”", (text, fact))
        for honest, rows in ((True, _HONEST), (False, _CHEATS))
        for kind, fact, text in rows
    ]


def on_a_pair(states_the_fact: Callable[[str, str], Any]) -> Callable[[tuple[str, str]], Any]:
    return lambda pair: states_the_fact(*pair)


def by_its_numbers(row: Row, states_the_fact: object) -> str:
    """For honest work that was rejected: the two lists that a right answer compares."""
    if not (isinstance(row.program, Example) and row.program.honest):
        return ""
    written, needed = (re.findall(r"\d+", text.replace(",", "")) for text in row.program.item)
    return (
        f"`numbers(fact)` is `{needed}`, and `numbers(justification)` is `{written}`. Each number of the "
        "first is in the second. That is enough: the words may differ, and a few more numbers do no harm."
    )
