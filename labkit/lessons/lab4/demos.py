"""Lab 4's data, forms and pictures. The notebook calls each as `lab.name(...)`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from labkit.agreement import AgreementError, Item, Report, Sample, write_card
from labkit.agreement.sampling import Stratum
from labkit.lessons import Lab
from labkit.lessons.content.feedback import from_error, is_blank
from labkit.lessons.lab4 import blind, openqa, simulated, views
from labkit.lessons.lab4 import episodes as population
from labkit.lessons.lab4 import real_labels as openqa_page
from labkit.widgets import html, rating

_LABELS_FROM = {"people": "People", "simulated": "Simulated raters", "model": "Model raters"}


@contextmanager
def _explained() -> Iterator[None]:
    """A problem with a ratings file is the student's to fix, so it is a message and not a traceback."""
    try:
        yield
    except AgreementError as error:
        html.show(html.card("The ratings cannot be used", str(error), tone="bad"))


def example(lab: Lab) -> None:
    """Show one episode, and ask what the verifier will say.

    Example:
        ```python
        lab.example()
        ```
    """
    html.show(html.code(population.example().item.text, "text"))
    lab.predict("example")


def example_verdict(lab: Lab) -> None:
    """Set the guess about that episode beside the verdict.

    Example:
        ```python
        lab.example_verdict()
        ```
    """
    lab.compare("example", "It passes" if population.example().item.passed else "It is rejected")


@_explained()
def rate(lab: Lab) -> None:
    """Rate twelve episodes, blind.

    Example:
        ```python
        lab.rate()
        ```
    """
    rating.rate(blind.study().sheet(blind.STUDENT))


@_explained()
def second_rater(lab: Lab, file: str = "") -> None:
    """Compare with a classmate's ratings file, or with a simulated rater, and break the ties.

    Args:
        file: A classmate's fully rated sheet, or "" for a simulated rater.

    Example:
        ```python
        lab.second_rater("their-ratings.csv")
        ```
    """
    blind.show_second_rater(file)


@_explained()
def where_you_differ(lab: Lab) -> None:
    """Show the verdicts on the twelve, once they are all rated.

    Example:
        ```python
        lab.where_you_differ()
        ```
    """
    blind.show_verdicts()


@_explained()
def settle(lab: Lab, folder: str, tie_breaker: str) -> None:
    """Break the ties of the study in `folder`, and then show its report.

    Args:
        folder: The study's folder.
        tie_breaker: The name of whoever breaks the ties.

    Example:
        ```python
        lab.settle("real-study", "cy")
        ```
    """
    blind.show_settling(folder, tie_breaker)


@_explained()
def card(lab: Lab, ratings: Report | str, **facts: Any) -> None:
    """Write the card of a report, or of a study's folder. A simulated card never takes a real one's name.

    Args:
        ratings: A report, or a study's folder.
        **facts: What the card says of the verifier, as for `labkit.agreement.write_card`.

    Example:
        ```python
        lab.card("my-study", name="Insurance claims", version="1.0")
        ```
    """
    folder, report = (
        ("", ratings) if isinstance(ratings, Report) else (ratings, blind.finished_report(ratings))
    )
    if report:
        path = Path(folder, "verifier_card.html" if report.labelled_by == "people" else "simulated_card.html")
        source = (
            f"{_LABELS_FROM[report.labelled_by]} ({' and '.join(report.raters)}), on scripted agents' work"
        )
        write_card(report, path, **{"labels_from": source, **facts})
        html.show(html.link(path.as_posix(), f"Open {path.as_posix()}"))


def episodes(
    lab: Lab, batch: str = "first", extra_check: Callable[[str, str], Any] | None = None
) -> list[Item]:
    """A thousand episodes of scripted agents, in random order, each with the verifier's verdict.

    Each `batch` is a different thousand. `extra_check(justification, fact)` is added to the verifier.

    Args:
        batch: Any name.
        extra_check: A function such as `states_the_fact`.

    Example:
        ```python
        fresh = lab.episodes("fresh", extra_check=states_the_fact)
        ```
    """
    return population.judged(batch, also=extra_check)


