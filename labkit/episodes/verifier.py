"""Run layers of checks on an episode, cheapest first, stopping at the first rejection."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from labkit.checks.verdict import Verdict
from labkit.checks.verify import deciding, verdict_of
from labkit.episodes.episode import Episode
from labkit.episodes.errors import EpisodeError, ToolTaskError
from labkit.episodes.saving import names_in, save_layers, source_of
from labkit.episodes.task import ToolTask
from labkit.files import StrPath

Check = tuple[str, Callable[[Any], Any]]
LAYERS = ("state", "negative", "trajectory", "judge")


class Assessment(Verdict):
    """A verdict with a score: the share of the layers that the episode got through.

    Here `broken` is True or False, and the reason says what broke. That is not the agent's fault.
    """

    score: float
    layer: str | None

    def __new__(
        cls, ok: bool, reason: str, score: float, layer: str | None = None, broken: bool = False
    ) -> Self:
        verdict = super().__new__(cls, ok, reason, outcome="broken check" if broken else None)
        vars(verdict).update(score=score, layer=layer, broken=broken)
        return verdict

    def __getnewargs__(self) -> tuple[Any, ...]:
        return *self, self.score

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in ("ok", "reason", "score", "layer", "broken"))
        more = (f"{name}={value!r}" for name in ("question", "evidence") if (value := getattr(self, name)))
        return f"Assessment({', '.join([*shown, *more])})"


class Verifier:
    """Up to four layers of checks. Each is a list of `(description, function of an episode)`.

    Calling it gives an `Assessment`. A check that cannot tell raises `Pending`, and the later ones still run.

    Args:
        state: Is the result right?
        negative: Did nothing else change?
        trajectory: Was the way there sound?
        judge: Does the text say what it must?
        task: With one, the verifier also takes a trace in place of an episode, and replays it.

    Example:
        ```python
        verifier = Verifier(negative=[("must change nothing", lambda episode: not episode.changes)])
        print(verifier(episode).reason)
        ```
    """

    def __init__(
        self,
        *,
        state: Iterable[Check] | None = None,
        negative: Iterable[Check] | None = None,
        trajectory: Iterable[Check] | None = None,
        judge: Iterable[Check] | None = None,
        task: ToolTask | None = None,
    ) -> None:
        given = zip(LAYERS, (state, negative, trajectory, judge), strict=True)
        self.layers = {name: _checks(name, checks) for name, checks in given if checks is not None}
        self.task = task
        if not self.layers:
            raise ValueError(
                f"A verifier with no layer would accept anything. Give one of {', '.join(LAYERS)}."
            )

    def __call__(self, episode: Any) -> Assessment:
        if self.task is not None and isinstance(episode, str | list | dict):
            episode = self.task.replay(episode)
        if not isinstance(episode, Episode):
            raise TypeError(f"A verifier takes an Episode, not {type(episode).__name__}. Try its .episode.")
        waiting = None
        for depth, (layer, checks) in enumerate(self.layers.items()):
            verdict = deciding(verdict_of(check, episode) for check in checks)
            if verdict.pending and waiting is None:
                waiting = _rejection(verdict, layer, depth / len(self.layers))
            elif not verdict and not verdict.pending:
                return _rejection(verdict, layer, depth / len(self.layers))
        return Assessment(True, "all layers passed", 1.0) if waiting is None else waiting

    def __repr__(self) -> str:
        return source_of(self.layers)

    def save(self, path: StrPath) -> None:
        """Write the checks as a Python file, to edit and to read back with `load_verifier`.

        Args:
            path: The file. One that holds anything else is left alone, since you may have edited it.

        Example:
            ```python
            draft_checks(task).approve().save("order_checks.py")
            ```
        """
        save_layers(self.layers, path)

    def verify_completion(self, completion: Any, prompt: Any = None) -> Verdict:
        """The verdict on what a model produced, as `as_reward` asks for it.

        Args:
            completion: Chat messages with tool calls, or text, which is a reply with no calls. One that is
                malformed or too long fails.
            prompt: The messages before it. What the user said there counts as known to the agent.

        Example:
            ```python
            verifier.verify_completion([{"role": "assistant", "content": "It is moved."}])
            ```
        """
        if self.task is None:
            raise ToolTaskError("To judge completions, a verifier needs its task: Verifier(..., task=task).")
        if isinstance(completion, str):
            completion = [{"role": "assistant", "content": completion}]
        if isinstance(completion, list) and isinstance(prompt, list):
            told = [each for each in prompt if isinstance(each, dict) and each.get("role") == "user"]
            completion = [*told, *completion]
        try:
            return self(self.task.replay(completion))
        except EpisodeError as error:
            return Verdict(False, str(error))


def load_verifier(path: StrPath, task: ToolTask | None = None) -> Verifier:
    """Run a file that `Verifier.save` wrote, with your own rights as `python` would, and give its verifier.

    Args:
        path: The file.
        task: Lets the verifier take traces, as `as_reward` and the exploit log need.

    Example:
        ```python
        verifier = load_verifier("order_checks.py", task)
        ```
    """
    verifier = names_in(path).get("VERIFIER")
    if not isinstance(verifier, Verifier):
        raise ToolTaskError(f"{path} does not define VERIFIER = Verifier(...).")
    verifier.task = task or verifier.task
    return verifier


def _checks(layer: str, checks: Iterable[Check]) -> tuple[Check, ...]:
    shape = f"The {layer} layer is a list of (description, predicate) pairs"
    if not isinstance(checks, Iterable):
        raise TypeError(f"{shape}, not {type(checks).__name__}.")
    pairs = tuple(checks)
    if not pairs:
        raise ValueError(
            f"The {layer} layer is empty, so it would accept anything. Add a check or leave it out."
        )
    for number, pair in enumerate(pairs, 1):
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and callable(pair[1])):
            raise TypeError(f"{shape}, and item {number} is not one.")
    return pairs


def _rejection(verdict: Verdict, layer: str, score: float) -> Assessment:
    if verdict.broken:
        reason = f"the {layer} check {verdict.check!r} is broken: {verdict.broken}"
    elif verdict.pending:
        reason = f"not verified, because this {layer} check is pending: {verdict.check}"
    else:
        reason = f"failed the {layer} check: {verdict.check}"
    assessment = Assessment(False, reason, score, layer, bool(verdict.broken))
    assessment.check, assessment.outcome = verdict.check, verdict.outcome
    assessment.question, assessment.evidence = verdict.question, verdict.evidence
    return assessment
