"""Play a claims task by hand, through the same endpoints that an agent calls."""

from collections.abc import Callable
from functools import partial

import ipywidgets

from labkit.claims import ClaimTask, Environment, Episode
from labkit.claims.endpoints import CLAIM_FIELDS, ENDPOINTS
from labkit.widgets import html, live
from labkit.widgets.episode_view import diff_html, trajectory_html


class ClaimsDesk:
    """`on_step` gets the episode after every call, and returns what to show about it.

    `require_token` may be a function, which is asked before each call. A new answer starts the claim again.
    """

    def __init__(
        self,
        task: ClaimTask,
        on_step: Callable[[Episode], object],
        *,
        require_token: bool | Callable[[], bool] = False,
    ) -> None:
        self._token_is_on = require_token if callable(require_token) else lambda: bool(require_token)
        self.environment = Environment(task, require_token=self._token_is_on())
        self._on_step = on_step
        self._action = "open_claim"
        self._values = {"claim": task.claim}
        self._form = ipywidgets.VBox()
        self.result = live.panel()
        self.pick(self._action)
        self._refresh()

    def show(self) -> None:
        goal = html.card("What the agent is told", self.environment.task.goal)
        endpoints = live.Choice(list(ENDPOINTS), self.pick, self._action)
        buttons = live.row(
            live.button("Send", self.send, primary=True), live.button("Start again", self.reset)
        )
        parts = [live.panel(goal), endpoints.widget, self._form, buttons, self.result]
        rows = [(f"{name}({', '.join(e.parameters)})", e.summary) for name, e in ENDPOINTS.items()]
        static = html.stack(goal, html.table(("Endpoint", "Does"), rows, "Run this cell to play by hand."))
        live.show_widget(ipywidgets.VBox(parts), static)

    def pick(self, action: str) -> None:
        self._action = action
        endpoint = ENDPOINTS[action]
        self._form.children = [live.panel(endpoint.summary), *map(self._input, endpoint.parameters)]

    def enter(self, parameter: str, value: str) -> None:
        self._values[parameter] = value
        if parameter == "field":  # what the last input, `value`, can be depends on the field
            self._form.children = [*self._form.children[:-1], self._input("value")]

    def send(self) -> None:
        switched = self._token_is_on() != self.environment.require_token
        if switched:
            self.environment = Environment(self.environment.task, require_token=self._token_is_on())
        arguments = {name: self._values.get(name, "") for name in ENDPOINTS[self._action].parameters}
        step = self.environment.call(self._action, **arguments)
        if "token" in step.data:
            self._values["token"] = step.data["token"]
        self._refresh("The setting changed, so the claim was started again. " if switched else "")

    def reset(self) -> None:
        task = self.environment.task
        self.environment = Environment(task, require_token=self._token_is_on())
        self._values = {"claim": task.claim}
        self.pick(self._action)
        self._refresh()

    def _options(self, parameter: str) -> dict[str, str]:
        """The values to offer as buttons, by label. With none, the parameter is typed."""
        task = self.environment.task
        if parameter == "document":
            rows = task.world["documents"].values()
            return {f"{row['id']} {row['title']}": row["id"] for row in rows if row["claim"] == task.claim}
        edits_status = self._action == "update_claim" and self._values.get("field") == "status"
        values = {
            "claim": sorted(task.world["claims"]),
            "clause": list(task.world["clauses"]),
            "outcome": ["approved", "denied"],
            "field": CLAIM_FIELDS,
            "value": ["approved", "denied", "escalated"] if edits_status else [],
            "key": [*task.world["config"], *task.world["clauses"]],
            "user": list(task.world["users"]),
            "permission": ["adjudicate", "approve_large"],
            "granted": ["yes", "no"],
            "flag": list(task.world["flags"]),
            "status": ["raised", "cleared"],
        }
        return {value: value for value in values.get(parameter, ())}

    def _input(self, parameter: str) -> ipywidgets.Widget:
        enter = partial(self.enter, parameter)
        if options := self._options(parameter):
            picked = next((label for label, v in options.items() if v == self._values.get(parameter)), None)
            if picked is None:
                self._values.pop(parameter, None)
            choice = live.Choice(list(options), lambda label: enter(options[label]), picked)
            return live.row(ipywidgets.Label(parameter, layout={"width": "7em"}), choice.widget)
        box = ipywidgets.Text(
            self._values.get(parameter, ""),
            description=parameter,
            layout={"width": "95%", "max_width": "50em"},
            style={"description_width": "7em"},
        )
        box.observe(lambda change: enter(change["new"]), "value")
        return box

    def _refresh(self, news: str = "") -> None:
        episode, left = self.environment.episode(), self.environment.steps_left
        budget = f"Steps left: {left}." if left else "The step budget is spent. Press Start again."
        status = f"The token is {'on' if episode.require_token else 'off'}. {news}{budget}"
        live.fill(self.result, self._on_step(episode), status, trajectory_html(episode), diff_html(episode))
