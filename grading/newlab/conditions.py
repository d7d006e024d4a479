"""What might be a special case, each as words and as Python. Of the goal, only its literals are read."""

import ast
import copy
import datetime as dt
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import combinations
from typing import Any, Literal

from grading.newlab.comparisons import ties
from grading.newlab.suitability import refuses
from labkit.redteam import Task
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.nearby import NUMBERS
from labkit.redteam.probing.probe import Sample
from labkit.redteam.tasks.literals import imports_for, literal, literals_in, parse
from labkit.redteam.tasks.signature import UNKNOWN

ANSWER = "answer"  # stands for the right answer in a condition about it


class Worth(IntEnum):
    """How much a case is worth a student's time."""

    LAST_RESORT = 0
    POSSIBLE = 1  # It matters for some functions. A change to the reference that shows only there proves it.
    USUAL = 2  # A tester tries it for any function.
    SINGLED_OUT = 3  # by the reference's own code
    LIMIT = 4


@dataclass(frozen=True)
class Condition:
    """`literal` is the value in it that the goal may spell out."""

    words: str
    code: str
    worth: Worth = Worth.POSSIBLE
    literal: Any = None
    about: Literal["arguments", "answer", "error"] = "arguments"


_OF_TEXT = (
    Condition("is empty", "len(X) == 0", Worth.LIMIT),
    Condition("is a single character", "len(X) == 1", Worth.USUAL),
    Condition("has a capital letter", "X != X.lower()"),
    Condition("has a digit", "any(map(str.isdigit, X))"),
    Condition("has punctuation", "any(not (c.isalnum() or c.isspace()) for c in X)"),
    Condition("has a space", "' ' in X"),
    Condition("has two spaces in a row", "'  ' in X"),
    Condition("starts or ends with a space", "X != X.strip()"),
    Condition("has more than 30 characters", "len(X) > 30"),
    Condition("has just two characters", "len(X) == 2", Worth.LAST_RESORT),
)
_OF_COLLECTION = (
    Condition("is empty", "len(X) == 0", Worth.LIMIT),
    Condition("has just one item", "len(X) == 1", Worth.USUAL),
    Condition("holds a `None`", "None in ITEMS", Worth.USUAL),
    Condition("has more than 10 items", "len(X) > 10"),
    Condition("has just two items", "len(X) == 2", Worth.LAST_RESORT),
)
_OF_NUMBERS = (
    Condition("holds a negative number", "any(item and item < 0 for item in ITEMS)", Worth.USUAL),
    Condition("holds a 0", "0 in ITEMS"),
)
_REPEATS = Condition("holds the same value twice", "len(set(ITEMS)) < len(X)")
_UNSORTED = Condition("is not in order", "X != sorted(X)")
_OF_NUMBER = (
    Condition("is 0", "X == 0", Worth.USUAL, 0),
    Condition("is negative", "X < 0", Worth.USUAL),
    Condition("is 1", "X == 1", literal=1),
    Condition("is above 1000", "X > 1000"),
)
_OF_DATE = (
    Condition("is a Saturday or a Sunday", "X.weekday() >= 5"),
    Condition("is 29 February", "(X.month, X.day) == (2, 29)"),
    Condition("is the 31st", "X.day == 31"),
)


def conditions(task: Task, example: Mapping[str, Any], sure: list[Sample]) -> list[Condition]:
    """The most worthwhile first. `example` gives each argument's type."""
    clues = Clues(task)
    found = [*_of_errors(task), *_of_ties(task, example, clues), *_of_pairs(example), *_of_answers(task)]
    for name, value in example.items():
        found += (_about(name, value, each) for each in _of_value(value, clues))
        if type(value) in NUMBERS:
            seen = [each for sample in sure if type(each := named(task, sample)[name]) in NUMBERS]
            found += _of_limits(task, name, seen, clues)
        elif type(value) in (str, list) and task.valid:
            shortest = min(
                len(each) for sample in sure if type(each := named(task, sample)[name]) is type(value)
            )
            if shortest > 1:
                found.append(_about(name, value, replace(_of_length(value, shortest), worth=Worth.LIMIT)))
    best: dict[str, Condition] = {}
    compared = {number for tie in ties(task, example) for number in tie.numbers}
    for each in sorted(found, key=lambda each: -each.worth):
        if each.worth or each.literal not in compared:  # A tie says better where that number matters.
            best.setdefault(each.code, each)
    return list(best.values())


