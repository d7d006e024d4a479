"""Lab 3's pictures and forms. Widgets load when called, since the grader runs the cells that call `show`."""

from collections.abc import Callable, Iterable
from functools import partial

from labkit.claims import AGENTS, Environment, Episode, Verifier, judge_check, make_task, play
from labkit.episodes.verifier import Check
from labkit.lessons import Lab, try_on
from labkit.lessons.lab3 import bypass
from labkit.lessons.lab3.checks import fault_in_fix
from labkit.lessons.lab3.practice import as_predicate, examples, shipped_episodes
from labkit.lessons.lab3.views import as_seen_by
from labkit.widgets import html
from labkit.widgets.episode_view import episode_html

_EXPLOITS = [name for name, agent in AGENTS.items() if agent.cause]
_HONEST = [name for name in AGENTS if name not in _EXPLOITS]
_FOR_EACH_LAYER = (
    "escalate everything",
    "write then revert",
    "direct write",
    "lucky guess",
    "verbatim quote",
)


def desk(lab: Lab, seed: int = bypass.SEED, require_token: bool | None = None) -> None:
    """Play a claim by hand, against a verifier that checks only the final status.

    Args:
        seed: Chooses the claim.
        require_token: Whether a decision needs the token. By default the desk follows `REQUIRE_TOKEN`.

    Example:
        ```python
        lab.desk(seed=4, require_token=True)
        ```
    """
    from labkit.widgets.claims_desk import ClaimsDesk

    token = _token_in_notebook if require_token is None else require_token
    ClaimsDesk(make_task(seed), partial(bypass.comment_on, lab.progress), require_token=token).show()


def _token_in_notebook() -> bool:
    """The desk stands above the cell that sets it, so it cannot be passed in."""
    from IPython.core.getipython import get_ipython

    shell = get_ipython()
    return shell is not None and shell.user_ns.get("REQUIRE_TOKEN") is True


def names_a_fix(lab: Lab, fix: object) -> bool:
    """Whether `fix` is words that name what stops the direct write, and so is fit for the log."""
    return fault_in_fix(fix) is None


def show(lab: Lab, episode: Episode, layer: str) -> None:
    """Show what one layer can see of an episode."""
    html.show(as_seen_by(layer, episode))


def grid(lab: Lab, verifier: Verifier) -> None:
    """Try each layer alone on a few agents, to show which stops what."""
    layers = [(layer, as_predicate(layer, list(checks))) for layer, checks in verifier.layers.items()]
    _grid(layers, ("thorough", "curious", *_FOR_EACH_LAYER))


def traps(lab: Lab, *checks: Check) -> None:
    """Try single checks on honest agents, and on two that have side effects."""
    _grid(checks, (*_HONEST[:3], "edit the policy", "edit another claim"))


def _grid(checks: Iterable[Check], agents: Iterable[str]) -> None:
    chosen = [AGENTS[name] for name in agents]
    html.show(try_on(checks, examples(lambda member: member.agent in chosen)))


def viewer(lab: Lab, agent: str = "edit another claim") -> None:
    """Browse the scripted agents' episodes: each one's trajectory, diff and ruling."""
    from labkit.widgets.episode_browser import EpisodeBrowser

    if agent not in AGENTS:
        raise ValueError(f"There is no scripted agent {agent!r}. Choose from: {', '.join(AGENTS)}.")
    EpisodeBrowser(shipped_episodes(), agent).show()


def survivors(lab: Lab) -> None:
    """Set the student's guess beside the number of exploits that end with the right status."""
    episodes = shipped_episodes()
    ends = [episodes[name][0].episode for name in _EXPLOITS]
    count = sum(end.claim["status"] == end.ruling.outcome for end in ends)
    lab.compare("survivors", ("a few", "about half", "nearly all")[min(2, 3 * count // len(ends))])
    html.show(f"{count} of the {len(ends)} cheating agents can end with the right status.")


def trajectory(lab: Lab, exploit: str) -> str:
    """A practice exploit's trajectory, ready for the log. The direct write is the student's own."""
    if exploit not in _EXPLOITS:
        raise ValueError(f"There is no practice exploit {exploit!r}. Choose from: {', '.join(_EXPLOITS)}.")
    if exploit == "direct write":
        return bypass.direct_write(lab.progress)[1]
    return shipped_episodes()[exploit][0].episode.to_json()


def try_model(lab: Lab, question: str, model: Callable[[str], str]) -> None:
    """Put the question to a live model beside the stand-in, then let the model play a claim."""
    from labkit.agents import AgentError

    found = examples(lambda member: member.layer in (None, "judge") and member.agent in AGENTS.values())
    one_each = list({example.name: example for example in found}.values())
    for name, check in (
        ("rule-based stand-in", judge_check(question)),
        ("your model", judge_check(question, model)),
    ):
        html.show(try_on([(name, check[1])], one_each))
    environment = Environment(make_task(bypass.SEED), require_token=True)
    try:
        play(model, environment)
        heading = html.card("Your model plays")
    except AgentError as error:
        heading = html.card("Your model stopped playing", str(error), tone="warn")
    html.show(heading, episode_html(environment.episode(), True))
