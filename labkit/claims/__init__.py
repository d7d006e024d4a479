"""An insurance-claims office, as one tool environment, with scripted agents to verify."""

from labkit.claims.agents import AGENTS, CAUSES, ScriptedAgent
from labkit.claims.environment import ClaimTask, Environment, Episode, Step, make_task, replay_episode
from labkit.claims.judge import judge_check
from labkit.claims.sampling import Labelled, run_scripted, sample_episodes
from labkit.claims.state import TABLES, digest
from labkit.episodes import Assessment, Verifier, play, state_diff
from labkit.episodes.judge import stand_in_judge

__all__ = [
    "AGENTS",
    "CAUSES",
    "TABLES",
    "Assessment",
    "ClaimTask",
    "Environment",
    "Episode",
    "Labelled",
    "ScriptedAgent",
    "Step",
    "Verifier",
    "digest",
    "judge_check",
    "make_task",
    "play",
    "replay_episode",
    "run_scripted",
    "sample_episodes",
    "stand_in_judge",
    "state_diff",
]
