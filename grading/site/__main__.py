"""`python -m grading.site`: run the students' copy of each lab, and write what it shows as a web site."""

from pathlib import Path
from typing import Annotated

import typer

from grading.course import CourseError, CourseFolder
from grading.site.build import build_site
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
) -> None:
    """Write a tour of the labs, with no solutions, that any web server or GitHub Pages can show."""
    try:
        build_site(
            CourseFolder.here(), folder, only=lab or (), repo=repo, on_lab=lambda x: say(f"Running {x}")
        )
    except (CourseError, LessonError, OSError) as error:
        say(f"Error: {error}", err=True)
        raise typer.Exit(2) from None
    say(f"Wrote the site. Open {folder / 'index.html'}.")


if __name__ == "__main__":
    app(prog_name="python -m grading.site")
