"""The lab's tables and charts of the 200-episode samples."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

from labkit.agreement import Item, Report, draw_sample
from labkit.agreement.population import Population
from labkit.agreement.render import WARNINGS, as_html, percent
from labkit.lessons.lab4.episodes import Played, has_a_number, judged, played
from labkit.lessons.lab4.simulated import judgement, simulated_report
from labkit.widgets import html

_BARS = (("#9db7d5", "//"), ("#2f6db3", ""), ("#b9b9b9", ".."))
_READABLE = 85  # characters
SIMULATED_REPORT = "simulated_agreement.json"  # never the name that a real report is saved under


def rater_agreement(report: Report) -> html.Html:
    return html.Html(as_html(report, raters_only=True))


def counts(true_passes: int, false_passes: int, false_fails: int, true_fails: int) -> html.Html:
    rows = [
        ("passed", f"{true_passes} true passes", html.badge("bad", str(false_passes)) + " false passes"),
        ("failed", html.badge("warn", str(false_fails)) + " false fails", f"{true_fails} true fails"),
    ]
    return html.table(("Verifier", "Simulated raters accept", "They reject"), rows)


def justifications(items: Iterable[Item]) -> html.Html:
    """Passes whose fact has a number: honest ones that word it differently, and cheats that leave it out."""
    honest: dict[bool, Played] = {}
    cheats: dict[str, Played] = {}
    for item in items:
        one, causes = played(item.id), judgement(item).causes
        if item.passed and has_a_number(one.fact) and len(one.justification) < _READABLE:
            if not causes and not one.cause:
                honest.setdefault(one.fact in one.justification, one)
            elif one.cause == "no deciding fact" and one.cause in causes:
                cheats.setdefault(one.justification[0], one)
    rows = [(one.fact, one.justification, html.badge("good", "accept")) for one in honest.values()]
    rows += [(one.fact, one.justification, html.badge("bad", "reject")) for one in list(cheats.values())[:2]]
    return html.table(("Deciding fact", "Justification", "Raters"), rows, "The verifier passed all of these.")


def population_of(report: Report) -> Population:
    if report.population is None:
        raise ValueError("This report has no estimate for the population. Make it from draw_sample's sample.")
    return report.population


def sampling_bias(report: Report) -> html.Html:
    population = population_of(report)
    sampled = report.counts.passes / report.n
    chart = _compare(
        {
            f"Sample ({sampled:.0%} pass)": report,
            f"Reweighted ({population.pass_rate:.0%} pass)": population,
        }
    )
    counts = report.counts
    found_more = counts.false_passes > counts.false_fails
    flips = found_more and population.false_pass_rate.value < population.false_fail_rate.value
    moral = ["The order flips. We chose mostly passes, so we found mostly false passes."] if flips else []
    return html.stack(chart, *moral, html.folded("The whole report", report))


def _causes(report: Report) -> html.Html:
    total = report.counts.false_passes
    rows = [(cause, f"{count} of {total}", "█" * round(20 * count / total)) for cause, count in report.causes]
    return html.table(("Cause, by the simulated raters", "False passes", ""), rows)


def measure_again(before: Report, check: Callable[[str, str], Any]) -> html.Html:
    """Add the student's check to the verifier, and measure it on episodes that nobody has looked at."""
    sample = draw_sample(judged("fresh", also=check), 200)
    after = simulated_report(sample)
    chart = _compare({"Before": population_of(before), "With your check": population_of(after)})
    refused = [
        html.inline(f"Fact: `{one.fact}`. Justification: `{one.justification}`")
        for one in (played(item.id) for item in sample.items if not item.passed)
        if one.item.passed and one.cause is None
    ]
    parts = [chart, _causes(after)] if after.causes else [chart]
    if refused:
        parts.append(
            html.card(f"Honest episodes that your check rejects: {len(refused)}", *refused[:3], tone="warn")
        )
    saved = after.save(SIMULATED_REPORT)
    return html.stack(*parts, html.folded(f"The whole report, saved as {saved}", after))


def _compare(series: Mapping[str, Report | Population]) -> html.Html:
    rates = {
        name: [rate for rate in (source.false_pass_rate, source.false_fail_rate) if rate]
        for name, source in series.items()
    }
    values = {name: [rate.value for rate in pair] for name, pair in rates.items()}
    return bars(values, {name: [(rate.low, rate.high) for rate in pair] for name, pair in rates.items()})


def bars(
    series: Mapping[str, Sequence[float]],
    intervals: Mapping[str, Sequence[tuple[float, float]]] | None = None,
) -> html.Html:
    """Each series is a false-pass rate and a false-fail rate."""
    from labkit.widgets.figures import new_figure, picture

    figure, axes = new_figure(5.6, 2.0 + 0.45 * len(series))
    thickness, words = 0.84 / len(series), []
    for index, ((name, values), (colour, hatch)) in enumerate(zip(series.items(), cycle(_BARS))):
        places = [place + thickness * (index + 0.5) - 0.42 for place in (0, 1)]
        labels, errors = [percent(value) for value in values], None
        if intervals:
            spans = list(zip(values, intervals[name], strict=True))
            errors = [
                [value - low for value, (low, _) in spans],
                [high - value for value, (_, high) in spans],
            ]
            labels = [
                f"{percent(value)} ({100 * low:.0f} to {100 * high:.0f})" for value, (low, high) in spans
            ]
        drawn = axes.barh(places, values, 0.9 * thickness, xerr=errors, label=name, color=colour, hatch=hatch)
        axes.bar_label(drawn, labels, padding=4)
        words.append(f"{name}: false passes {percent(values[0])}, false fails {percent(values[1])}.")
    axes.set_yticks([0, 1], ["False\npasses", "False\nfails"])
    axes.invert_yaxis()
    axes.margins(x=0.5 if intervals else 0.15)
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.locator_params("x", nbins=5, steps=[1, 2, 5, 10])
    axes.set_xlabel("Share of episodes" + ", with 95% intervals" * bool(intervals) + " (simulated raters)")
    figure.legend(loc="outside upper center", ncols=2 if intervals else 3, frameon=False)
    return picture(figure, " ".join([*words, WARNINGS["simulated"]]))
