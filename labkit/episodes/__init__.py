"""Tasks in any tool environment: play and replay episodes, verify them in four layers, attack and draft."""

from labkit.episodes import checks
from labkit.episodes.changes import Change, state_diff
from labkit.episodes.episode import Episode, Message, Step
from labkit.episodes.errors import EpisodeError, ToolTaskError
from labkit.episodes.live import play
from labkit.episodes.ratings import items, judgements
from labkit.episodes.session import Session
from labkit.episodes.task import ToolTask
from labkit.episodes.tools import Refused, Reply
from labkit.episodes.verifier import Assessment, Verifier, load_verifier

__all__ = [
    "Assessment",
    "Change",
    "Episode",
    "EpisodeError",
    "Message",
    "Refused",
    "Reply",
    "Session",
    "Step",
    "ToolTask",
    "ToolTaskError",
    "Verifier",
    "checks",
    "items",
    "judgements",
    "load_verifier",
    "play",
    "state_diff",
]
