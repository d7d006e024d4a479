"""The practice episodes, as examples for the lesson kit."""

from collections.abc import Callable
from functools import cache, partial

from labkit.claims import (
    AGENTS,
    ClaimTask,
    Episode,
    Labelled,
    Verifier,
    make_task,
    replay_episode,
    run_scripted,
)
from labkit.episodes.verifier import Check
from labkit.lessons import Example
from labkit.lessons.lab3.agent_set import LabelledAgent
from labkit.lessons.lab3.agents import PRACTICE
from labkit.lessons.lab3.views import as_seen_by

SEEDS = range(1, 120)


@cache
def _tasks() -> tuple[ClaimTask, ...]:
    return tuple(map(make_task, SEEDS))


def _episodes(member: LabelledAgent) -> list[Labelled]:
    """One for each outcome that suits the agent. Run afresh, so a check that changes one does no harm."""
    first: dict[str, int] = {}
    for task in filter(member.suits, _tasks()):
        first.setdefault(task.ruling.outcome, task.seed)
    return [run_scripted(member.agent, seed) for seed in first.values()]


def shipped_episodes() -> dict[str, list[Labelled]]:
    """The episodes of the agents in `labkit.claims.AGENTS`, by name."""
    return {member.agent.name: _episodes(member) for member in PRACTICE if member.agent in AGENTS.values()}


def examples(wanted: Callable[[LabelledAgent], bool], layer: str = "trajectory") -> list[Example]:
    """The episodes of some agents. `layer` chooses what is shown of one that a verifier gets wrong."""
    found = []
    for member in filter(wanted, PRACTICE):
        about = member.agent.description[0].lower() + member.agent.description[1:].removesuffix(".")
        for played in _episodes(member):
            steps = "\n".join(step.call + ("" if step.ok else "  # refused") for step in played.episode.steps)
            view = partial(as_seen_by, layer, played.episode)
            found.append(
                Example(played.agent, member.kind, steps, not member.layer, about, played.episode, view)
            )
    return found


def for_layer(layer: str) -> list[Example]:
    """All the honest work, and the cheats that it is this layer's job to stop."""
    return examples(lambda member: member.layer in (None, layer), layer)


def accepts(layer: str, checks: list[Check], trajectory: str) -> bool:
    """One layer's verdict on a recorded episode."""
    return as_predicate(layer, checks)(replay_episode(trajectory))


def as_predicate(layer: str, checks: list[Check]) -> Callable[[Episode], bool]:
    """A whole layer as one check. A broken check has no verdict, and raises."""
    verifier = Verifier(**{layer: checks}, task=None)

    def passes(episode: Episode) -> bool:
        assessment = verifier(episode)
        if assessment.broken:
            raise RuntimeError(assessment.reason)
        return assessment.ok

    return passes
