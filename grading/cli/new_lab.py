"""`python -m grading new-lab`."""

import secrets
import shlex
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grading.course import CourseFolder
from grading.terminal import count, listing, progress_bar, say, short

if TYPE_CHECKING:
    from grading.newlab.analysis import Analysis
    from labkit.checks import Question


def new_lab(
    name: Annotated[str, typer.Argument(help="The new assignment's name, such as week3.")],
    task: Annotated[
        str,
        typer.Argument(
            help="A .py file that defines TASK. Or a public one: text, dates, money, lists or geometry."
        ),
    ],
    seed: Annotated[
        int | None,
        typer.Option(min=0, help="The same seed gives the same files. The default is a random one."),
    ] = None,
    title: Annotated[str, typer.Option(help="The lab's heading.", show_default=False)] = "",
) -> None:
    """Generate a private lab in lab 1's shape from a function of your own."""
    from grading.newlab import files, install

    course = CourseFolder.here()
    install.check_name(course, name)
    loaded, public = install.find_task(task)
    seed = secrets.randbelow(10**12) if seed is None else seed
    title = " ".join(title.split())
    options = ["--seed", str(seed), *(["--title", title] if title else [])]
    command = f"python -m grading new-lab {shlex.join([name, Path(task).name, *options])}"
    with ExitStack() as stack:
        bar = cache(
            lambda: stack.enter_context(progress_bar(f"Making {name}"))
        )  # not until the questions end
        origin, ask = files.Origin(name, command, public, title), _ask if sys.stdin.isatty() else None
        lab = install.new_lab(course, loaded, seed, origin, lambda *done: bar()(*done), ask)

    analysis = lab.analysis
    listing(
        "Held-out cheats, each with its witness",
        [
            (f"{each.name} ({each.kind})", f"{each.witness}. Caught by {each.caught_by}.")
            for each in lab.cheats
        ],
    )
    matched = f"{count(len(lab.honest), 'held-out honest program')} matched the reference"
    say(f"\n{matched} on {len(analysis.samples)} inputs, and noticed sabotage.")
    listing("Marks out of 7 for shortcuts", [f"{m.points:.2f}  {m.checks}" for m in lab.shortcuts])
    _show_inputs(analysis, files.sample_of_inputs(lab), loaded.answers != analysis.answers)
    held_out = short(install.held_out_folder(name))
    say(
        f"\nMade {name} with seed {seed}. The grader gave its solution full marks.\n"
        f"  The master:     {short(course.solutions / name / files.notebook_name(lab))}\n"
        f"  Teaching plan:  {held_out / files.PLAN}\n"
        f"  Held-out set:   {held_out / files.PROGRAMS}\n"
        f"Read the master, then run: python -m grading release {name}"
    )
    if public:
        say("\nThis task is public, so anyone can generate its answers. For credit, use a task of your own.")
    else:
        say("\nCommit it only to a private copy of the course, and give students the handout.")


def _ask(question: "Question") -> bool | None:
    say(f"{question} Your answer holds wherever {question.key}.")
    while reply := typer.prompt("y, n, or Enter to leave it open", "", show_default=False).strip().lower():
        if reply in ("y", "yes", "n", "no"):
            return reply in ("y", "yes")
    return None


def _show_inputs(analysis: "Analysis", sample: list[str], answered: bool) -> None:
    listing(f"A sample of the {len(analysis.ordinary)} ordinary inputs that students draw from", sample)
    listing(
        "Special cases that students must think of",
        [(case.condition.words, analysis.typed(case.members[0])) for case in analysis.cases],
    )
    say("If the goal does not allow one of those inputs, say so in `valid`, and make the lab again.")
    listing(
        "Left out, since nothing shows that they are allowed",
        [(each.key, str(each)) for each in analysis.open_questions],
    )
    if analysis.open_questions:
        key = analysis.open_questions[0].key
        say(f"To use them, give `valid`, or put `answers={{{key!r}: True}}` in the task.")
    if answered:
        say(f"\nTo keep your answers, put this in the task: answers={analysis.answers}")
