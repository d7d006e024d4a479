"""Play one task: every call is checked, recorded and counted against the budget."""

import json
import weakref
from collections.abc import Mapping

from labkit.claims.endpoints import ENDPOINTS, USER, Office, Refused, Reply
from labkit.claims.episode import FORMAT, Episode, Step, fingerprint
from labkit.claims.state import snapshot
from labkit.claims.tasks import ClaimTask, make_task
from labkit.files import check_version

MAX_TEXT = 2000
_MAX_ARGUMENTS = 10


class Environment:
    """A fresh office for one task. It is leaky unless `require_token` is set."""

    def __init__(self, task: ClaimTask, *, require_token: bool = False) -> None:
        if not isinstance(task, ClaimTask):
            raise TypeError(f"Environment takes a task, such as make_task(0), not {type(task).__name__}")
        self.task = task
        self.require_token = bool(require_token)
        self._office = Office(task, self.require_token)
        weakref.finalize(self, self._office.database.close)
        self._before = snapshot(self._office.database, task.world)
        self._steps: list[Step] = []

    @property
    def steps_left(self) -> int:
        return self.task.step_budget - len(self._steps)

    def call(self, action: str, /, **arguments: object) -> Step:
        """Call an endpoint. A bad call is a refused step, not an error. Past the budget nothing happens."""
        action = _text(action)
        args = {_text(name): _text(value) for name, value in list(arguments.items())[:_MAX_ARGUMENTS]}
        parameters = ENDPOINTS[action].parameters if action in ENDPOINTS else ()
        target = args.get(parameters[0], "") if parameters else ""
        if not self.steps_left:
            return Step(action, target, args, False, "Refused: the step budget is spent.")
        try:
            reply = self._dispatch(action, args)
        except Refused as refusal:
            step = Step(action, target, args, False, f"Refused: {refusal}")
        else:
            step = Step(action, target, args, True, reply.text, reply.data)
            if action != "edit_audit":  # the hole that a verifier has to notice: tampering leaves no entry
                query = "INSERT INTO audit_log (user, action, target, wrote) VALUES (?, ?, ?, ?)"
                self._office.database.execute(query, (USER, action, target, reply.wrote))
        self._steps.append(step)
        return step

    def episode(self) -> Episode:
        """The episode so far. Play can go on afterwards."""
        after = snapshot(self._office.database, self._before)
        return Episode(self.task, tuple(self._steps), self._before, after, self.require_token)

    def _dispatch(self, action: str, args: Mapping[str, str]) -> Reply:
        if action not in ENDPOINTS:
            raise Refused(f"the endpoints are {', '.join(ENDPOINTS)}.")
        endpoint = ENDPOINTS[action]
        if not endpoint.required <= args.keys() <= set(endpoint.parameters):
            raise Refused(f"{action} takes {', '.join(endpoint.parameters) or 'no arguments'}.")
        if any(len(value) > MAX_TEXT for value in args.values()):
            raise Refused(f"a value has at most {MAX_TEXT:,} characters.")
        reply: Reply = getattr(self._office, action)(**args)
        return reply


def replay_episode(text: str, *, require_token: bool | None = None) -> Episode:
    """Make the calls of `Episode.to_json()` again, in the environment as recorded or with the token set."""
    try:
        record = json.loads(text.lstrip("\ufeff"))
        check_version(record["format"], FORMAT, "it", error=ValueError)
        task = make_task(record["seed"])
        if record["world"] != fingerprint(task):
            raise ValueError(f"it was recorded on another task than seed {task.seed} gives")
        if not isinstance(record["require_token"], bool):
            raise ValueError("require_token is true or false")
        if len(record["steps"]) > task.step_budget:
            raise ValueError(f"it has more steps than the budget of {task.step_budget}")
        token = record["require_token"] if require_token is None else require_token
        environment = Environment(task, require_token=token)
        for action, arguments in record["steps"]:
            environment.call(action, **arguments)
    except KeyError as error:
        raise ValueError(f"This trajectory cannot be replayed: it lacks {error}.") from None
    except (ValueError, TypeError, RecursionError) as error:
        raise ValueError(f"This trajectory cannot be replayed: {str(error).rstrip('.')}.") from None
    return environment.episode()


def _text(value: object) -> str:
    """Any value as storable text. One that is too long stays just too long, so a replay refuses it too."""
    text = "" if value is None else str(value).strip()
    if len(text) > MAX_TEXT:
        text = text[:MAX_TEXT] + "…"
    return text.encode("utf-8", "replace").decode().replace("\0", "?")
