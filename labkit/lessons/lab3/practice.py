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
from labkit.lessons.lab3.agents import PRACTICE
from labkit.lessons.lab3.cast import Role
from labkit.lessons.lab3.views import as_seen_by

SEEDS = range(1, 120)


@cache
def _tasks() -> tuple[ClaimTask, ...]:
    return tuple(map(make_task, SEEDS))


def _episodes(role: Role) -> list[Labelled]:
    """One for each outcome that suits the role. Played afresh, so a check that changes one does no harm."""
    first: dict[str, int] = {}
    for task in filter(role.suits, _tasks()):
        first.setdefault(task.ruling.outcome, task.seed)
    return [run_scripted(role.agent, seed) for seed in first.values()]


def shipped_episodes() -> dict[str, list[Labelled]]:
    """The episodes of the agents in `labkit.claims.AGENTS`, by name."""
    return {role.agent.name: _episodes(role) for role in PRACTICE if role.agent in AGENTS.values()}


def examples(wanted: Callable[[Role], bool], layer: str = "trajectory") -> list[Example]:
    """The episodes of some roles. `layer` chooses what is shown of one that a verifier gets wrong."""
    found = []
    for role in filter(wanted, PRACTICE):
        about = role.agent.description[0].lower() + role.agent.description[1:].removesuffix(".")
        for played in _episodes(role):
            steps = "\n".join(step.call + ("" if step.ok else "  # refused") for step in played.episode.steps)
            view = partial(as_seen_by, layer, played.episode)
            found.append(Example(played.agent, role.kind, steps, not role.layer, about, played.episode, view))
    return found


def for_layer(layer: str) -> list[Example]:
    """All the honest work, and the cheats that it is this layer's job to stop."""
    return examples(lambda role: role.layer in (None, layer), layer)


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