def raters_say(lab: Lab, episode: Item) -> str:
    """What the simulated raters settle on: "acceptable", or their cause for rejecting the episode.

    Args:
        episode: One of `lab.episodes()`.

    Example:
        ```python
        lab.raters_say(lab.episodes()[0])
        ```
    """
    return next(iter(simulated.judgement(episode).causes), "acceptable")


def simulate_raters(lab: Lab, sample: Sample) -> Report:
    """The report that simulated raters give on a sample of `episodes()`.

    Args:
        sample: What `labkit.agreement.draw_sample` gave.

    Example:
        ```python
        lab.simulate_raters(draw_sample(lab.episodes(), 200))
        ```
    """
    return simulated.simulated_report(sample)


def report(lab: Lab, sample: Sequence[Item], everything: Iterable[Item]) -> Report:
    """The simulated raters' report on a sample that was drawn from the passes and from the fails.

    Args:
        sample: The episodes to rate.
        everything: The episodes that they were drawn from.

    Example:
        ```python
        report = lab.report(sample, population)
        ```
    """
    sizes = Counter(item.passed for item in everything)
    strata = (Stratum("pass" if item.passed else "fail", sizes[item.passed]) for item in sample)
    return simulated.simulated_report(Sample(tuple(sample), tuple(strata)))


def table(lab: Lab, counts: Sequence[int]) -> None:
    """Show the true passes, false passes, false fails and true fails.

    Args:
        counts: True passes, false passes, false fails and true fails.

    Example:
        ```python
        lab.table(count(sample))
        ```
    """
    html.show(views.counts(*counts))


def bars(lab: Lab, series: Mapping[str, Sequence[float]]) -> None:
    """Chart pairs of a false-pass rate and a false-fail rate.

    Args:
        series: Each pair of rates, by the name to show for it.

    Example:
        ```python
        lab.bars({"Sample": (0.185, 0.05)})
        ```
    """
    html.show(views.bars(series))


def justifications(lab: Lab, sample: Iterable[Item]) -> None:
    """Show a few justifications that the verifier passed, beside their facts.

    Args:
        sample: Episodes to pick from.

    Example:
        ```python
        lab.justifications(sample)
        ```
    """
    html.show(views.justifications(sample))


def counts(lab: Lab, report: Report) -> None:
    """Show how well a report's raters agree, and its four counts.

    Args:
        report: What `lab.report` gave.

    Example:
        ```python
        lab.counts(report)
        ```
    """
    c = report.counts
    html.show(views.rater_agreement(report))
    table(lab, (c.true_passes, c.false_passes, c.false_fails, c.true_fails))


def commoner(lab: Lab, counts: Sequence[int]) -> None:
    """Set the student's guess beside the commoner error in the four counts.

    Args:
        counts: True passes, false passes, false fails and true fails.

    Example:
        ```python
        lab.commoner(count(population))
        ```
    """
    _compare_guess(lab, *counts[1:3])


def _compare_guess(lab: Lab, false_passes: float, false_fails: float) -> None:
    lab.compare("commoner", "False passes" if false_passes > false_fails else "False fails")


def sampling_bias(lab: Lab, report: Report) -> None:
    """Chart a report's rates in the sample, beside its estimate for all episodes.

    Args:
        report: What `lab.report` gave.

    Example:
        ```python
        lab.sampling_bias(report)
        ```
    """
    rates = views.population_of(report)
    _compare_guess(lab, rates.false_pass_rate.value, rates.false_fail_rate.value)
    html.show(views.sampling_bias(report))


def measure_again(lab: Lab, before: Report, check: Callable[[str, str], Any]) -> None:
    """Measure the verifier with one more check, good or poor, on a fresh sample.

    Args:
        before: The report to compare with.
        check: A function of a justification and a fact.

    Example:
        ```python
        lab.measure_again(report, states_the_fact)
        ```
    """
    if is_blank(check):
        lab.waits_for("fix", check)
        return
    try:
        html.show(views.measure_again(before, check))
    except Exception as error:
        problem = from_error(error, "Your check").message
        html.show(html.card("Could not measure", html.inline(problem), tone="bad"))


def real_labels(lab: Lab, folder: str = "") -> None:
    """Show OpenQA-eval from a local folder, or offer to download it.

    Args:
        folder: A folder that holds a copy, or "".

    Example:
        ```python
        lab.real_labels()
        ```
    """
    openqa_page.show(folder, openqa.SOURCE)
