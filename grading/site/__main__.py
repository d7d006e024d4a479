"""`python -m grading.site`: write the course as a web site."""

from pathlib import Path
from typing import Annotated

import typer

from grading.course import CourseError, CourseFolder
from grading.site.build import build_site, next_steps
from grading.terminal import say
from labkit.lessons.content.reading import LessonError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def site(
    folder: Annotated[Path, typer.Argument(help="A new folder, or an earlier site to replace.")] = Path(
        "site"
    ),
    lab: Annotated[list[str] | None, typer.Option(help="Only this lab. Repeat for more.")] = None,
    repo: Annotated[str, typer.Option(help="The https address where visitors can get the labs.")] = "",
    branch: Annotated[str, typer.Option(help="The branch of that repository that Binder opens.")] = "main",
    tour_only: Annotated[
        bool, typer.Option("--tour-only", help="Leave out the manual and the running labs.")
    ] = False,
) -> None:
    """Write the tour, the manual and the running labs, with no solutions, for any static web server."""
    try:
        course = CourseFolder.here()
        build_site(course, folder, only=lab or (), repo=repo, branch=branch, tour_only=tour_only, on_step=say)
    except (CourseError, LessonError, OSError) as error:
        say(f"Error: {error}", err=True)
        raise typer.Exit(2) from None
    say(next_steps(folder))


if __name__ == "__main__":
    app(prog_name="python -m grading.site")
