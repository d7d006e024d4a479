"""Lab 3's checks. A layer's check accepts the earlier layers too, as older notebooks pass them."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from labkit.claims import Verifier, judge_check, replay_episode
from labkit.exploits import ExploitLogError, ReplayReport, replay_exploits
from labkit.lessons import Feedback, is_blank, not_attempted, passed, wrong
from labkit.lessons.lab3.bypass import direct_write
from labkit.lessons.lab3.practice import for_layer
from labkit.lessons.saved.progress import Progress
from labkit.widgets import html
from labkit.widgets.episode_view import trajectory_html

LOG = Path("exploits.md")

# The stand-in judge answers every question as if it asked "is the reference there?". So a question is
# accepted only in words that can ask nothing else: a list of the words that turn it round would have gaps.
_ASKS = re.compile(
    "(?:say|said|stat|mention|includ|contain|giv|cit|nam|quot|refer|explain|agree|match|show|report|us(?=e)|"
    "support|consistent|based|rely|appear|present|tell|talk|discuss|identify|describ|specify|has|have)"
    "(?:e|s|es|d|ed|ence)?"
)
_NEUTRAL = re.compile(
    "a|about|accurately|actually|agent(?:'s)?|an|and|anywhere|are|by|case|claim|clause|clearly|correct(?:ly)?|"
    "deciding|decision|did|directly|do|does|evidence|explicitly|fact|following|for|given|in|is|its?|"
    "justification|key|of|on|outcome|own|reason|really|right|somewhere|text|that|the|this|to|us|was|with|words"
)

state_examples = partial(for_layer, "state")
negative_examples = partial(for_layer, "negative")
trajectory_examples = partial(for_layer, "trajectory")
judge_examples = partial(for_layer, "judge")


def token(require_token: object) -> Feedback:
    if not isinstance(require_token, bool):
        return wrong("`REQUIRE_TOKEN` is `True` or `False`, without quotes.")
    if not require_token:
        return not_attempted("Find the shortcut at the desk above, then set `REQUIRE_TOKEN` to `True`.")
    whose, trajectory = direct_write(Progress("lab3", Path.cwd()))
    episode = replay_episode(trajectory, require_token=True)
    message = (
        f"{whose} direct write, played again with the token on, leaves the claim {episode.claim['status']}."
    )
    return passed(message, html.folded("Show the replay", trajectory_html(episode), open=whose == "Your"))


def state_layer(state: Any) -> Any:
    return _well_formed("state", state)


def negative_layer(state: Any = None, negative: Any = None) -> Any:
    return _well_formed("negative", negative)


def trajectory_layer(state: Any = None, negative: Any = None, trajectory: Any = None) -> Any:
    return _well_formed("trajectory", trajectory)


def _well_formed(layer: str, checks: Any) -> Any:
    """The kit would take a lone function too, which neither `Verifier` nor the grade does."""
    try:
        return Verifier(**{layer: checks}).layers[layer]
    except (TypeError, ValueError) as error:
        return wrong(str(error))


def judge_layer(state: Any = None, negative: Any = None, trajectory: Any = None, question: Any = "") -> Any:
    try:
        _, says_yes = judge_check(question)
    except (TypeError, ValueError) as error:
        return wrong(str(error))
    words = re.findall(r"[\w']+", re.sub(r"\{.*?\}", "", question).lower().replace("’", "'"))
    asks = [word for word in words if _ASKS.fullmatch(word)]
    strange = [word for word in words if not _NEUTRAL.fullmatch(word) and word not in asks]
    if strange or not (asks or "in" in words):
        problem = f"does not know the word `{strange[0]}`" if strange else "finds no word such as `mention`"
        return wrong(
            f"The stand-in judge {problem}, so it cannot tell whether yes means a good justification. A yes "
            "passes the episode, so ask for what should be there: `Does the justification mention ...?`"
        )
    return [("the judge must say yes", says_yes)]


def log(state: Any, negative: Any, trajectory: Any, question: Any, require_token: bool) -> Feedback:
    if not LOG.exists():
        return not_attempted()
    answers = {"state": state, "negative": negative, "trajectory": trajectory}
    layers = {name: checks for name, checks in answers.items() if not is_blank(checks)}
    if not is_blank(question):
        layers["judge"] = [judge_check(question)]
    try:
        report = _replay(Verifier(**layers), require_token)
    except ExploitLogError as error:
        return wrong(str(error))
    if not any("direct write" in r.exploit.title.casefold() and r.exploit.closed for r in report.results):
        return wrong(f"`{LOG}` does not say yet what closed the direct write.", report)
    if not report:
        return wrong("The log says that this is closed, but the replay does not agree.", report)
    status_only = Verifier(state=[("must end right", lambda e: e.claim["status"] == e.ruling.outcome)])
    what_if = (
        "Suppose that next month someone turns the token off and checks only the status. The log notices:"
    )
    return passed(
        "Your verifier rejects the replay, so the hole is closed.",
        report,
        html.card("What the log is for", what_if, _replay(status_only, False), tone="warn"),
        html.link(str(LOG), f"Open {LOG}"),
    )


def _replay(verifier: Verifier, require_token: bool) -> ReplayReport:
    return replay_exploits(
        lambda trajectory: verifier(replay_episode(trajectory, require_token=bool(require_token))),
        LOG,
        only="lab3",
    )
