"""`python -m grading handout`."""

from pathlib import Path
from typing import Annotated

import typer

from grading.cli.shared import list_files
from grading.course import CourseFolder
from grading.terminal import count, listing, say


def handout(
    folder: Annotated[
        Path, typer.Argument(help="A new folder, an empty clone, or an earlier handout to update.")
    ],
    assignments: Annotated[
        list[str] | None,
        typer.Argument(help="Publish these, beside any that it already holds. The default is every one."),
    ] = None,
    repo: Annotated[
        str | None, typer.Option(help="Where you will publish it. The default is the folder's git remote.")
    ] = None,
    branch: Annotated[str | None, typer.Option(help="The default is the folder's branch, or main.")] = None,
    hub: Annotated[
        str | None, typer.Option(help="Your JupyterHub's address, for the nbgitpuller link.")
    ] = None,
) -> None:
    """Write a copy of the course for students: no solutions, no grader, no history."""
    from grading.classroom.handout.files import write_handout
    from grading.classroom.handout.links import binder_link, nbgitpuller_link

    written = write_handout(CourseFolder.here(), folder, repo=repo, branch=branch, chosen=assignments)
    say(f"Wrote {count(written.files, 'file')} for students to {folder}.")
    say(f"It holds {', '.join(assignment.name for assignment in written.assignments)}.")
    for assignment in written.assignments:
        list_files(assignment)
    listing("Kept as you edited them; delete one to get the course's version", written.kept)
    say("\nPublish that folder as a repository of its own, never as a fork or a branch of this one.")
    if written.repository is None:
        say("\nFor its Binder and nbgitpuller links, run this again with --repo URL.")
        return
    say(f"\nBinder (the repository must be public):\n  {binder_link(written.repository, written.branch)}")
    say(f"\nnbgitpuller{'' if hub else ' (put your hub in place of YOUR-HUB, or give --hub)'}:")
    say(f"  {nbgitpuller_link(written.repository, written.branch, hub or 'YOUR-HUB')}")
    say(f"The hub's environment needs: pip install git+{written.repository.url}@{written.branch}")
