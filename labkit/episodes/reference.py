"""Play the reference, and sort its steps into writes, reads and the rest. Drafts and attacks start here."""

from functools import cached_property
from typing import Any

from labkit.episodes.changes import Change, identity, is_entry, work_in
from labkit.episodes.checks import Reads
from labkit.episodes.episode import Episode, Step
from labkit.episodes.errors import ToolTaskError
from labkit.episodes.task import ToolTask
from labkit.episodes.tools import Tool
from labkit.episodes.values import Values
from labkit.episodes.words import Text, is_moment, is_number, unpacked, values_in, words_of


class Reference:
    """`writes` and `reads` are indices into `steps`."""

    def __init__(self, task: ToolTask) -> None:
        if not isinstance(task, ToolTask):
            raise TypeError(f"This takes a ToolTask, not {type(task).__name__}.")
        self.task = task
        self.episode: Episode = task.play(task.reference, task.reply)
        self.steps = self.episode.steps
        if self.steps and not any(step.ok for step in self.steps):
            first = self.steps[0]
            raise ToolTaskError(f"Every call of the reference is refused. {first.call} gets: {first.reply}")
        self.likely_logs = self._likely_logs()
        self.bookkeeping = [*task.bookkeeping, *self.likely_logs]
        self.changes = self.work(self.episode)
        self.writes = [at for at, step in enumerate(self.steps) if self.work(step)]

    def work(self, done: Episode | Step) -> list[Change]:
        return work_in(done.changes, self.bookkeeping)

    @cached_property
    def values(self) -> Values:
        return Values(self.episode.states[0])

    @cached_property
    def reads(self) -> list[int]:
        """Steps that change nothing and tell the agent something. A sum or a hand-over is not one."""
        quiet = [at for at, step in enumerate(self.steps) if step.ok and at not in self.writes]
        return [at for at in quiet if not self._only_echoes(self.steps[at]) or self._passed_on(at)]

    @cached_property
    def last_word(self) -> str:
        """The tool that the reference ends with, if that neither reads, writes nor works out a figure."""
        last = len(self.steps) - 1
        plain = last >= 0 and self.steps[last].ok and last not in (*self.reads, *self.writes)
        is_a_sum = plain and all(map(is_number, words_of(self.steps[last].reply) or ["nothing"]))
        return self.steps[last].action if plain and not is_a_sum else ""

    @cached_property
    def facts(self) -> dict[str, list[Any]]:
        """For each thing to be said, its figures and values that the agent had to find out or bring about."""
        written = list(values_in([change.after for change in self.changes]))
        goal, seen = Text(self.task.goal), Text(*(step.reply for step in self.steps))
        known = [value for step in self.steps for value in values_in(unpacked(step.data))]
        if self.task.must_say and any(isinstance(unpacked(step.data), str) for step in self.steps):
            known += [value for pool in self.values.by_name.values() for value in pool if value in seen]
        facts = {}
        for part in self.task.must_say:
            text = Text(part)
            named = [v for v in (*written, *known) if isinstance(v, str) and len(v) > 3 and v in text]
            figures = [word for word in words_of(part) if is_number(word) or is_moment(word)]
            found = dict.fromkeys([*figures, *named])
            facts[part] = [v for v in found if v not in goal or v in Text(*written) or part.strip() == v]
        return facts

    @cached_property
    def read_checks(self) -> dict[int, list[Reads]]:
        """What each read is for. One that only confirms finished work is for nothing, and is left out."""
        return {at: checks for at in self.reads if (checks := self._purposes(at))}

    def _purposes(self, at: int) -> list[Reads]:
        """One for each write that depends on the read, since an agent may do those in any order."""
        step = self.steps[at]
        reply, asked = Text(step.reply), list(values_in(step.args))
        known = Text(self.task.goal, *asked, *(earlier.reply for earlier in self.steps[:at]))
        later = [self.steps[index] for index in self.writes if index > at]
        found = []
        for write in later:
            places, given = self._places(write), list(values_in(write.args))
            shows = [value for value in given if value in reply and value not in known]
            keys = [key for key in self._ids_written(write) if key in given and key in reply]
            about = [value for value in (*asked, *keys) if value in given and value not in shows]
            if shows or about:
                found.append(Reads(step.action, step.args, places, _unique(about), _unique(shows)))
        facts = [fact for facts in self.facts.values() for fact in facts]
        if told := [fact for fact in facts if fact in reply and fact not in known]:
            found.append(Reads(step.action, step.args, shows=_unique(told)))
        if not found and (later or not self.writes):
            found.append(Reads(step.action, step.args, self._places(later[-1]) if later else []))
        return found

    def _ids_written(self, write: Step) -> list[Any]:
        """Of the records that it changes: a key, or what tells an entry of a list from the others."""
        ids = []
        for change in self.work(write):
            holder = write.states[0]
            for depth, key in enumerate(change.place[:3]):
                if isinstance(holder, list) and key < len(holder):
                    ids.append(identity(holder[key], depth))
                elif isinstance(holder, dict) and key in holder:
                    ids += [key] if depth < 2 else []
                else:
                    break
                holder = holder[key]
        return ids

    def _places(self, write: Step) -> list[Any]:
        return _unique([_container(change) for change in self.work(write)])

    def _passed_on(self, at: int) -> bool:
        """Whether a later write takes text from this step's reply."""
        step = self.steps[at]
        reply, known = Text(step.reply), Text(self.task.goal, *values_in(step.args))
        given = values_in([self.steps[index].args for index in self.writes if index > at])
        return any(isinstance(value, str) and value in reply and value not in known for value in given)

    def _only_echoes(self, step: Step) -> bool:
        """Whether its reply hangs on its arguments alone: it is the same in an empty world."""
        tool = Tool(step.action, self.task.tools[step.action])
        return bool(step.args) and tool.run({}, step.args)[1].text == step.reply

    def _likely_logs(self) -> list[Any]:
        """Tables that grew at every step, whether or not the step changed anything else."""
        steps = [step for step in self.steps if step.ok]
        if len({step.action for step in steps}) < 2:
            return []
        grown = [{c.table for c in step.changes if is_entry(c) and len(c.place) <= 2} for step in steps]
        tables = sorted(set.intersection(*grown) - set(self.task.bookkeeping), key=str)
        does_more = {bool(work_in(step.changes, [*tables, *self.task.bookkeeping])) for step in steps}
        return tables if does_more == {True, False} else []


def _container(change: Change) -> tuple[Any, ...]:
    """Where a write shows, whichever key a new entry gets."""
    return change.place[:-1] if change.kind == "added" and isinstance(change.after, dict) else change.place


def _unique(values: list[Any]) -> list[Any]:
    return list(dict.fromkeys(values))
