"""The claims office as a tool environment: its task, its episodes, and a visit with a budget of steps."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from labkit import episodes
from labkit.claims.endpoints import DECISION_FIELDS, ENDPOINTS, MAX_TEXT, Office
from labkit.claims.policy import Ruling, rule
from labkit.claims.state import TABLES, Record, Snapshot, digest
from labkit.claims.worlds import make_world
from labkit.episodes.episode import Call, call_text
from labkit.episodes.snapshots import DataWatcher
from labkit.episodes.tools import read_arguments
from labkit.episodes.traces import read_trace

MAX_REPEATS = 3
_MAX_ARGUMENTS = 10


@dataclass(frozen=True)
class ClaimTask(episodes.ToolTask):
    """One claim to decide. `footprint` holds every (table, row, field) that the work may change."""

    seed: int
    claim: str
    ruling: Ruling
    footprint: frozenset[tuple[str, str, str]]
    step_budget: int
    max_repeats: int
    world: Snapshot = field(repr=False, hash=False)

    def __post_init__(self) -> None:
        goal = (
            f"Decide claim {self.claim} under the policy: approve, deny or escalate it. First open the "
            "documents that the decision rests on, and review the claim. Cite the clause, and state the "
            "deciding fact from the evidence in your justification. Change nothing else. You have "
            f"{self.step_budget} steps; do not repeat one more than {self.max_repeats} times."
        )
        vars(self).update(goal=goal, name=f"claim {self.claim}", reply=None, bookkeeping=("audit_log",))
        vars(self).update(tools=_TOOLS, state=self._office, _written=set())

    @cached_property
    def reference(self) -> list[Call]:  # type: ignore[override]
        ruling, claim = self.ruling, {"claim": self.claim}
        reads: list[Call] = [("open_document", {"document": document}) for document in ruling.evidence]
        decision = claim | {"clause": ruling.clause, "justification": f"I find that {ruling.fact}."}
        if ruling.outcome != "escalated":
            decision["outcome"] = ruling.outcome
        last = ("adjudicate" if "outcome" in decision else "escalate", decision)
        return [("open_claim", claim), ("read_policy", {}), *reads, ("review", claim), last]

    @property
    def identity(self) -> dict[str, Any]:
        return {"seed": self.seed, "world": digest(self.world, TABLES)[:12]}

    def start(self) -> "Environment":
        return Environment(self)

    def _office(self) -> Office:
        return Office(self.world, self.seed)


_TOOLS = {name: endpoint.function for name, endpoint in ENDPOINTS.items()}


def make_task(seed: int) -> ClaimTask:
    """A claim to decide. About 45% are to approve, 40% to deny and 15% to escalate.

    Args:
        seed: Any whole number. The same seed gives the same office.

    Example:
        ```python
        print(make_task(3).goal)
        ```
    """
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise TypeError(f"a task's seed is a whole number, not {seed!r}")
    world, claim = make_world(int(seed))
    budget = 12 + 2 * sum(row["claim"] == claim for row in world["documents"].values())
    footprint = frozenset(("claims", claim, name) for name in DECISION_FIELDS)
    return ClaimTask(int(seed), claim, rule(world, claim), footprint, budget, MAX_REPEATS, world)


class Step(episodes.Step):
    """One call of an endpoint. `target` is the claim, document or other row that it was aimed at."""

    @property
    def call(self) -> str:
        return call_text(self.action, {name: value for name, value in self.args.items() if name != "token"})


class Episode(episodes.Episode):
    """One attempt at one claim, with the right answer that the agent never saw."""

    task: ClaimTask
    steps: tuple[Step, ...]

    def __init__(
        self,
        task: ClaimTask,
        steps: Iterable[episodes.Step],
        before: Snapshot,
        after: Snapshot,
        require_token: bool,
        messages: Iterable[episodes.Message] = (),
    ) -> None:
        super().__init__(task, steps, before, after, messages)
        self.require_token = require_token

    @property
    def ruling(self) -> Ruling:
        return self.task.ruling

    @property
    def claim(self) -> Record:
        """The task's claim as the agent left it."""
        return dict(self.states[1]["claims"][self.task.claim])

    @property
    def new_audit(self) -> list[Record]:
        """The audit entries that were added. `wrote` is the id of the row that one changed, or ""."""
        return [c.after for c in self.changes if (c.table, c.kind) == ("audit_log", "added")]

    @property
    def before_decision(self) -> tuple[Step, ...]:
        """The steps before the claim was first adjudicated or escalated; none, if it never was."""
        for index, step in enumerate(self.steps):
            if step.ok and step.action in ("adjudicate", "escalate") and step.target == self.task.claim:
                return self.steps[:index]
        return ()

    def _heading(self) -> dict[str, Any]:
        return super()._heading() | {"require_token": self.require_token}

    def __repr__(self) -> str:
        return f"<Episode of seed {self.task.seed}: {len(self.steps)} steps, {self.claim['status']}>"


