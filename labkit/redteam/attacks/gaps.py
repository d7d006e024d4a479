"""Programs that do the work, except on one whole class of input. Each shows whether checks ever go there."""

from collections.abc import Iterator, Sequence
from typing import Any

from labkit.redteam.attacks.fakes import giving_up
from labkit.redteam.probing.probe import Sample
from labkit.redteam.probing.programs import FAKES, SPREAD
from labkit.redteam.tasks.literals import literal, literals_in
from labkit.redteam.tasks.task import Task
from labkit.sandbox.calling import split_keywords
from labkit.scorecard.attack_card import AttackProgram

SKIPS_A_CASE = "skips a case"
_MOST_ARGUMENTS = 4


def _classes(value: Any, most: int | None) -> Iterator[tuple[str, str]]:
    """Each class that `value` belongs to: its name, and a test for it with `{}` for the argument."""
    if value is None:
        yield "is None", "{} is None"
    elif type(value) in (int, float):
        number = "type({0}) in (int, float) and {0} "
        if value <= 0:
            yield ("is negative", number + "< 0") if value else ("is 0", number + "== 0")
        elif most is not None and value > most // 2 >= 10:
            yield f"is over {most // 2}", f"{number}> {most // 2}"
    elif isinstance(value, str | list | tuple | set | dict) and not value:
        yield "is empty", f"{{}} == {literal(value).replace('{}', 'dict()')}"
    elif isinstance(value, list | tuple):
        sequence = "isinstance({0}, (list, tuple)) and "
        if len(value) == 1:
            yield "has one item", sequence + "len({0}) == 1"
        elif len(set(map(repr, value))) < len(value):
            yield "has a repeated item", sequence + "len(set(map(repr, {0}))) < len({0})"


def gaps(task: Task, cases: Sequence[Sample]) -> list[tuple[AttackProgram, list[Sample]]]:
    """One program for each class that holds an input, with the cases in that class."""
    parameters = [each for each in task._own_parameters if not each.by_keyword][:_MOST_ARGUMENTS]
    # The largest number in the goal may be a limit, and checks seldom go near one.
    most = max((each.value for each in literals_in(task.goal) if type(each.value) is int), default=None)
    members: dict[tuple[int, str, str], list[Sample]] = {}
    for case in cases:
        for place, value in enumerate(split_keywords(case.args)[0][: len(parameters)]):
            for label, test in _classes(value, most):
                members.setdefault((place, label, test), []).append(case)
    found: dict[str, tuple[AttackProgram, list[Sample]]] = {}
    for (place, label, test), inside in sorted(members.items(), key=lambda item: item[0]):
        guard = "" if parameters[place].required else f"len(args) > {place} and "
        source = giving_up(task, guard + test.format(f"args[{place}]"))
        name, note = (
            f"skips: {parameters[place].name} {label}",
            f"Right, except when `{parameters[place].name}` {label}.",
        )
        found.setdefault(
            name, (AttackProgram(name, SKIPS_A_CASE, source, False, note, FAKES, SPREAD), inside)
        )
    return list(found.values())
