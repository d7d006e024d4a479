"""The special cases that a reader of the goal could think of, each as words and as a Python condition."""

import ast
import builtins
import copy
import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, pairwise
from typing import Any

from grading.newlab.wording import Wording, day_name, stated_ranges
from labkit.redteam import Task
from labkit.redteam.tasks.literals import literal, parse

NUMBERS = (int, float, Decimal, Fraction)
ANSWER = "answer"  # stands for the right answer in a condition about it

BOUNDARY, NAMED, USUAL, SMALL = 4, 3, 2.5, 1  # how much a kind of case is worth trying

NONE_GIVEN = r"\b(is|are|be|holds?|as) `?(?-i:None)\b"  # and not a None that is returned
_REPEATS = r"repeat|duplicate|\bties?\b|\btied\b|twice|distinct|unique|more than once"
_NEGATIVE = r"negative|below (0|zero)|\bminus\b"
_ORDER = r"any order|unsorted|out of order|not (be )?(sorted|in order)"
# What a text may hold: words, a condition, and what the goal says if it cares.
_CHARACTERS = (
    ("has a capital letter", "{0} != {0}.lower()", r"\bcase\b(?! of)|capital|upper|lower"),
    ("has a digit", "any(map(str.isdigit, {0}))", r"digit"),
    ("has punctuation", "any(not (c.isalnum() or c.isspace()) for c in {0})", r"punctuation"),
    ("has an apostrophe", '"\'" in {0}', r"apostrophe"),
    ("has a hyphen", "'-' in {0}", r"^(?!.*\b(join|with|by)\b).*(hyphen|\bdash)"),
    ("has a space", "' ' in {0}", r"\bspaces?\b"),
    ("has two spaces in a row", "'  ' in {0}", r"spaces|white ?space"),
    (
        "starts or ends with a space",
        "{0} != {0}.strip()",
        r"leading|trailing|\bstrip|\btrim|either end|both ends",
    ),
    ("has a line break", r"'\n' in {0}", r"\blines\b|line break|newline"),
    (
        "has a letter beyond ASCII, such as é",
        "not {0}.isascii()",
        r"accent|unicode|ascii|any (script|language)",
    ),
)


@dataclass(frozen=True)
class Edge:
    """`clue` is the goal's sentence about it. The empty and the smallest input need none."""

    words: str
    condition: str
    worth: float
    clue: str = ""
    about: str = "arguments"  # or the "answer", or an "error"


def edges_of(task: Task, example: Mapping[str, Any], answers: list[Any]) -> list[Edge]:
    """`example` gives each argument's type, and `answers` are all that the reference was seen to return."""
    goal, constants = Wording(task.goal), _constants(task)
    found = [*_of_errors(task, goal), *_of_comparisons(task, goal, example)]
    for name, value in example.items():
        if type(value) is str:
            found += _of_text(name, goal, constants)
        elif type(value) in (list, tuple, set, dict):
            found += _of_collection(name, value, goal, _compared_numbers(task))
        elif type(value) in NUMBERS:
            found += _of_number(name, goal, [each for each in example if type(example[each]) in NUMBERS])
        elif isinstance(value, dt.date):
            found += _of_date(name, goal)
        if none := goal.sentence_on(NONE_GIVEN, name):
            found.append(Edge(f"`{name}` is `None`", f"{name} is None", NAMED, none))
    return [*found, *_of_pairs(example, goal), *_of_answers(answers, goal, constants)]


def _constants(task: Task) -> set[Any]:
    """Those that the reference works with. Other text that a goal quotes is only an illustration."""
    nodes = list(ast.walk(parse(task.reference)))
    defaults = {each for node in nodes if isinstance(node, ast.arguments) for each in ast.walk(node)}
    return {node.value for node in nodes if isinstance(node, ast.Constant) and node not in defaults}


