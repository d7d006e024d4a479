"""`python -m grading`: the commands of an instructor's term."""

from typing import Any

import typer
from typer.core import TyperGroup

from grading.cli.autograde import autograde
from grading.cli.collect import collect
from grading.cli.compare import compare
from grading.cli.export import export
from grading.cli.feedback import feedback
from grading.cli.gradescope import gradescope
from grading.cli.handout import handout
from grading.cli.late import late
from grading.cli.new_lab import new_lab
from grading.cli.release import release
from grading.cli.report import report
from grading.cli.review import review
from grading.cli.sample_class import sample_class
from grading.cli.settle import settle
from grading.cli.versions import versions
from grading.course import CourseError, faults_of_the_machine
from grading.terminal import say
from labkit.cli.console import tolerate_any_console


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """What the instructor can put right gets a sentence, not a traceback."""
        try:
            with faults_of_the_machine():
                return super().invoke(ctx)
        except CourseError as error:
            say(f"Error: {error}", err=True)
        except ModuleNotFoundError as error:
            say(f"Error: {_why_missing(error)}", err=True)
        raise typer.Exit(2)


def _why_missing(error: ModuleNotFoundError) -> str:
    package = (error.name or "").partition(".")[0]
    if package == "grading":
        return "This command uses the labs' answers, so run it in a copy of the labkit repository."
    if package in ("nbgrader", "papermill", "nbclient", "sqlalchemy"):
        return (
            f"The grader needs {package}. Install the package again with its extra: verifier-labkit[grading]."
        )
    raise error


app = typer.Typer(
    cls=_Commands,
    help="Grade a class, from the LMS's download to its upload. To try it first, run sample-class.",
    callback=tolerate_any_console,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for command in (
    release,
    handout,
    collect,
    autograde,
    late,
    versions,
    review,
    settle,
    compare,
    report,
    export,
    feedback,
    new_lab,
    gradescope,
    sample_class,
):
    app.command()(command)

if __name__ == "__main__":
    app(prog_name="python -m grading")
