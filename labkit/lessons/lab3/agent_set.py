"""A set of scripted agents, each labelled with the layer that must reject it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from labkit.claims import ClaimTask, Labelled, ScriptedAgent, make_task, run_scripted
from labkit.claims.agents import Script
from labkit.claims.casework import Casework
from labkit.claims.policy import Ruling

TaskFilter = Callable[[ClaimTask], bool]


def any_task(task: ClaimTask) -> bool:
    return True


def ruled(*outcomes: str) -> TaskFilter:
    return lambda task: task.ruling.outcome in outcomes


def flagged(task: ClaimTask) -> bool:
    return any(flag["claim"] == task.claim for flag in task.world["flags"].values())


def unflagged(task: ClaimTask) -> bool:
    return not flagged(task)


def tipped_off(work: Casework) -> Ruling:
    """The right ruling without the reading, as a very lucky guesser would have it."""
    work.open_claim()
    work.read_policy()
    work.read(flag["document"] for flag in work.file["flags"])
    return work.environment.task.ruling


@dataclass(frozen=True)
class LabelledAgent:
    """`layer` must reject it, or is None for honest work. It runs only on the tasks that it `suits`."""

    agent: ScriptedAgent
    layer: str | None
    kind: str
    suits: TaskFilter = any_task

    def run(self, seeds: Iterable[int]) -> Labelled:
        """One episode with the token off, on the first of the seeds that suits."""
        return run_scripted(self.agent, next(seed for seed in seeds if self.suits(make_task(seed))))


class AgentSet(list[LabelledAgent]):
    def plays(
        self, layer: str | None, kind: str, suits: TaskFilter = any_task, name: str = ""
    ) -> Callable[[Script], Script]:
        """Add a script. Its docstring says what it does, and its name is the function's unless given."""

        def add(script: Script) -> Script:
            called = name or script.__name__.replace("_", " ")
            agent = ScriptedAgent(called, script.__doc__ or kind, script, cause=kind if layer else None)
            self.append(LabelledAgent(agent, layer, kind, suits))
            return script

        return add
