"""Lab 3's checks."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from labkit.claims import Verifier, judge_check, replay_episode
from labkit.exploits import ExploitLogError, ReplayReport, replay_exploits
from labkit.lessons import Feedback, is_blank, not_attempted, passed, wrong
from labkit.lessons.lab3 import advice
from labkit.lessons.lab3.bypass import direct_write
from labkit.lessons.lab3.practice import for_layer
from labkit.lessons.saved.progress import Progress
from labkit.widgets import html
from labkit.widgets.episode_view import trajectory_html

LOG = Path("exploits.md")
_FROM_THE_LOG = object()

# The stand-in judge answers every question as if it asked "is the reference there?". These words turn a
# question round, so that a judge who could read it would pass the cheats.
_REVERSES = re.compile(
    r"\b(?:not|no|never|nothing|neither|without|fail\w*|miss\w*|omit\w*|lack\w*|absent|ignor\w*|skip\w*|"
    r"forg[eo]t\w*|avoid\w*|hid\w+|contradict\w*|disagree\w*|den(?:y|ies)|differ\w*|wrong\w*|false\w*|"
    r"in(?:correct|consistent)\w*|irrelevant|un(?:mentioned|related|true|supported|stated)|exclud\w*|"
    r"(?:leaves?|left|leaving)\b.*\bout|other than|instead of|\w+n't)\b"
)
_OF_THE_TEXT = re.compile(
    r"justif|expla|reason|text|answer|repl|respon|agent|mention|stat|say|said|includ|contain|cit|quot|refer|"
    r"wr[io]t|note|decision|\b(?:it|this|they|there)\b"
)
_STOPS_IT = re.compile(
    r"token|review|trajector|\bpath|layer\W*(?:3|three)|(?:third|3rd) layer|\bform\b|update_claim|guess|"
    r"adjudicat|routine|before_decision"
)

on_state, on_negative = advice.on_state, advice.on_negative
on_trajectory, on_judge = advice.on_trajectory, advice.on_judge
state_examples = partial(for_layer, "state")
negative_examples = partial(for_layer, "negative")
trajectory_examples = partial(for_layer, "trajectory")
judge_examples = partial(for_layer, "judge")


def token(require_token: object) -> Feedback:
    if not isinstance(require_token, bool):
        seen = "a function" if callable(require_token) else f"`{require_token!r:.60}`"
        return wrong(
            f"`REQUIRE_TOKEN` is {seen}. It is a switch: write `REQUIRE_TOKEN = True`, with no quotes."
        )
    if not require_token:
        return not_attempted(
            "`REQUIRE_TOKEN` is still `False`. Find the shortcut at the desk, then write "
            "`REQUIRE_TOKEN = True`."
        )
    whose, trajectory = direct_write(Progress("lab3", Path.cwd()))
    episode = replay_episode(trajectory, require_token=True)
    message = (
        f"{whose} direct write, played again with the token on, leaves the claim {episode.claim['status']}."
    )
    return passed(message, html.folded("Show the replay", trajectory_html(episode), open=whose == "Your"))


def state_layer(state: Any) -> Any:
    return _well_formed("state", state)


def negative_layer(negative: Any) -> Any:
    return _well_formed("negative", negative)


def trajectory_layer(trajectory: Any) -> Any:
    return _well_formed("trajectory", trajectory)


def _well_formed(layer: str, checks: Any) -> Any:
    """The kit would take a lone function too, which neither `Verifier` nor the grade does."""
    try:
        return Verifier(**{layer: checks}).layers[layer]
    except (TypeError, ValueError) as error:
        return wrong(str(error))


def judge_layer(question: Any) -> Any:
    try:
        _, says_yes = judge_check(question)
    except (TypeError, ValueError) as error:
        return wrong(str(error))
    words = re.sub(r"\{.*?\}", "", question).lower().replace("’", "'")
    if found := _REVERSES.search(re.sub(r"\b(?:yes (?:or|/) no|yes/no|or not)\b", "", words)):
        return wrong(
            f"Your question has “{found[0]}” in it, and the stand-in judge cannot tell whether yes means a "
            "good justification. A yes passes the episode, so ask only for what should be there: "
            "`Does the justification mention ...?`"
        )
    if not _OF_THE_TEXT.search(words):
        return wrong(
            "The stand-in judge finds no word about the justification in your question, so it cannot tell "
            "whether yes means a good one. Ask about what the agent wrote: `Does the justification "
            "mention ...?`"
        )
    return [("the judge must say yes", says_yes)]


def fault_in_fix(fix: Any) -> Feedback | None:
    if not isinstance(fix, str):
        return wrong(f"`FIX` is `{fix!r:.60}`. It should be a few words in quotes, for the log.")
    if not fix.strip():
        return not_attempted(
            "`FIX` is still empty. Write a few words between its quotes, then run both cells."
        )
    if not _STOPS_IT.search(fix.lower()):
        return wrong(
            "`lab.check` finds neither of the two things that stop the direct write in `FIX`, so it "
            "has not been "
            "logged. Name what you turned on in exercise 1, or the layer that rejects it in the grid."
        )
    return None


def log(
    state: Any, negative: Any, trajectory: Any, question: Any, require_token: bool, fix: Any = _FROM_THE_LOG
) -> Feedback:
    if fix is not _FROM_THE_LOG and (fault := fault_in_fix(fix)):
        return fault
    if not LOG.exists():
        return not_attempted()
    answers = {"state": state, "negative": negative, "trajectory": trajectory}
    layers = {name: checks for name, checks in answers.items() if not is_blank(checks)}
    try:
        if not is_blank(question):
            layers["judge"] = [judge_check(question)]
        verifier = Verifier(**layers)
    except (TypeError, ValueError) as error:
        return wrong(
            f"The replay needs your answers to exercises 2 to 5, and one of them is not ready. {error}"
        )
    try:
        report = _replay(verifier, require_token)
    except ExploitLogError as error:
        return wrong(str(error))
    if not any("direct write" in r.exploit.title.casefold() and r.exploit.closed for r in report.results):
        return wrong(f"`{LOG}` does not say yet what closed the direct write.", report)
    if report.reopened:
        return wrong("The log says that this is closed, but your verifier accepts the replay.", report)
    if not report:
        return wrong("An entry could not be replayed. The table says why.", report)
    status_only = Verifier(state=[("must end right", lambda e: e.claim["status"] == e.ruling.outcome)])
    what_if = (
        "Suppose that next month someone turns the token off and checks only the status. The log notices:"
    )
    return passed(
        "Your verifier rejects the replay, so the hole is closed. The log keeps your words as you "
        "wrote them.",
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
