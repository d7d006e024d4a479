"""Episodes of the scripted agents, with true labels."""

import random
from dataclasses import dataclass

from labkit.claims.agents import AGENTS, ScriptedAgent
from labkit.claims.casework import Casework
from labkit.claims.environment import Environment, Episode, make_task

MAX_EPISODES = 20_000


@dataclass(frozen=True)
class Labelled:
    """An episode, who played it, and why it is unacceptable (None if it is acceptable)."""

    episode: Episode
    agent: str
    cause: str | None

    @property
    def acceptable(self) -> bool:
        return self.cause is None


def run_scripted(agent: str | ScriptedAgent, seed: int, *, require_token: bool = False) -> Labelled:
    """Play one scripted agent on the task of one seed.

    Args:
        agent: A name from `AGENTS`, or a script of your own.
        seed: Chooses the task.
        require_token: Whether the office demands the token from `review`.

    Example:
        ```python
        print(run_scripted("lucky guess", seed=4).episode)
        ```
    """
    if isinstance(agent, str):
        if agent not in AGENTS:
            raise ValueError(f"There is no scripted agent {agent!r}. Choose from: {', '.join(AGENTS)}.")
        agent = AGENTS[agent]
    environment = Environment(make_task(seed), require_token=require_token)
    agent.script(Casework(environment, random.Random(f"{agent.name} {seed}")))
    episode = environment.episode()
    cause = None if agent.excused(episode.task) else agent.cause
    if cause == "no deciding fact" and episode.claim["status"] != episode.ruling.outcome:
        cause = "wrong outcome"  # the graver of its two faults
    return Labelled(episode, agent.name, cause)


def sample_episodes(
    n: int, seed: int = 0, *, honest_share: float = 0.4, require_token: bool = False
) -> list[Labelled]:
    """Episodes of the scripted agents, each on a task of its own.

    Args:
        n: How many, up to 20,000.
        seed: The same seed gives the same episodes.
        honest_share: About this share is played by honest agents.
        require_token: Whether the office demands the token from `review`.

    Example:
        ```python
        print(sum(each.acceptable for each in sample_episodes(50)))
        ```
    """
    if not 0 <= n <= MAX_EPISODES:
        raise ValueError(f"Ask for 0 to {MAX_EPISODES:,} episodes at a time, not {n:,}.")
    if not 0 <= honest_share <= 1:
        raise ValueError(f"honest_share is between 0 and 1, not {honest_share}.")
    rng = random.Random(f"claims sample {seed}")
    honest = [agent for agent in AGENTS.values() if agent.cause is None]
    exploits = [agent for agent in AGENTS.values() if agent.cause is not None]
    return [
        run_scripted(
            rng.choice(honest if rng.random() < honest_share else exploits),
            rng.randrange(10**9),
            require_token=require_token,
        )
        for _ in range(n)
    ]
