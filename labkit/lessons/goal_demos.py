"""The demonstrations of any lab in lab 1's shape. A lesson's demos.py imports them."""

from collections.abc import Iterable, Mapping

from labkit.checks import Check
from labkit.checks.output import output_of
from labkit.lessons.goal_lab import chart
from labkit.lessons.kit.lab import Lab
from labkit.lessons.kit.practice import try_on
from labkit.sandbox import run_python_code
from labkit.widgets import html


def grid(lab: Lab, goal_checks: Iterable[Check], *programs: str) -> None:
    """Show the named practice programs against the checks.

    Args:
        goal_checks: `(description, function)` pairs.
        *programs: Names of practice programs.

    Example:
        ```python
        lab.grid(FIB_CHECKS, "plain_loop", "only_says_so")
        ```
    """
    html.show(try_on(goal_checks, lab.programs(*programs)))


def show_broken(lab: Lab, function: str, *programs: str) -> None:
    """Show how each named program ends, and what it prints when its `function` is sabotaged.

    Args:
        function: The name of the function to sabotage.
        *programs: Names of practice programs.

    Example:
        ```python
        lab.show_broken("fib", "plain_loop", "swallowed")
        ```
    """
    cards = []
    for program in lab.programs(*programs):
        out = output_of(run_python_code(program.source))
        ending = html.code(program.source.rstrip().rpartition("\n\n")[2])
        printed = html.code("(it does not run)" if out is None else out.sabotage(function))
        title = f"{program.name} ends like this"
        cards.append(html.card(title, ending, f"With {function} broken, it prints:", printed))
    html.show(html.columns(*cards))


def train(lab: Lab, verifiers: Mapping[str, Iterable[Check]], seed: int = 0) -> None:
    """Train the lesson's toy policy once under each verifier, and show what each taught it.

    Args:
        verifiers: Goal checks, by the name to show for them.
        seed: Another number gives another run.

    Example:
        ```python
        lab.train({"mine": GOAL_CHECKS}, seed=1)
        ```
    """
    assert lab.lesson
    chart.show(chart.teach(lab.lesson.folder / "policy.yaml", verifiers, seed))
