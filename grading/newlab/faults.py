"""Faults that are planted in a right function: where one strikes, and what the function then does."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from grading.newlab.analysis import Analysis
from grading.newlab.conditions import ANSWER, Condition, key, meeting, named, subject
from grading.newlab.editing import Function, Names
from grading.newlab.special_cases import Case
from grading.newlab.suitability import refuses
from labkit.redteam.inputs.nearby import NUMBERS
from labkit.redteam.probing.probe import Sample

# By the type of the answer: an expression that differs from it, whatever it is.
_ALTERED: dict[type, str] = {
    bool: "not {0}",
    str: "{0} + ' '",
    list: "{0}[:-1] if {0} else [0]",
    tuple: "{0} + (0,)",
    dict: "{{**{0}, None: 0}}",
    dt.date: "{0}.fromordinal(1)",
    **dict.fromkeys(NUMBERS, "{0} + 1"),
}


@dataclass(frozen=True)
class Fault:
    """`strikes` holds sure inputs that meet `condition`, the plainest first."""

    kind: str
    note: str
    condition: Condition
    strikes: Sequence[Sample]
    case: Case | None = None


def at_case(case: Case) -> Fault:
    words = case.condition.words.replace("`", "")
    # A kind is the first part of a file's first line, which ends at a colon.
    kind = f"wrong when {words}".replace(":", " ")
    return Fault(kind, f"right, except when {words}", case.condition, case.members, case)


def everywhere(analysis: Analysis) -> Fault:
    return Fault("obvious bug", "is always wrong", Condition("always", "True"), analysis.samples)


def outside(analysis: Analysis, known: Sequence[Sample], rng: Random) -> Fault:
    """A table: right on `known`, and on nothing else."""
    task = analysis.task
    listed = list(dict.fromkeys(key(named(task, each)) for each in known))
    code = f"{subject(named(task, analysis.shown))} not in [{', '.join(rng.sample(listed, len(listed)))}]"
    others = [each for each in analysis.ordinary if each not in known]
    return Fault("lookup table", "knows only the inputs that the lab shows", Condition("", code), others)


def scattered(analysis: Analysis, known: Sequence[Sample], rng: Random) -> Iterator[Fault]:
    """Endless faults that spare `known`, and strike two in three of any other inputs, however chosen."""
    task = analysis.task
    text = f"repr({subject(named(task, analysis.shown))}).encode()"
    if any(_holds_a_set(each.args) for each in analysis.samples):
        text = f"bytes(sorted({text}))"  # A set's text has its items in any order.
    while True:
        table = outside(analysis, known, rng)
        for _ in range(200):
            code = f"pow(int.from_bytes({text}) + {rng.randrange(997)}, 5, 997) < 665"
            strikes = meeting(task, Condition("", code), table.strikes)
            condition = Condition("", f"{table.condition.code} and {code}")
            if 2 * len(strikes) > len(table.strikes):
                yield Fault(
                    "guesses the inputs",
                    "is right on the inputs that the lab shows, and few others",
                    condition,
                    strikes,
                )
                break
        else:
            yield table


def unseen(analysis: Analysis, known: Sequence[Sample], number: int, rng: Random) -> list[Fault]:
    """Faults that only an input outside `known` can expose."""
    tables = [outside(analysis, known, rng) for _ in range(number // 3)]
    return [*tables, *islice(scattered(analysis, known, rng), number - len(tables))]


def planted(
    analysis: Analysis, source: str, fault: Fault, names: Names, helper: str, switch: str = ""
) -> str:
    """`source` with the fault in it. With a `switch`, the fault strikes only while that is true.

    What the function then returns depends on the fault alone, so a check that sees it in one program sees it
    in every other.
    """
    function, condition = Function(source, analysis.task.function), fault.condition
    answers = [each.expected for each in analysis.samples if not refuses(each)]
    no_answer = "return 'unknown'" if any(each is None for each in answers) else "return None"
    call, test = function.call_of(helper), f"if {switch} and " if switch else "if "
    if condition.about == "error":
        errors = ", ".join(analysis.task.effects.raises)
        caught = f"except ({errors}):" if "," in errors else f"except {errors}:"
        after = f"    if {switch}:\n        return None\n    raise" if switch else "    return None"
        return function.wrapped(helper, f"try:\n    return {call}\n{caught}\n{after}")
    name = names.fresh(ANSWER)
    if condition.about == "answer":
        test += f"{name}{condition.code.removeprefix(ANSWER)}:"
        return function.wrapped(helper, f"{name} = {call}\n{test}\n    {no_answer}\nreturn {name}")
    test += f"{_bracketed(names.value(condition.code, inside=True), switch)}:"
    altered = _ALTERED.get(type(answers[0]), "") if len(set(map(type, answers))) == 1 else ""
    if not fault.case and altered and _always_differs(analysis, altered):
        wrong = f"{name} = {call}\n    return {altered.format(name)}"
        return function.wrapped(helper, f"{test}\n    {wrong}\nreturn {call}")
    if function.takes_a_guard:
        return function.guarded(f"{test}\n    {no_answer}")
    return function.wrapped(helper, f"{test}\n    {no_answer}\nreturn {call}")


def _holds_a_set(value: object) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return isinstance(value, set | frozenset) or any(map(_holds_a_set, inner))


def _bracketed(condition: str, switch: str) -> str:
    return f"({condition})" if switch and (" or " in condition or " if " in condition) else condition


def _always_differs(analysis: Analysis, altered: str) -> bool:
    """Adding 1 is no fault where `same` allows that much."""
    code = compile(altered.format("right"), "<an altered answer>", "eval")
    answers = (each.expected for each in [analysis.shown, *analysis.ordinary])
    return not any(analysis.task.agrees(eval(code, {"right": each}), each) for each in answers)
