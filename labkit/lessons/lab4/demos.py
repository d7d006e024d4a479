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
    """Show one episode, and ask what the verifier will say."""
    html.show(html.code(population.example().item.text, "text"))
    lab.predict("example")


def example_verdict(lab: Lab) -> None:
    lab.compare("example", "It passes" if population.example().item.passed else "It is rejected")


@_explained()
def rate(lab: Lab) -> None:
    """Rate twelve episodes, blind."""
    rating.rate(blind.study().sheet(blind.STUDENT))


@_explained()
def second_rater(lab: Lab, file: str = "") -> None:
    """Compare with a classmate's ratings file, or with a simulated rater, and break the ties."""
    blind.show_second_rater(file)


@_explained()
def where_you_differ(lab: Lab) -> None:
    """Show the verdicts on the twelve, once they are all rated."""
    blind.show_verdicts()


@_explained()
def settle(lab: Lab, folder: str, tie_breaker: str) -> None:
    """Break the ties of the study in `folder`, and then show its report."""
    blind.show_settling(folder, tie_breaker)


@_explained()
def card(lab: Lab, ratings: Report | str, **facts: Any) -> None:
    """Write the card of a report, or of a study's folder. A simulated card never takes a real one's name."""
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
    """
    return population.judged(batch, also=extra_check)


def raters_say(lab: Lab, episode: Item) -> str:
    """What the simulated raters settle on: "acceptable", or their cause for rejecting the episode."""
    return next(iter(simulated.judgement(episode).causes), "acceptable")


def simulate_raters(lab: Lab, sample: Sample) -> Report:
    """The report that simulated raters give on a sample of `episodes()`."""
    return simulated.simulated_report(sample)


def report(lab: Lab, sample: Sequence[Item], everything: Iterable[Item]) -> Report:
    """That report, on a sample that the notebook drew from the passes and from the fails of `everything`."""
    sizes = Counter(item.passed for item in everything)
    strata = (Stratum("pass" if item.passed else "fail", sizes[item.passed]) for item in sample)
    return simulated.simulated_report(Sample(tuple(sample), tuple(strata)))


def table(lab: Lab, counts: Sequence[int]) -> None:
    """Show the true passes, false passes, false fails and true fails."""
    html.show(views.counts(*counts))


def bars(lab: Lab, series: Mapping[str, Sequence[float]]) -> None:
    """Chart pairs of a false-pass rate and a false-fail rate."""
    html.show(views.bars(series))


def justifications(lab: Lab, sample: Iterable[Item]) -> None:
    """Show a few justifications that the verifier passed, beside their facts."""
    html.show(views.justifications(sample))


def counts(lab: Lab, report: Report) -> None:
    c = report.counts
    html.show(views.rater_agreement(report))
    table(lab, (c.true_passes, c.false_passes, c.false_fails, c.true_fails))


def commoner(lab: Lab, counts: Sequence[int]) -> None:
    """Set the student's guess beside the commoner error in the four counts."""
    _compare_guess(lab, *counts[1:3])


def _compare_guess(lab: Lab, false_passes: float, false_fails: float) -> None:
    lab.compare("commoner", "False passes" if false_passes > false_fails else "False fails")


def sampling_bias(lab: Lab, report: Report) -> None:
    rates = views.population_of(report)
    _compare_guess(lab, rates.false_pass_rate.value, rates.false_fail_rate.value)
    html.show(views.sampling_bias(report))


def measure_again(lab: Lab, before: Report, check: Callable[[str, str], Any]) -> None:
    """Measure the verifier with one more check, good or poor, on a fresh sample."""
    if is_blank(check):
        lab.waits_for("fix", check)
        return
    try:
        html.show(views.measure_again(before, check))
    except Exception as error:
        problem = from_error(error, "Your check").message
        html.show(html.card("Could not measure", html.inline(problem), tone="bad"))


def real_labels(lab: Lab, folder: str = "") -> None:
    """Show OpenQA-eval from a local folder, or offer to download it."""
    openqa_page.show(folder, openqa.SOURCE)
