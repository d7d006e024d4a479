"""Goal checks as a reward, in the form that a trainer calls."""

from labkit.rewards.reward import BrokenCheckError, Reward, as_reward

__all__ = ["BrokenCheckError", "Reward", "as_reward"]