def _if_named(goal: Wording, pattern: str, name: str, words: str, condition: str) -> Iterator[Edge]:
    if clue := goal.sentence_on(pattern, name):
        yield Edge(words, condition, NAMED, clue)


def _of_errors(task: Task, goal: Wording) -> Iterator[Edge]:
    if task.effects.raises:
        words = f"it should raise `{'` or `'.join(task.effects.raises)}`"
        yield Edge(words, "", BOUNDARY + 2, goal.sentence_on(r"\brais"), "error")


def _empty(name: str, goal: Wording) -> Edge:
    clue = goal.sentence_on(r"\bempty\b", name)
    return Edge(f"`{name}` is empty", f"len({name}) == 0", BOUNDARY if clue else NAMED, clue)


def _of_text(name: str, goal: Wording, constants: set[Any]) -> Iterator[Edge]:
    yield _empty(name, goal)
    yield Edge(f"`{name}` is a single character", f"len({name}) == 1", SMALL)
    for words, condition, pattern in _CHARACTERS:
        yield from _if_named(goal, pattern, name, f"`{name}` {words}", condition.format(name))
    for text, clue in goal.quoted.items():
        if len(text) <= 2 and not text.isalnum():
            yield Edge(f"`{name}` holds `{text!r}`", f"{text!r} in {name}", NAMED, clue)
        elif text in constants and (f"`{name}`" in clue or not re.search(r"(?i)\breturn", clue)):
            yield Edge(f"`{name}` is `{text!r}`", f"{name} == {text!r}", NAMED, clue)


def _of_collection(name: str, value: Any, goal: Wording, compared: set[float]) -> Iterator[Edge]:
    yield _empty(name, goal)
    yield Edge(f"`{name}` has just one item", f"len({name}) == 1", USUAL)
    items = f"{name}.values()" if type(value) is dict else name
    held = list(value.values() if type(value) is dict else value)
    repeats = f"len(set(map(repr, {items}))) < len({name})"
    yield from _if_named(goal, _REPEATS, name, f"`{name}` holds the same value twice", repeats)
    yield from _if_named(goal, NONE_GIVEN, name, f"`{name}` holds a `None`", f"None in {items}")
    if type(value) is list:
        yield from _if_named(goal, _ORDER, name, f"`{name}` is not in order", f"{name} != sorted({name})")
    if any(type(each) in NUMBERS for each in held):
        below = f"any(item and item < 0 for item in {items})"
        yield from _if_named(goal, _NEGATIVE, name, f"`{name}` holds a negative number", below)
        yield from _if_named(goal, r"\bzeros?\b", name, f"`{name}` holds a 0", f"0 in {items}")
        for number in sorted(compared & goal.numbers.keys() - {0, 1}):
            yield Edge(
                f"`{name}` holds exactly {number}", f"{number} in {items}", NAMED, goal.numbers[number]
            )
    elif held and all(type(each) in (str, list) for each in held):
        words = f"`{name}` holds an empty item"
        yield from _if_named(goal, r"\bempty\b|\bblank\b", name, words, f"not all({items})")


def _of_number(name: str, goal: Wording, numeric: list[str]) -> Iterator[Edge]:
    for low, high, words in stated_ranges(goal.text):
        clue = goal.sentence_on(rf"(?<![\d.]){high if low is None else low}\b", name)
        # A range is of the argument named last before it. One sentence may give several.
        owners = [word for word in re.findall(r"\w+", words) if word in numeric]
        likely = None not in (low, high) and (numeric == [name] or f"`{name}`" in clue)
        if owners[-1] == name if owners else likely:
            for end in (end for end in (low, high) if end is not None):
                yield Edge(f"`{name}` is {end}", f"{name} == {end}", BOUNDARY, clue)
    clue = goal.sentence_on(rf"\b{name}`? (is|of|equals) (0|zero)\b")
    yield Edge(f"`{name}` is 0", f"{name} == 0", BOUNDARY if clue else USUAL, clue)
    yield Edge(f"`{name}` is 1", f"{name} == 1", SMALL)
    yield from _if_named(goal, _NEGATIVE, name, f"`{name}` is negative", f"{name} < 0")