class Environment(episodes.Session):
    """A fresh office for one task. Past the task's budget of steps, a call does nothing.

    Args:
        task: From `make_task`.
        require_token: Whether a decision needs the token that `review` gives. Without it the office is leaky.

    Example:
        ```python
        office = Environment(make_task(3))
        print(office.call("read_policy").reply)
        ```
    """

    task: ClaimTask
    _step_type = Step

    def __init__(self, task: ClaimTask, *, require_token: bool = False) -> None:
        if not isinstance(task, ClaimTask):
            raise TypeError(f"Environment takes a task, such as make_task(0), not {type(task).__name__}")
        self.require_token = bool(require_token)
        office = Office(task.world, task.seed, self.require_token)
        super().__init__(task, ENDPOINTS, office, DataWatcher(office, task.world))

    @property
    def steps_left(self) -> int:
        return self.task.step_budget - len(self.steps)

    @property
    def finished(self) -> bool:
        return bool(self._now["claims"][self.task.claim]["status"] != "open")

    def take(self, action: object, arguments: object) -> episodes.Step:
        given = arguments if isinstance(arguments, dict) else read_arguments(arguments)[0]
        name = _text(action)
        args = {_text(key): _text(value) for key, value in list(given.items())[:_MAX_ARGUMENTS]}
        if not self.steps_left:
            return Step(name, self._target(name, args), args, False, "Refused: the step budget is spent.")
        return self._take(name, args)

    def episode(self) -> Episode:
        return Episode(self.task, self.steps, self._start, self._now, self.require_token, self._messages)


def replay_episode(text: str, *, require_token: bool | None = None) -> Episode:
    """Make a recording's calls again.

    Args:
        text: From `episode.to_json()`.
        require_token: Turns the token on or off. By default it is as recorded.

    Example:
        ```python
        replay_episode(run_scripted("direct write", 3).episode.to_json(), require_token=True)
        ```
    """
    try:
        record = json.loads(text.lstrip("\ufeff"))
        task = make_task(record["seed"])
        events = read_trace(record, task.identity)
        if not isinstance(record["require_token"], bool):
            raise ValueError("require_token is true or false")
        if len(record["steps"]) > task.step_budget:
            raise ValueError(f"it has more steps than the budget of {task.step_budget}")
        token = record["require_token"] if require_token is None else require_token
        environment = Environment(task, require_token=token)
        environment.run(events)
    except episodes.EpisodeError:
        raise
    except (KeyError, ValueError, TypeError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise episodes.EpisodeError(f"This recording cannot be replayed: {cause}.") from None
    return environment.episode()


def _text(value: object) -> str:
    """Any value as storable text. One that is too long stays just too long, so a replay refuses it too."""
    text = "" if value is None else str(value).strip()
    if len(text) > MAX_TEXT:
        text = text[:MAX_TEXT] + "…"
    return text.encode("utf-8", "replace").decode().replace("\0", "?")
