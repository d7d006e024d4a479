"""The two things that can be at fault: the task, or an episode that was handed to it."""


class ToolTaskError(ValueError):
    """The task cannot be used as it is written. The message names the cause and the fix."""


class EpisodeError(ValueError):
    """Calls or a trace cannot be played: they are malformed, or past a limit of size."""
