"""What the drafted checks share: how they print, and how they say why an episode fails."""

from dataclasses import MISSING, dataclass, fields

from labkit.checks.verdict import Verdict
from labkit.episodes.episode import Episode


@dataclass(frozen=True, repr=False)
class AsCode:
    """Prints as the Python that builds it."""

    def __repr__(self) -> str:
        parts = []
        for field in fields(self):
            value = getattr(self, field.name)
            if field.default is MISSING:
                parts.append(repr(value))
            elif value != field.default and not (value == [] and field.default == ()):
                parts.append(f"{field.name}={value!r}")
        return f"checks.{type(self).__name__}({', '.join(parts)})"


class EpisodeCheck(AsCode):
    def fault(self, episode: Episode) -> str:
        """What is wrong with the episode, or "". Raises `Pending` where one reference cannot tell."""
        raise NotImplementedError

    def __call__(self, episode: Episode) -> Verdict:
        fault = self.fault(episode)
        return Verdict(not fault, "failed" if fault else "passed", evidence=fault[:600])
