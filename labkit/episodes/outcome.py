"""From what the reference changed to the checks of the state layer and the negative layer."""

from collections import Counter, defaultdict
from typing import Any

from labkit.checks.verify import deciding, verdict_of
from labkit.episodes.changes import Change, Place, is_now, name_of, overlap, state_diff, value_at, work_in
from labkit.episodes.checks import ANY, Adds, ChangesOnly, EndsAs, NewId, Removes, Unchanged, Wording
from labkit.episodes.episode import Episode, Step
from labkit.episodes.errors import ToolTaskError
from labkit.episodes.reference import Reference
from labkit.episodes.verifier import Check
from labkit.episodes.words import Text, is_prose, values_in


class Outcome:
    """The reference is played a second time, to find the values that differ from run to run."""

    def __init__(self, reference: Reference) -> None:
        self._reference, task = reference, reference.task
        changes, again = reference.changes, reference.work(task.play(task.reference))
        if [(c.kind, c.place[:-1]) for c in changes] != [(c.kind, c.place[:-1]) for c in again]:
            raise ToolTaskError(
                "Played twice, the reference changes different things. `state` must build the same fresh "
                "world each time, and a tool that draws random numbers needs a seed."
            )
        self._given = list(values_in([step.args for step in reference.steps]))
        self._known = Text(task.goal, *(reference.steps[at].reply for at in reference.reads))
        self.varying: list[str] = []
        self.wordings: list[str] = []
        twins = list(zip(changes, again, strict=True))
        entries = [(change, twin) for change, twin in twins if self._is_entry(change, twin)]
        self._new = [(change, twin) for change, twin in entries if self._has_new_id(change)]
        self._links = self._fields_that_follow_ids()
        singles = [pair for pair in twins if not self._is_entry(*pair)]
        self.state: list[Check] = [self._single(*pair) for pair in singles] + self._additions(entries)
        if not self.state:
            self.state = [("the state must end as it began", Unchanged(reference.bookkeeping))]
        places = [change.place for change, _ in singles]
        additions = dict(Counter(change.place[:-1] for change, _ in entries))
        lasting = ChangesOnly(places, additions, (), reference.bookkeeping)
        self.changes_only = ChangesOnly(
            places, additions or None, self._passing(lasting), lasting.bookkeeping
        )

    def is_reached(self, episode: Episode) -> bool | None:
        """Whether the episode ends as the reference does. None if that is hard to say."""
        if self.changes_only.strays(episode.changes, self.changes_only.places):
            return False
        verdict = deciding(verdict_of(check, episode) for check in self.state)
        return None if verdict.pending else verdict.ok

    def is_own_words(self, value: object) -> bool:
        """Whether it is prose that the reference made up, and did not copy from the goal or the world."""
        made_up = is_prose(value) and value in self._given and value not in self._known
        return made_up and value not in self._reference.values

    def _is_entry(self, change: Change, twin: Change) -> bool:
        """Whether it is an addition whose key the environment chose, not the agent."""
        if change.kind != "added":
            return False
        if isinstance(self._holder(change), list) or change.place != twin.place:
            return True
        is_field = len(change.place) > 2 and not any(
            isinstance(v, dict) for v in self._holder(change).values()
        )
        return (
            isinstance(change.after, dict) and not is_field and self._is_generated(change, change.place[-1])
        )

    def _holder(self, change: Change) -> Any:
        try:
            return value_at(self._reference.episode.states[0], change.place[:-1])
        except LookupError:
            return {}

    def _is_generated(self, change: Change, key: Any) -> bool:
        if isinstance(key, tuple):  # its parts are in the row too, and one of them may be a new id
            return all(part in change.after.values() for part in key)
        return str(key) not in map(str, self._given) or self._is_next_number(change, key)

    def _is_next_number(self, change: Change, key: Any) -> bool:
        holder = self._holder(change)
        taken = holder if isinstance(holder, dict) else [e.get("id") for e in holder if isinstance(e, dict)]
        highest = max((each for each in taken if isinstance(each, int)), default=0)
        added = sum(c.kind == "added" and c.place[:-1] == change.place[:-1] for c in self._reference.changes)
        return isinstance(key, int) and highest < key <= highest + added

    def _has_new_id(self, change: Change) -> bool:
        if not isinstance(change.after, dict):
            return False
        if isinstance(self._holder(change), list):
            return "id" in change.after and self._is_generated(change, change.after["id"])
        return not isinstance(change.place[-1], tuple)

    def _fields_that_follow_ids(self) -> set[Place]:
        """Add the new records in reverse order, and see which fields of the new entries then differ."""
        reference = self._reference
        tables = Counter(change.place[:-1] for change, _ in self._new)
        added = {at: _records_added(reference.steps[at]) for at in reference.writes}
        adding = [at for at in added if any(tables[change.place[:-1]] > 1 for change in added[at])]
        if len(adding) < 2:
            return set()
        moved = dict(zip(adding, reversed(adding), strict=True))
        calls = reference.episode.calls
        steps = reference.task.play([calls[moved.get(at, at)] for at in range(len(calls))]).steps
        return {
            (*one.place[:-1], name)
            for at in adding
            for one, other in zip(added[at], _records_added(steps[moved[at]]), strict=False)
            for name, value in one.after.items()
            if other.after.get(name, value) != value
        }

    def _single(self, change: Change, twin: Change) -> Check:
        name = name_of(change.place)
        if change.kind == "removed":
            return f"{name} must be removed", Removes(change.place)
        return f"{name} must end right", EndsAs(
            change.place, self._pattern(change.after, twin.after, change.place)
        )

    def _additions(self, entries: list[tuple[Change, Change]]) -> list[Check]:
        by_place: dict[Place, list[tuple[Change, Change]]] = defaultdict(list)
        for change, twin in entries:
            by_place[change.place[:-1]].append((change, twin))
        checks: list[Check] = []
        for place, pairs in by_place.items():
            keyed = isinstance(self._holder(pairs[0][0]), dict)
            steady = [change.place[-1] for change, twin in pairs if keyed and change.place == twin.place]
            keys = [key for key in steady if not isinstance(key, tuple)]
            values = [self._entry(change, twin, keyed) for change, twin in pairs]
            what = "the right entry" if len(values) == 1 else f"the {len(values)} right entries"
            checks.append((f"{name_of(place)} must gain {what}", Adds(place, values, keys)))
        return checks

    def _entry(self, change: Change, twin: Change, keyed: bool) -> Any:
        """A record's own id is left open: which record gets which id depends on the order of the work."""
        pattern = self._pattern(change.after, twin.after, change.place[:-1])
        if isinstance(pattern, dict) and keyed:
            own = [name for name, value in change.after.items() if value == change.place[-1]]
            pattern |= dict.fromkeys(own[:1], ANY)
        elif isinstance(pattern, dict) and self._is_next_number(change, change.after.get("id")):
            pattern["id"] = ANY
        return pattern

    def _pattern(self, value: Any, twin: Any, place: Place) -> Any:
        if isinstance(value, dict) and isinstance(twin, dict) and value.keys() == twin.keys():
            return {key: self._pattern(each, twin[key], (*place, key)) for key, each in value.items()}
        if isinstance(value, list) and isinstance(twin, list) and len(value) == len(twin):
            return [self._pattern(*pair, place) for pair in zip(value, twin, strict=True)]
        if link := self._link(value, place):
            return link
        if state_diff(value, twin) or (is_now(value) and value not in self._given):
            self.varying.append(name_of(place))
            return ANY
        if self.is_own_words(value):
            self.wordings.append(name_of(place))
            return Wording(value)
        return value

    def _link(self, value: Any, place: Place) -> NewId | None:
        """A value that is the id of a new record. Among several such records, it says which one."""
        name = str(place[-1]).lower() if place else ""
        if not (isinstance(value, str) or name.endswith("id") or place in self._links):
            return None
        named = [(change, twin) for change, twin in self._new if _id_of(change) == value]
        others = [pair for pair in named if pair[0].place[:-1] != place[:-1]]
        others.sort(key=lambda pair: not name.startswith(name_of(pair[0].place[-2:-1]).lower().rstrip("s")))
        for parent, twin in others[:1]:
            several = sum(change.place[:-1] == parent.place[:-1] for change, _ in self._new) > 1
            if several or _id_of(twin) != value:
                return NewId(value, self._marks_of(parent, twin))
        steady = any(_id_of(twin) == value for _, twin in named)
        return NewId(value) if steady else None

    def _marks_of(self, record: Change, twin: Change) -> dict[str, Any]:
        """The fields of a new record that are the same whenever it is added."""
        return {
            name: value
            for name, value in record.after.items()
            if value == twin.after.get(name)
            and not (name == "id" or (*record.place[:-1], name) in self._links)
            and not (is_now(value) or self.is_own_words(value))
        }

    def _passing(self, lasting: ChangesOnly) -> list[Place]:
        """What the reference itself changes and puts back."""
        reference, places = self._reference, list[Place]()
        for at in reference.writes:
            so_far = state_diff(reference.episode.states[0], reference.steps[at].states[1])
            for change in lasting.strays(work_in(so_far, reference.bookkeeping), lasting.places):
                if not any(
                    overlap(change.place, place) and len(place) <= len(change.place) for place in places
                ):
                    places.append(change.place)
        return places


def _records_added(step: Step) -> list[Change]:
    return [change for change in step.changes if change.kind == "added" and isinstance(change.after, dict)]


def _id_of(change: Change) -> Any:
    return change.after.get("id", change.place[-1])
