"""Goal checks as a trainer's reward, and the audit of a task set whose own tests are the reward."""

from labkit.rewards.reward import BrokenCheckError, Reward, as_reward

__all__ = ["BrokenCheckError", "Reward", "as_reward"]
