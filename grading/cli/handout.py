"""`python -m grading handout`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from grading.cli.shared import list_files
from grading.course import CourseError, CourseFolder
from grading.terminal import count, listing, say

if TYPE_CHECKING:
    from grading.classroom.handout.files import Handout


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
    site: Annotated[
        Path | None, typer.Option(help="Also write a web site here, where the same assignments run.")
    ] = None,
) -> None:
    """Write a copy of the course for students: no solutions, no grader, no history."""
    from grading.classroom.handout.files import write_handout

    course = CourseFolder.here()
    if site:
        _check_site(site, folder)
    written = write_handout(course, folder, repo=repo, branch=branch, chosen=assignments)
    say(f"Wrote {count(written.files, 'file')} for students to {folder}.")
    say(f"It holds {', '.join(assignment.name for assignment in written.assignments)}.")
    for assignment in written.assignments:
        list_files(assignment)
    listing("Kept as you edited them; delete one to get the course's version", written.kept)
    say("\nPublish that folder as a repository of its own, never as a fork or a branch of this one.")
    _say_links(written, hub)
    if site:
        _write_site(course, site, written)


def _say_links(written: "Handout", hub: str | None) -> None:
    from grading.classroom.handout.links import binder_link, nbgitpuller_link

    if written.repository is None:
        say("\nFor its Binder and nbgitpuller links, run this again with --repo URL.")
        return
    say(f"\nBinder (the repository must be public):\n  {binder_link(written.repository, written.branch)}")
    say(f"\nnbgitpuller{'' if hub else ' (put your hub in place of YOUR-HUB, or give --hub)'}:")
    say(f"  {nbgitpuller_link(written.repository, written.branch, hub or 'YOUR-HUB')}")
    say(f"The hub's environment needs: pip install git+{written.repository.url}@{written.branch}")


def _check_site(site: Path, handout: Path) -> None:
    from grading.site.build import earlier_pages
    from grading.site.tools import require_tools

    site, handout = site.resolve(), handout.resolve()
    if site.is_relative_to(handout) or handout.is_relative_to(site):
        raise CourseError("Give --site a folder of its own, beside the handout, such as ../labs-site.")
    earlier_pages(site)
    require_tools()


def _write_site(course: CourseFolder, site: Path, written: "Handout") -> None:
    from grading.site.build import build_site, next_steps

    say("")
    names = [assignment.name for assignment in written.assignments]
    repo = written.repository.url if written.repository else ""
    build_site(course, site, only=names, repo=repo, branch=written.branch, on_step=say)
    say(next_steps(site))
