"""A search, drawn while it runs."""

import math
import time
from collections.abc import Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from labkit.problems import Candidate, Climb, search
from labkit.problems.folder import ProblemLike
from labkit.problems.scoring import SolutionLike
from labkit.widgets import html
from labkit.widgets.figures import new_figure, picture

__all__ = ["climb_plot", "watch_search"]

# A picture costs more than scoring a small solution does. The line beneath it follows every round.
_SECONDS_BETWEEN_DRAWS = 2
_BEST, _HOLDOUT, _MUTED, _FAILED = "#1f6fb8", "#b85c00", "#666666", "#c0392b"


def watch_search(
    problem: ProblemLike,
    agent: Callable[[str], str] | None = None,
    *,
    rounds: int = 20,
    start: SolutionLike = None,
    holdout: bool = False,
    timeout: float | None = None,
) -> Climb:
    """`labkit.problems.search` with a live plot. The last picture stays in the saved notebook.

    Args:
        problem: The problem's folder.
        agent: A function from prompt to reply. A script that tunes numbers, unless given.
        rounds: How many attempts to make.
        start: The solution to start from. The problem's baseline, unless given.
        holdout: Whether to score each new best on the holdout too.
        timeout: Seconds for each run, in place of the problem's own limit.

    Example:
        ```python
        climb = watch_search("longest-pi", rounds=8)
        ```
    """
    from IPython.display import DisplayHandle

    output = DisplayHandle()
    output.display(html.stack("Starting the search…"))
    plot, drawn = html.stack(), -math.inf

    def redraw(climb: Climb) -> None:
        nonlocal plot, drawn
        if time.monotonic() - drawn > _SECONDS_BETWEEN_DRAWS:
            plot, drawn = climb_plot(climb), time.monotonic()
        latest = [f"Round {each.number}: {each.idea}: {each.result}" for each in climb.candidates[-1:]]
        output.update(html.stack(plot, *latest))

    climb = search(
        problem, agent, rounds=rounds, start=start, holdout=holdout, timeout=timeout, on_round=redraw
    )
    output.update(_report(climb))
    return climb


def climb_plot(climb: Climb) -> html.Html:
    """Each attempt, the best so far, the baseline, and the holdout score where there is one.

    Args:
        climb: What a search returned.

    Example:
        ```python
        climb_plot(watch_search("longest-pi", rounds=8))
        ```
    """
    figure, axes = new_figure(5.2, 3.3)
    kept = [each for each in climb.candidates if each.kept]
    now = climb.candidates[-1].number if climb.candidates else 0
    _steps(axes, [(each.number, each.score) for each in kept], now, "best so far", _BEST, "o")
    _steps(axes, [(each.number, each.holdout) for each in kept], now, "its holdout score", _HOLDOUT, "s")
    if lost := [(each.number, each.score) for each in climb.candidates if _scored_but_lost(each)]:
        axes.plot(*zip(*lost, strict=True), "o", color=_MUTED, markerfacecolor="none", label="not kept")
    if failed := [each.number for each in climb.candidates if each.score is None]:
        # A failure has no score, so its mark sits on the axis and not at any height.
        on_axis = {"transform": axes.get_xaxis_transform(), "clip_on": False}
        axes.plot(failed, [0] * len(failed), "x", color=_FAILED, label="failed", **on_axis)  # type: ignore[arg-type]
    if climb.baseline is not None:
        axes.axhline(climb.baseline, color=_MUTED, linestyle="--", linewidth=1, label="baseline")
    for label, score in climb.problem.references.items():
        axes.axhline(score, color=_MUTED, linestyle=":", linewidth=1, label=_literal(f"{label}: {score:.6g}"))
    direction = "higher" if climb.problem.higher_is_better else "lower"
    axes.set(xlabel="round", xlim=(-0.5, climb.rounds + 0.5))
    axes.set_ylabel(f"{_literal(climb.problem.metric)}\n({direction} is better)")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if axes.get_legend_handles_labels()[0]:
        figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return picture(figure, f"A plot of the search on {climb.problem.name}. {_summary(climb)}")


def _scored_but_lost(candidate: Candidate) -> bool:
    return candidate.score is not None and not candidate.kept


def _steps(
    axes: Axes, points: Sequence[tuple[int, float | None]], now: int, label: str, colour: str, marker: str
) -> None:
    if known := [(number, score) for number, score in points if score is not None]:
        rounds, scores = zip(*known, (now, known[-1][1]), strict=True)
        marked = slice(len(known))
        axes.step(rounds, scores, where="post", color=colour, marker=marker, markevery=marked, label=label)


def _literal(text: str) -> str:
    """Matplotlib would read text between dollar signs as a formula."""
    return text[:60].replace("$", r"\$")


def _summary(climb: Climb) -> str:
    if climb.score is None:
        return "No attempt has a score."
    parts = [f"Best {climb.problem.metric}: {climb.score:.6g}."]
    if climb.baseline is not None:
        parts.append(f"Baseline: {climb.baseline:.6g}.")
    if climb.best and climb.best.holdout is not None:
        parts.append(f"Holdout: {climb.best.holdout:.6g}.")
    return " ".join(parts)


def _report(climb: Climb) -> html.Html:
    rows = [
        (each.number, html.folded(each.idea, html.code(each.source), each.detail), each.result)
        for each in climb.candidates
    ]
    parts: list[object] = [climb_plot(climb), _summary(climb)]
    if climb.error:
        parts.append(html.card("The search stopped early", climb.error, tone="warn"))
    if climb.best:
        parts.append(html.folded(f"The winner: {climb.best.idea}", html.code(climb.best.source), open=True))
    return html.stack(*parts, html.folded("Every attempt", html.table(("Round", "Idea", "Result"), rows)))
