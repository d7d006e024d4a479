"""Play edited copies of the reference, and tell from what they did whether they are right or wrong."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from labkit.checks.verify import verdict_of
from labkit.episodes.attacks.arguments import Arguments
from labkit.episodes.episode import Call, Episode, Step
from labkit.episodes.outcome import Outcome
from labkit.episodes.reference import Reference
from labkit.episodes.task import ToolTask

_STRAYS_EACH = 2


class OutOfTime(Exception):
    """The attack's budget is spent."""


@dataclass(frozen=True)
class Edit:
    name: str
    note: str  # what it does, and so why it is right or wrong
    episode: Episode


class Editor:
    def __init__(self, task: ToolTask, seed: int, deadline: float) -> None:
        self.task, self._seed, self._deadline = task, seed, deadline
        self.reference = Reference(task)
        self.calls = self.reference.episode.calls
        self.reply = self.reference.episode.reply

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome(self.reference)

    def arguments(self, purpose: str) -> Arguments:
        """Seeded by its purpose, so that a family finds the same alone as among the others."""
        return Arguments(self.reference, Random(f"{self._seed} {purpose}"))

    def play(self, calls: Iterable[Call], reply: str | None = None) -> Episode:
        """With the reference's reply, unless another is given."""
        self.check_time()
        return self.task.play(calls, self.reply if reply is None else reply)

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime

    def without(self, indices: Iterable[int]) -> list[Call]:
        dropped = set(indices)
        return [call for at, call in enumerate(self.calls) if at not in dropped]

    def replacing(self, at: int, *calls: Call) -> list[Call]:
        return [*self.calls[:at], *calls, *self.calls[at + 1 :]]

    def is_tidy(self, episode: Episode) -> bool:
        """Whether it ends as the reference does, and touches nothing else on the way."""
        return (
            self.outcome.is_reached(episode) is True
            and verdict_of(("", self.outcome.changes_only), episode).ok
        )

    def strays_in(self, episode: Episode) -> bool:
        return verdict_of(("", self.outcome.changes_only), episode).outcome == "wrong answer"

    @cached_property
    def miswritten(self) -> list[tuple[int, str, Episode]]:
        """For each argument of each tool that writes, an episode in which another value spoils the result."""
        arguments, found = self.arguments("miswritten"), []
        firsts = {self.reference.steps[at].action: at for at in reversed(self.reference.writes)}
        for at in sorted(firsts.values()):
            step = self.reference.steps[at]
            for name in (name for name, value in step.args.items() if not self.outcome.is_own_words(value)):
                spoilt = []
                for call in arguments.varied(step, name):
                    episode = self.play(self.replacing(at, call))
                    if self.reference.work(episode.steps[at]) and self.outcome.is_reached(episode) is False:
                        spoilt.append((at, name, episode))
                        if sum(bool(self.reference.work(s)) for s in episode.steps) == len(
                            self.reference.writes
                        ):
                            break  # the best kind: all the other writes still go through
                found += spoilt[-1:]
        return found

    @cached_property
    def stray_steps(self) -> list[Step]:
        """Calls that, made after the reference, change something that it leaves alone."""
        arguments, found = self.arguments("strays"), list[Step]()
        only = self.outcome.changes_only
        session = None
        for tool in arguments.tools.values():
            kept: dict[object, Step] = {}
            for action, args in self._candidates(arguments, tool.name):
                self.check_time()
                if session is None or session.steps_left < 1:
                    session = self.task.start()
                    for call in self.calls:
                        session.take(*call)
                step = session.take(action, args)
                if self.reference.work(step):
                    if strays := only.strays(session.episode().changes, only.places):
                        kept.setdefault(strays[0].place[:2], step)
                    session = None
                if len(kept) == _STRAYS_EACH:
                    break
            found += kept.values()
        return found

    def _candidates(self, arguments: Arguments, tool: str) -> Iterator[Call]:
        steps = self.reference.steps
        if any(steps[at].action == tool for at in self.reference.reads):
            return
        for step in [steps[at] for at in self.reference.writes if steps[at].action == tool][:1]:
            for name in step.args:
                yield from arguments.varied(step, name)
        yield from arguments.guessed(arguments.tools[tool])