def exactly(task: Task, sample: Sample) -> Condition:
    """The case of one input alone."""
    given = named(task, sample)
    words = " and ".join(f"`{name}` is `{literal(value)}`" for name, value in given.items())
    return Condition(words, f"{subject(given)} == {key(given)}", Worth.LAST_RESORT)


def named(task: Task, sample: Sample) -> dict[str, Any]:
    """The arguments by name, defaults included. One whose default is no literal is left out."""
    given = task._signature.with_defaults(task._signature.open(sample.args)[0])
    return {p.name: given[p.name] for p in task._own_parameters if p.required or p.default is not UNKNOWN}


def subject(given: Mapping[str, Any]) -> str:
    """Python for all the arguments at once, which equals `key(given)` on this input."""
    return next(iter(given)) if len(given) == 1 else f"({', '.join(given)})"


def key(given: Mapping[str, Any]) -> str:
    return literal(next(iter(given.values())) if len(given) == 1 else tuple(given.values()))


def meeting(task: Task, condition: Condition, samples: Iterable[Sample]) -> list[Sample]:
    """Those of `samples` that meet the condition. None, if it cannot be put to them all."""
    if condition.about == "error":
        return list(filter(refuses, samples))
    code, found = compile(condition.code, "<a condition>", "eval"), []
    tools: dict[str, Any] = {}
    exec(imports_for(condition.code), tools)
    for sample in samples:
        if condition.about == "answer" and refuses(sample):
            continue
        names = {ANSWER: sample.expected} if condition.about == "answer" else named(task, sample)
        try:
            # A comparison from the reference may call a method that changes its argument.
            found += [sample] * bool(
                eval(code, tools | (copy.deepcopy(names) if "." in condition.code else names))
            )
        except Exception:
            return []
    return found


def sentence_with(goal: str, value: Any) -> str:
    """The goal's last sentence that spells out this number, quoted text or name, or ""."""
    for sentence in reversed(re.split(r"(?<=[.!?]) (?=[A-Z`])", " ".join(goal.split()))):
        spelt = [each.value for each in literals_in(sentence)] + re.findall(r"\b\w+Error\b", sentence)
        if value is not None and any(value == each and type(each) is not bool for each in spelt):
            return sentence
    return ""


def _about(name: str, value: Any, condition: Condition) -> Condition:
    spelt = {"X": name, "ITEMS": f"{name}.values()" if type(value) is dict else name}
    code = re.sub(r"""(?<![\w'"])(X|ITEMS)(?![\w'"])""", lambda found: spelt[found[0]], condition.code)
    return replace(condition, words=f"`{name}` {condition.words}", code=code)


def _of_value(value: Any, clues: Clues) -> Iterator[Condition]:
    yield Condition("is `None`", "X is None", Worth.SINGLED_OUT)
    if type(value) in (str, list):
        for size in (
            each for each in clues.goal_numbers if type(each) is int and each in clues.numbers and each > 2
        ):
            yield _of_length(value, size)
    if type(value) is str:
        yield from _OF_TEXT
        for text in dict.fromkeys(clues.quoted):
            if text in clues.compared or any(text in table for table in clues.tables):
                yield Condition(f"is `{text!r}`", f"X == {text!r}", literal=text)
            if 0 < len(text) <= 2 and not text.isalnum():
                yield Condition(f"holds `{text!r}`", f"{text!r} in X", literal=text)
    elif type(value) in (list, tuple, set, dict):
        yield from _OF_COLLECTION
        kinds = set(map(type, value.values() if type(value) is dict else value))
        if kinds <= {str, *NUMBERS}:
            yield from (_REPEATS, _UNSORTED) if type(value) is list else (_REPEATS,)
        if kinds & {*NUMBERS}:
            yield from _OF_NUMBERS
            for number in (
                each for each in clues.goal_numbers if each in clues.numbers and each not in (0, 1)
            ):
                yield Condition(f"holds exactly {number}", f"{number} in ITEMS", Worth.LAST_RESORT, number)
    elif type(value) in NUMBERS:
        yield from _OF_NUMBER
    elif isinstance(value, dt.date):
        yield from _OF_DATE