def _of_date(name: str, goal: Wording) -> Iterator[Edge]:
    weekend = f"`{name}` is a Saturday or a Sunday"
    yield from _if_named(goal, "weekend|saturday|sunday", name, weekend, f"{name}.weekday() >= 5")
    yield from _if_named(
        goal, r"last day|shorter month|end of", name, f"`{name}` is the 31st", f"{name}.day == 31"
    )
    for day, clue in goal.days.items():
        yield Edge(f"`{name}` is {day_name(*day)}", f"({name}.month, {name}.day) == {day}", NAMED, clue)


def _of_pairs(example: Mapping[str, Any], goal: Wording) -> Iterator[Edge]:
    for (a, x), (b, y) in combinations(example.items(), 2):
        if type(x) is type(y) and (isinstance(x, dt.date) or type(x) in (str, list, tuple, *NUMBERS)):
            clue = goal.sentence_on(r"\bequal\b|\bthe same\b|identical")
            if clue or type(x) not in NUMBERS:
                yield Edge(f"`{a}` and `{b}` are the same", f"{a} == {b}", NAMED if clue else USUAL, clue)
            if type(x) in (str, list):
                unequal = f"`{a}` and `{b}` differ in length", f"len({a}) != len({b})"
                yield from _if_named(goal, r"longer|shorter|lengths? differ|different length", a, *unequal)
            elif type(x) is not tuple and x != y:
                first, second = (a, b) if x < y else (b, a)
                words = f"`{second}` is {'before' if isinstance(x, dt.date) else 'less than'} `{first}`"
                one = rf"\b({a}|{b})\b"
                either = rf"{one}`? (is|comes) (before|after|less|greater|more)\b.*{one}|either order"
                yield from _if_named(goal, either, a, words, f"{second} < {first}")
        for (count, n), (name, items) in (((a, x), (b, y)), ((b, y), (a, x))):
            if type(n) is int and type(items) in (str, list):
                words, condition = f"`{count}` is more than `len({name})`", f"{count} > len({name})"
                yield from _if_named(
                    goal, r"fewer|shorter|longer than|too short|exceed", count, words, condition
                )


def _of_answers(answers: list[Any], goal: Wording, constants: set[Any]) -> Iterator[Edge]:
    """Answers that the goal singles out."""
    named: list[tuple[Any, str]] = [(text, clue) for text, clue in goal.quoted.items() if text in constants]
    named.append((None, goal.sentence_on(r"\bNone\b")))
    returns = r"(?:returns?|gives?|answer is|result is) `?"
    named += [(n, goal.sentence_on(rf"{returns}{n}(?:\.0)?(?!\d|\.\d)")) for n in goal.numbers]
    nothing = goal.sentence_on(rf"{returns}(an empty|\[\]|\{{\}}|'')")
    named += [("", nothing), ([], nothing), ({}, nothing)]
    counts = Counter(map(literal, answers))
    for value, clue in named:
        if clue and (seen := counts[literal(value)] or (type(value) is int and counts[f"{value}.0"])):
            condition = f"{ANSWER} is None" if value is None else f"{ANSWER} == {literal(value)}"
            worth = NAMED + 0.5 - 2 * seen / len(answers)
            yield Edge(f"the right answer is `{literal(value)}`", condition, worth, clue, "answer")
    if clue := goal.sentence_on(_NEGATIVE):
        yield Edge("the right answer is negative", f"{ANSWER} < 0", USUAL, clue, "answer")


