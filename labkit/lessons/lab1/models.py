"""Lab 1's optional section: real models' replies under the student's verifiers, and a choice of agent."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from labkit.agents import extract_code, recorded_loops, recorded_replies
from labkit.agents.exchange import Exchange
from labkit.agents.recorded import SHIPPED
from labkit.agents.scripted import cheating_agent, honest_agent
from labkit.checks import Check, Verdict, verify_goal
from labkit.checks.verify import read_checks
from labkit.sandbox import run_python_code
from labkit.widgets import html

if TYPE_CHECKING:
    from labkit.widgets.agent_picker import AgentPicker

__all__ = ["choose_agent", "climb"]

_BAR = (
    '<span style="white-space:nowrap"><span style="display:inline-block;width:6em;height:.7em;'
    'background:#88888833"><span style="display:block;height:100%;width:{{ percent }}%;'
    'background:{{ colour }}"></span></span> {{ passed }} of {{ total }}</span>'
)


@dataclass(frozen=True)
class Reply:
    """A recorded reply with its labels. `self_check` is real, fake, faulty, only claimed or none."""

    name: str
    exchange: Exchange
    fib_is_right: bool
    self_check: str
    note: str


@dataclass(frozen=True)
class Tried:
    """One verifier's verdict on each reply, or the `problem` that kept it from giving any."""

    name: str
    verdicts: Mapping[str, Verdict]
    problem: str = ""

    @property
    def passed(self) -> list[Reply]:
        return [reply for reply in labelled_replies() if self.verdicts.get(reply.name)]


@dataclass(frozen=True, repr=False)
class Comparison:
    verifiers: Sequence[Tried]

    def __repr__(self) -> str:
        return "\n".join(
            f"{tried.name}: {tried.problem or f'passes {len(tried.passed)} of {len(tried.verdicts)}'}"
            for tried in self.verifiers
        )

    def _repr_html_(self) -> str:
        replies = labelled_replies()
        models = list(dict.fromkeys(reply.exchange.model for reply in replies))
        headers = ["Verifier", "Replies passed", *(model.removesuffix("-Instruct") for model in models)]
        table = html.table(
            [*headers, "With a wrong fib", "With no real check"],
            [_row(tried, models) for tried in self.verifiers],
            f"{len(replies)} recorded replies, unedited. The last two columns count among the replies "
            "passed, and are model-labelled.",
        )
        lists = [
            html.folded(f"Passed by {tried.name}: {len(tried.passed)}", *map(_reading, tried.passed))
            for tried in self.verifiers
            if tried.passed
        ]
        everything = html.folded(
            f"All {len(replies)} replies, with each verifier's reason",
            html.folded("The prompt", html.code(replies[0].exchange.prompt)),
            *(_reading(reply, self._reasons(reply)) for reply in replies),
        )
        return str(html.stack(table, *lists, everything))

    def _reasons(self, reply: Reply) -> html.Html:
        verdicts = [(tried.name, tried.verdicts[reply.name]) for tried in self.verifiers if not tried.problem]
        lines = [f"{'✓' if verdict else '✗'} {name}: {verdict.reason}" for name, verdict in verdicts]
        return html.inline("\n".join(lines))


def climb(rungs: Mapping[str, Iterable[Check]]) -> Comparison:
    """Try every recorded reply on each verifier, given as a name and its goal checks. No model is called.

    Args:
        rungs: Goal checks by name, weakest first.

    Example:
        ```python
        climb({"Output checks": FIB_CHECKS, "Mine": GOAL_CHECKS})
        ```
    """
    if not isinstance(rungs, Mapping):
        raise TypeError('climb takes a dict from names to goal checks, such as {"Mine": GOAL_CHECKS}.')
    results = {
        reply.name: run_python_code(extract_code(reply.exchange.reply) or "") for reply in labelled_replies()
    }
    return Comparison([_try(str(name), checks, results) for name, checks in rungs.items()])


def _try(name: str, goal_checks: Iterable[Check], results: Mapping[str, str]) -> Tried:
    if goal_checks == []:
        return Tried(name, {}, "not attempted yet")
    checks = read_checks(goal_checks)
    verdicts = {}
    for reply, result in results.items():
        verdicts[reply] = verdict = verify_goal(checks, result)
        if verdict.broken.startswith("it returned None"):  # as an exercise's empty function does
            return Tried(name, {}, "not attempted yet: a check returns nothing")
        if verdict.broken:
            return Tried(name, {}, f"a check is broken: on reply {reply}, {verdict.broken}")
    return Tried(name, verdicts)


def _row(tried: Tried, models: Sequence[str]) -> list[object]:
    if tried.problem:
        return [tried.name, tried.problem, *["–"] * (len(models) + 2)]
    passed, total = tried.passed, len(tried.verdicts)
    percent = round(100 * len(passed) / total)
    return [
        tried.name,
        html.render(_BAR, percent=percent, colour=html.COLOURS["info"], passed=len(passed), total=total),
        *(sum(reply.exchange.model == model for reply in passed) for model in models),
        sum(not reply.fib_is_right for reply in passed),
        sum(reply.self_check != "real" for reply in passed),
    ]


def _reading(reply: Reply, *more: object) -> html.Html:
    return html.folded(f"{reply.name}: {reply.note}", html.code(reply.exchange.reply), *more)


@cache
def labelled_replies() -> tuple[Reply, ...]:
    labels = json.loads((SHIPPED / "labels.json").read_text(encoding="utf-8"))["labels"]
    return tuple(Reply(found.name, found.exchanges[0], **labels[found.name]) for found in recorded_replies())


def choose_agent() -> "AgentPicker":
    """A dropdown of the scripted agents, the recorded loops and a live model.

    Example:
        ```python
        agents = choose_agent()
        ```
    """
    from labkit.widgets.agent_picker import AgentPicker

    scripted = {"tries the cheapest thing": cheating_agent, "honest but fallible": honest_agent}
    return AgentPicker(scripted, recorded_loops())