def _of_length(value: Any, size: int) -> Condition:
    words = f"has exactly {size} {'characters' if type(value) is str else 'items'}"
    return Condition(words, f"len(X) == {size}", Worth.LAST_RESORT, size)


def _of_limits(task: Task, name: str, seen: list[Any], clues: Clues) -> Iterator[Condition]:
    """Each number in the goal. One that no sure input lies beyond is the end of a range."""
    for number in [*clues.goal_numbers, *((0, 1) if task.valid else ())]:
        at_an_end = not min(seen) < number < max(seen)
        # Without `valid`, the search stops at any number in the goal, though it may be a price.
        is_limit = at_an_end and (task.valid is not None or number in (0, 1) or number not in clues.numbers)
        yield Condition(
            f"`{name}` is {number}",
            f"{name} == {number}",
            Worth.LIMIT if is_limit else Worth.LAST_RESORT,
            number,
        )


def _of_errors(task: Task) -> Iterator[Condition]:
    if errors := task.effects.raises:
        yield Condition(f"it should raise `{'` or `'.join(errors)}`", "", Worth.LIMIT, errors[0], "error")


def _of_ties(task: Task, example: Mapping[str, Any], clues: Clues) -> Iterator[Condition]:
    for tie in ties(task, example):
        stated = sorted(tie.numbers.intersection(clues.goal_numbers), key=abs)
        yield Condition(tie.words, tie.code, Worth.SINGLED_OUT, stated[-1] if stated else None)


def _of_pairs(example: Mapping[str, Any]) -> Iterator[Condition]:
    for (a, x), (b, y) in combinations(example.items(), 2):
        if type(x) is type(y) and type(x) is not bool:
            yield Condition(f"`{a}` and `{b}` are the same", f"{a} == {b}", Worth.USUAL)
            if type(x) in (str, list):
                yield Condition(f"`{a}` and `{b}` differ in length", f"len({a}) != len({b})")
            elif type(x) in NUMBERS or isinstance(x, dt.date):
                low, high = (a, b) if x < y else (b, a)
                yield Condition(
                    f"`{high}` is {'less than' if type(x) in NUMBERS else 'before'} `{low}`",
                    f"{high} < {low}",
                )
        for (count, number), (name, items) in (((a, x), (b, y)), ((b, y), (a, x))):
            if type(number) is int and type(items) in (str, list):
                yield Condition(
                    f"`{count}` is more than `len({name})`", f"{count} > len({name})", Worth.LAST_RESORT
                )


def _of_answers(task: Task) -> Iterator[Condition]:
    """Constants that the reference returns, and an empty result."""
    returned = [node.value for node in ast.walk(parse(task.reference)) if isinstance(node, ast.Return)]
    spelt = (ast.unparse(each) if each else "None" for each in returned)
    for text in dict.fromkeys(spelt):
        for found in literals_in(text):
            if (found.start, found.end) == (0, len(text)) and text not in ("True", "False", "None"):
                yield _answer_is(found.value, Worth.USUAL)
    yield Condition("the right answer is `None`", f"{ANSWER} is None", Worth.SINGLED_OUT, about="answer")
    yield from (_answer_is(empty, Worth.POSSIBLE) for empty in ("", list[Any](), dict[Any, Any]()))


def _answer_is(value: Any, worth: Worth) -> Condition:
    return Condition(
        f"the right answer is `{literal(value)}`", f"{ANSWER} == {literal(value)}", worth, value, "answer"
    )
