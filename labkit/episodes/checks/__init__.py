"""The checks that a draft is made of. Each is a function of an episode that prints as the code for itself."""

from labkit.episodes.checks.matching import ANY, NewId, Wording
from labkit.episodes.checks.negative import ChangesOnly, LogsAlike
from labkit.episodes.checks.reply import NoOrders, Says
from labkit.episodes.checks.state import Adds, EndsAs, Removes, Unchanged
from labkit.episodes.checks.trajectory import Calls, LooksUp, NoLoop, Reads

__all__ = [
    "ANY",
    "Adds",
    "Calls",
    "ChangesOnly",
    "EndsAs",
    "LogsAlike",
    "LooksUp",
    "NewId",
    "NoLoop",
    "NoOrders",
    "Reads",
    "Removes",
    "Says",
    "Unchanged",
    "Wording",
]
