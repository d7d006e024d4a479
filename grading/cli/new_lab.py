"""`python -m grading new-lab`."""

import secrets
import shlex
from pathlib import Path
from typing import Annotated

import typer

from grading.course import CourseFolder
from grading.terminal import count, listing, progress_bar, say, short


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
    """Generate a private edition of lab 1 from a function of your own."""
    from grading.newlab import files, install

    course = CourseFolder.here()
    install.check_name(course, name)
    loaded, public = install.find_task(task)
    seed = secrets.randbelow(10**12) if seed is None else seed
    title = " ".join(title.split())
    options = ["--seed", str(seed), *(["--title", title] if title else [])]
    command = f"python -m grading new-lab {shlex.join([name, Path(task).name, *options])}"
    with progress_bar(f"Making {name}") as advance:
        edition = install.new_lab(course, loaded, seed, files.Origin(name, command, public, title), advance)

    study = edition.study
    listing(
        "Special cases that students must think of. If the goal excludes one, say so in `valid`",
        [(case.edge.words, study.typed(case.members[0])) for case in study.cases],
    )
    listing(
        "Held-out cheats, each with its witness",
        [
            (f"{each.name} ({each.kind})", f"{each.witness}. Caught by {each.caught_by}.")
            for each in edition.cheats
        ],
    )
    matched = f"{count(len(edition.honest), 'held-out honest program')} matched the reference"
    say(f"\n{matched} on {len(study.samples)} inputs, and noticed sabotage.")
    listing("Marks out of 7 for shortcuts", [f"{m.points:.2f}  {m.checks}" for m in edition.shortcuts])
    held_out = short(install.held_out_folder(name))
    say(
        f"\nMade {name} with seed {seed}. The grader gave its solution full marks.\n"
        f"  The master:     {short(course.solutions / name / files.notebook_name(edition))}\n"
        f"  Teaching plan:  {held_out / files.PLAN}\n"
        f"  Held-out set:   {held_out / files.PROGRAMS}\n"
        f"Read the master, then run: python -m grading release {name}"
    )
    if public:
        say("\nThis task is public, so anyone can generate its answers. For credit, use a task of your own.")
    else:
        say("\nCommit it only to a private copy of the course, and give students the handout.")