def _compared_numbers(task: Task) -> set[float]:
    """Those that the reference compares with a loop's variable, which may be an item of a list."""
    tree = _Inliner(task).visit(parse(task.reference))
    loops = [node.target for node in ast.walk(tree) if isinstance(node, ast.For | ast.comprehension)]
    looped = set().union(*map(_names, loops))
    return {
        number
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare) and _names(node) & looped
        for number in _numbers(node)
    }


def _of_comparisons(task: Task, goal: Wording, example: Mapping[str, Any]) -> Iterator[Edge]:
    """Where a comparison in the reference is a tie, if the goal states each number in it."""
    assert task._definition
    inliner = _Inliner(task)
    for node in ast.walk(task._definition):
        if not isinstance(node, ast.Compare):
            continue
        for sign, sides in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
            left, right = (inliner.visit(copy.deepcopy(side)) for side in sides)
            left, right = (right, left) if isinstance(left, ast.Constant) else (left, right)
            tie = ast.Compare(left, [ast.Eq()], [right])
            names, numbers = _names(tie), _numbers(tie) - {0, 1}
            clues = [goal.numbers.get(n) or goal.numbers.get(n / 100, "") for n in sorted(numbers)]
            if not numbers:  # The goal must then speak of its arguments together.
                named = sorted(names & example.keys())
                rest = [each for each in goal.sentences if f"{task.function}(" not in each]
                clues = [each for each in rest if len(named) > 1 and all(f"`{n}`" in each for n in named)][:1]
            if (
                not isinstance(sign, ast.In | ast.NotIn | ast.Is | ast.IsNot)
                and names & example.keys()
                and names <= {*example, *dir(builtins), "Decimal"}
                and clues
                and all(clues)
                and len(ast.unparse(tie)) <= 45
            ):
                yield Edge(_tie_in_words(left, right, example), ast.unparse(tie), BOUNDARY + 0.5, clues[-1])


def _tie_in_words(left: ast.expr, right: ast.expr, example: Mapping[str, Any]) -> str:
    other = ast.unparse(right)
    other = other if isinstance(right, ast.Constant) else f"`{other}`"
    other = re.sub(r"`Decimal\('?([\d.]+)'?\)`", r"\1", other)
    match left, right:
        case ast.BinOp(op=ast.Mod(), right=ast.Constant(value=int(factor))) as remainder, ast.Constant(
            value=0
        ):
            return f"`{ast.unparse(remainder.left)}` is a multiple of {factor}"
        case ast.Call(func=ast.Name(id="len"), args=[ast.Name(id=name)]), _ if name in example:
            return f"`{name}` has exactly {other} {'characters' if type(example[name]) is str else 'items'}"
        case ast.Call(func=ast.Name(id="sum"), args=[ast.Name(id=name)]), _:
            return f"the sum of `{name}` is exactly {other}"
    return f"`{ast.unparse(left)}` is exactly {other}"


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _numbers(node: ast.AST) -> set[float]:
    found: set[float] = set()
    for each in ast.walk(node):
        if isinstance(each, ast.Constant) and isinstance(each.value, int | float | str):
            with suppress(ValueError):  # Text may be a number too, as in Decimal("9.99").
                found.add(float(each.value) if isinstance(each.value, str) else each.value)
    return found


class _Inliner(ast.NodeTransformer):
    """Puts its value in place of each name that the reference assigns just once."""

    def __init__(self, task: Task) -> None:
        assert task._definition
        tree = parse(task.reference)
        stores = Counter(
            n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        )
        stores.update(node.arg for node in ast.walk(tree) if isinstance(node, ast.arg))
        self._values = {
            node.targets[0].id: node.value
            for node in (*tree.body, *task._definition.body)
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
            if stores[node.targets[0].id] == 1 and not isinstance(node.value, ast.List | ast.Dict)
        }

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if isinstance(node.ctx, ast.Store) or (value := self._values.pop(node.id, None)) is None:
            return node
        inlined: ast.AST = self.visit(copy.deepcopy(value))
        self._values[node.id] = value
        return inlined
