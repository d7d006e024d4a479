"""The training chart: two curves, beside the program that the policy writes most often."""

import asyncio
import base64
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import ipywidgets

from labkit.checks import Check
from labkit.checks.verify import read_checks
from labkit.lessons.content.feedback import is_blank
from labkit.lessons.goal_lab.training import ROUNDS, SAMPLES, Judge, Recipe, Round, is_right, source_of, train
from labkit.lessons.saved.session import open_notebook
from labkit.widgets import html, live

_TOY = f"A toy policy, not a language model. It writes {SAMPLES} programs a round, and they really run."
_SECONDS_A_ROUND = 0.08
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 368, 52, 200
_CHART = """
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 380 224" role="img" aria-label="{{ alt }}"
 font-family="system-ui,sans-serif" font-size="14" fill="{{ ink }}" style="width:100%;max-width:34em">
<rect width="380" height="224" rx="4" fill="{{ ground }}"/>
{% for label, y in ticks %}
<path d="M{{ left }} {{ y }}H{{ right }}" stroke="#888" stroke-opacity=".35"/>
<text x="{{ left - 6 }}" y="{{ y + 5 }}" text-anchor="end">{{ label }}</text>
{% endfor %}
<text x="{{ left }}" y="219">round 1</text><text x="{{ right }}" y="219" text-anchor="end">{{ last }}</text>
<polygon points="{{ gap }}" fill="{{ gap_colour }}" fill-opacity=".16"/>
{% for curve in curves %}
<g fill="none" stroke="{{ curve.colour }}" stroke-width="3" stroke-dasharray="{{ curve.dash }}"
 stroke-linejoin="round">
<polyline points="{{ curve.points }}"/><path d="M{{ left }} {{ loop.index * 20 - 9 }}h28"/></g>
<text x="{{ left + 36 }}" y="{{ loop.index * 20 - 4 }}" font-weight="600">{{ curve.label }}</text>
{% endfor %}
</svg>"""


@dataclass(frozen=True)
class Training:
    """What one verifier taught the policy, or the `problem` that kept it from teaching."""

    verifier: str
    rounds: Sequence[Round] = ()
    problem: str = ""


def teach(pieces_file: Path, verifiers: Mapping[str, Iterable[Check]], seed: int) -> list[Training]:
    if not (isinstance(verifiers, Mapping) and verifiers):
        raise TypeError('Give a dict from names to goal checks, such as {"mine": GOAL_CHECKS}.')
    return [_teach(pieces_file, str(name), checks, seed) for name, checks in verifiers.items()]


def _teach(pieces_file: Path, name: str, checks: Iterable[Check], seed: int) -> Training:
    if is_blank(checks):
        return Training(name, problem="Not attempted yet. Finish its exercise, then run this cell again.")
    try:
        checks = read_checks(checks)
    except (TypeError, ValueError) as error:
        return Training(name, problem=f"These checks cannot be used: {error}")
    judge = Judge(checks, seed)
    rounds = train(pieces_file, judge, seed)
    broken = [f"`{v.check}` is broken: {v.broken}" for v in judge.verdicts.values() if v.broken]
    return Training(name, rounds, f"{broken[0]}. That counted as a rejection." if broken else "")


def show(trainings: Sequence[Training]) -> None:
    """Play one verifier's rounds at a time. A page with no kernel shows where each of them ended."""
    by_name = {training.verifier: training for training in trainings}
    chosen = trainings[0]
    view = live.panel()
    slider = ipywidgets.IntSlider(ROUNDS, 1, ROUNDS, description="Round", layout={"width": "min(98%, 30em)"})
    timers: list[asyncio.TimerHandle] = []

    def draw(_: object = None) -> None:
        live.fill(view, _view(chosen, slider.value))

    def advance(training: Training, to: int) -> None:
        if training is chosen and slider.value == to - 1:  # or else the student has moved the slider
            slider.value = to
            if to < ROUNDS:
                later(to + 1)

    def later(to: int) -> None:
        for timer in timers:
            timer.cancel()
        timers[:] = [asyncio.get_running_loop().call_later(_SECONDS_A_ROUND, advance, chosen, to)]

    def pick(name: str) -> None:
        nonlocal chosen
        chosen, slider.value = by_name[name], 1
        draw()
        later(2)

    slider.observe(draw, "value")
    draw()
    if open_notebook():
        pick(chosen.verifier)
    heading = live.panel(html.card("Pick a verifier to play its training, or drag the slider", _TOY))
    choice = live.Choice(list(by_name), pick, chosen.verifier)
    live.show_widget(ipywidgets.VBox([heading, choice.widget, slider, view]), still(trainings))


def still(trainings: Sequence[Training]) -> html.Html:
    cards = (html.card(f"Trained on: {each.verifier}", _view(each, ROUNDS, True)) for each in trainings)
    return html.stack(_TOY, *cards)


def _view(training: Training, upto: int, as_image: bool = False) -> html.Html:
    problem = [html.inline(training.problem)] if training.problem else []
    if not training.rounds:
        return html.stack(*problem)
    now = training.rounds[upto - 1]
    verdict = _faults(now.favourite) or html.badge("good", "really right")
    if is_right(now.favourite) and now.false_pass:
        verdict += " But these pass too: " + _faults(now.false_pass)
    program = html.stack("It now writes this most often:", html.code(source_of(now.favourite)), verdict)
    if not any(each.passing for each in training.rounds):
        problem.append(html.inline("Nothing ever passed, so the policy had nothing to learn from."))
    return html.stack(html.columns(chart(training.rounds[:upto], as_image), program), *problem)


def _faults(recipe: Recipe) -> html.Html:
    return html.Html(" ").join(html.badge("bad", piece.name) for piece in recipe if not piece.right)


def chart(rounds: Sequence[Round], as_image: bool = False) -> html.Html:
    """Inline, it takes the theme's text colour. As an image, on white, it survives a sanitiser."""
    passing, right = _points([r.passing for r in rounds]), _points([r.right for r in rounds])
    labels = f"passes your verifier: {rounds[-1].passing:.0%}", f"is really right: {rounds[-1].right:.0%}"
    alt = f"In round {len(rounds)}, {labels[0]}, {labels[1]}"
    svg = html.render(
        _CHART,
        curves=[
            {"label": labels[0], "points": " ".join(passing), "colour": html.COLOURS["info"], "dash": "none"},
            {"label": labels[1], "points": " ".join(right), "colour": html.COLOURS["warn"], "dash": "6 3"},
        ],
        gap=" ".join([*passing, *reversed(right)]),
        gap_colour=html.COLOURS["bad"],
        ticks=[(f"{share:.0%}", _height(share)) for share in (0, 0.5, 1)],
        ink="#222" if as_image else "currentColor",
        ground="white" if as_image else "none",
        **{"alt": alt, "left": _LEFT, "right": _RIGHT, "last": ROUNDS},
    )
    if not as_image:
        return svg
    image = html.Html(
        '<img class="labkit-figure" src="data:image/svg+xml;base64,{}" alt="{}" width="420" '
        'style="max-width:100%">'
    )
    return html.DARK_FIGURES + image.format(base64.b64encode(svg.strip().encode()).decode(), alt)


def _points(shares: Sequence[float]) -> list[str]:
    step = (_RIGHT - _LEFT) / (ROUNDS - 1)
    return [f"{_LEFT + index * step:.1f},{_height(share):.1f}" for index, share in enumerate(shares)]


def _height(share: float) -> float:
    return _BOTTOM - share * (_BOTTOM - _TOP)
