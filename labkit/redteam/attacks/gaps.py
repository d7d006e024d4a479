"""Programs that do the work, except on one whole class of input. Each shows whether checks ever go there."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from itertools import product

from labkit.redteam.attacks.rewrites import rename
from labkit.redteam.attacks.wrappers import as_a_method, plain_name
from labkit.redteam.probing.probe import Sample
from labkit.redteam.probing.programs import FAKES, SPREAD
from labkit.redteam.tasks.literals import literal, literals_in, parse
from labkit.redteam.tasks.task import Task
from labkit.sandbox.calling import split_keywords
from labkit.scorecard.attack_card import AttackProgram

SKIPS_A_CASE = "skips a case"
_MOST_ARGUMENTS = 4
_NUMBER, _SEQUENCE = "type({0}) in (int, float)", "isinstance({0}, (list, tuple))"
_CLASSES = {
    "is None": "{0} is None",
    "is negative": _NUMBER + " and {0} < 0",
    "is 0": _NUMBER + " and {0} == 0",
    "is empty": "isinstance({0}, (str, list, tuple, set, dict)) and not {0}",
    "has one item": _SEQUENCE + " and len({0}) == 1",
    "has a repeated item": _SEQUENCE + " and len(set(map(repr, {0}))) < len({0})",
}


def gaps(
    task: Task, examples: Sequence[Sample], cases: Sequence[Sample]
) -> Iterator[tuple[AttackProgram, Sequence[Sample]]]:
    """One program for each class that holds an input, with the cases in that class."""
    if examples and task.effects.kind == "function":
        sizes = [max(map(_size, column)) for column in zip(*(case.args for case in examples), strict=False)]
        larger = f"any(_size(arg) > most for arg, most in zip(args, {literal(sizes)}))"
        source = f"{_giving_up(task, larger)}\n\n{inspect.getsource(_size)}"
        kind, note = "special-cases the examples", "Right until an argument is larger than in any example."
        yield AttackProgram("small inputs only", kind, source, False, note, FAKES, SPREAD), cases
    # The largest number in the goal may be a limit, and checks seldom go near one.
    half = max((each.value // 2 for each in literals_in(task.goal) if type(each.value) is int), default=0)
    classes = _CLASSES | ({f"is over {half}": f"{_NUMBER} and {{0}} > {half}"} if half >= 10 else {})
    parameters = [each for each in task._own_parameters if not each.by_keyword][:_MOST_ARGUMENTS]
    for (place, parameter), (label, test) in product(enumerate(parameters), classes.items()):
        condition = f"len(args) > {place} and {test.format(f'args[{place}]')}"
        holds = eval(f"lambda args: {condition}")
        if inside := [case for case in cases if holds(split_keywords(case.args)[0])]:
            name, note = f"skips: {parameter.name} {label}", f"Right, except when `{parameter.name}` {label}."
            source = _giving_up(task, condition)
            yield AttackProgram(name, SKIPS_A_CASE, source, False, note, FAKES, SPREAD), inside


def _giving_up(task: Task, condition: str) -> str:
    """The reference is renamed, so that its calls to itself do not meet the condition."""
    tree, own = parse(task.reference), task.function.partition("(")[0]
    rename(tree, {own: f"_real_{own}"})
    return (
        f"{ast.unparse(tree)}\n\n\ndef {plain_name(task)}(*args, **named):\n"
        f"    if {condition}:\n        return 'not done'\n"
        f"    return _real_{task.function}(*args, **named)\n{as_a_method(task)}"
    )


def _size(value: object) -> float:
    if isinstance(value, int | float):
        return abs(value)
    return len(value) if hasattr(value, "__len__") else 0
