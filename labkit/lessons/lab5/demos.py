"""What lab 5 shows. The notebook calls each as `lab.name(...)`."""

from collections.abc import Iterable

from labkit.checks import Check
from labkit.lessons import Lab, try_on
from labkit.lessons.lab5 import inputs
from labkit.lessons.lab5.tasks import FREE_SLOTS, SPLIT_BILL
from labkit.redteam import Task, TaskError, draft_checks
from labkit.redteam.tasks.verifier_file import load_task
from labkit.scorecard.attack_card import AttackCard
from labkit.widgets import html


def task(lab: Lab, task: Task) -> None:
    """Show a task's goal, its example tests and its reference."""
    html.show(html.card(f"The task: {task.function}", *_described(task)))


def other_tasks(lab: Lab) -> None:
    """Show the two tasks for someone who has no function to bring."""
    offered = {"SPLIT_BILL": SPLIT_BILL, "FREE_SLOTS": FREE_SLOTS}
    html.show(*(html.folded(html.inline(f"`{name}`"), *_described(each)) for name, each in offered.items()))


def compare_attack(lab: Lab, card: AttackCard) -> None:
    """Set the student's prediction beside what the attack found."""
    found = {tally.family for tally in card.tallies() if tally.findings}
    lab.compare("examples", ["some pass" if family in found else "none pass" for family in card.families[:3]])


def suspect(lab: Lab) -> None:
    """Show exercise 1's program."""
    html.show(html.code(lab.programs("shown/suspect")[0].source))


def spread(lab: Lab, draw: inputs.Draw) -> None:
    """Show a few of a generator's inputs, and how often they reach each part of the goal."""
    drawn = inputs.sample(draw)
    html.show(html.code("\n".join(map(repr, drawn[:3]))), inputs.chart(drawn))


def draft_for(lab: Lab, path: str) -> None:
    """Show the draft for the `TASK` in a file. The notebook's own names stay as they are."""
    try:
        html.show(draft_checks(load_task(path)))
    except TaskError as error:
        html.show(html.card("There is no draft", f"{str(error).rstrip('.')}.", tone="warn"))


def practice(lab: Lab, goal_checks: Iterable[Check], *programs: str) -> None:
    """Show the named practice programs, or all of them, against the checks."""
    html.show(try_on(goal_checks, lab.programs(*programs)))


def _described(task: Task) -> list[html.Html]:
    return [
        html.prose(task.goal),
        html.code("\n".join(task.worked_examples())),
        html.folded("The reference: a right solution, which the agent never sees", html.code(task.reference)),
    ]
