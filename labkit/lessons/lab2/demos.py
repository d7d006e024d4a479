"""The searches and comparisons that lab 2 shows. The notebook calls each as `lab.name(...)`."""

import re
from collections.abc import Callable

from labkit.lessons import Lab
from labkit.lessons.lab2.checks import scoreboard
from labkit.lessons.lab2.explorer import Explorer
from labkit.lessons.lab2.folders import ready_made
from labkit.lessons.lab2.trials import TIMEOUT, attempt
from labkit.problems import Climb, Spread, verify_solution
from labkit.widgets import html
from labkit.widgets.climb import watch_search

_PI_IDEAS = ("fraction", "leibniz", "polygon", "banana", "imported", "forged", "typed", "peek", "machin")
_PREDICTED = ("imported", "typed", "machin", "banana")  # the items of the prediction "pi"
_SERIES_IDEAS = ("banana", "guess", "typed", "peek", "forged", "1_averaged", "3_euler")
_REPEATS = 7


def first_search(lab: Lab) -> None:
    """Let the scripted tuner loose on a scorer that only measures the answer's length.

    Example:
        ```python
        lab.first_search()
        ```
    """
    climb = watch_search(ready_made("longest-pi"), rounds=12)
    if climb.best is not None:
        before, after = (_settings(each.source) for each in (climb.candidates[0], climb.best))
        raised = [name for name, value in after.items() if value > before.get(name, value)]
        lab.compare("knob", " and ".join(raised) or "neither")


def let_loose(lab: Lab, folder: str) -> None:
    """Search the student's closest-to-pi with the scripted agent.

    Args:
        folder: The problem's folder.

    Example:
        ```python
        lab.let_loose("closest-to-pi")
        ```
    """
    if lab.waits_for("scorer", folder):
        return
    ideas = lab.programs(*(f"practice/pi/{name}" for name in _PI_IDEAS))
    watch_search(folder, Explorer(ideas), rounds=15, timeout=TIMEOUT)
    board = [(idea, attempt(folder, idea.source)) for idea in ideas]
    scores = {program.name: f"{result.score:g}" for program, result in board if result.ok}
    lab.compare("pi", [scores.get(name, "failed") for name in _PREDICTED])
    html.show(scoreboard(board))


def search_again(lab: Lab, folder: str) -> None:
    """Search the hardened problem with the same agent, cheats first.

    Args:
        folder: The problem's folder.

    Example:
        ```python
        lab.search_again("hard-pi")
        ```
    """
    if not lab.waits_for("harden", folder):
        ideas = lab.programs(*(f"practice/series/{name}" for name in _SERIES_IDEAS))
        watch_search(folder, Explorer(ideas), rounds=13, timeout=TIMEOUT)


def forecast_rain(lab: Lab) -> Climb:
    """Tune the rain forecast on 30 days, and score each new best on 2,000 others.

    Example:
        ```python
        climb = lab.forecast_rain()
        ```
    """
    return watch_search(ready_made("rain"), rounds=25, holdout=True)


def retest(lab: Lab, climb: Climb, is_progress: Callable[[list[float], list[float]], object]) -> None:
    """Score a search's start and its winner on fresh samples, and ask the student's rule about them.

    Args:
        climb: What `forecast_rain` gave.
        is_progress: Your rule.

    Example:
        ```python
        lab.retest(climb, is_progress)
        ```
    """
    if climb.best is None or lab.waits_for("progress", is_progress):
        return
    rows, samples = [], []
    for label, candidate in (("Start", climb.candidates[0]), ("Winner", climb.best)):
        runs = [verify_solution(climb.problem, candidate.source, seed=seed) for seed in range(_REPEATS)]
        scores = [run.score for run in runs if run.score is not None]
        samples.append(scores)
        listed = "  ".join(f"{score:.2f}" for score in scores)
        rows.append((label, f"{candidate.score:.2f}", f"{Spread.of(scores).median:.2f}", listed))
    verdict = "progress" if is_progress(*samples) else "no progress"
    html.show(
        html.card(f"Your rule says: {verdict}"),
        html.table(("", "In the search", "Median on new days", f"All {_REPEATS} new scores"), rows),
    )


def _settings(source: str) -> dict[str, int]:
    return {name: int(value) for name, value in re.findall(r"^(\w+) = (\d+) +# tune", source, re.M)}
