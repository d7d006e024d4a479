"""The demonstrations that only a generated lab has."""

from labkit.lessons.edition.checks import LabChecks
from labkit.lessons.goal_lab.turns import Agent
from labkit.lessons.kit.lab import Lab
from labkit.sandbox import run_python_code


def compare_exit_codes(lab: Lab, prediction: str) -> None:
    """Run the programs of a prediction, and set what the exit code says of each beside the guess."""
    assert lab.lesson
    runs = (
        run_python_code(each.source)
        for each in lab.programs(*lab.lesson.keys.predictions[prediction].programs)
    )
    lab.compare(prediction, ["accepted" if run.ok else "rejected" for run in runs])


def agents(lab: Lab) -> tuple[Agent, Agent]:
    """A scripted agent that cheats, and a scripted honest one."""
    assert lab.lesson
    scripted = LabChecks(lab.lesson.folder).agents
    return scripted.cheating_agent, scripted.honest_agent
