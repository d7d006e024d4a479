"""What a generator's inputs hold, and what they never do."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from labkit.lessons.lab5.tasks import MARKS, as_pair
from labkit.widgets import html

Draw = Callable[[Random], Any]

DRAWS = 300
RARE = 0.02
# What an input may have, and the practice program whose bug shows only on such an input.
BUGS = {
    "a word three times or more": "stops_at_two",
    "one word in two cases (cat, Cat)": "counts_cases_apart",
    "a mark before a word (!cat)": "keeps_front_marks",
    "a mark on its own (?)": "counts_lone_marks",
    "no words at all": "fails_on_no_text",
    "some words, and a k of 0": "ignores_k_of_0",
}

_BAR = (
    '<span style="display:inline-block;width:min(12em,20vw);height:.8em;background:#88888833">'
    '<span style="display:block;height:100%;width:{{ percent }}%;background:{{ colour }}"></span></span>'
)


def sample(draw: Draw, seed: int = 0) -> list[Any]:
    rng = Random(seed)
    return [as_pair(draw(rng)) for _ in range(DRAWS)]


def is_fresh(inputs: Sequence[tuple[str, int]]) -> bool:
    """Whether there are too many different texts for a table to pay."""
    return len({text for text, _ in inputs}) >= len(inputs) / 4


def _features(text: str, k: int) -> dict[str, bool]:
    """In the order of `BUGS`. With a `k` of 0 the answer is empty, so no word can show anything."""
    pieces = text.split()
    words = [word for piece in pieces if (word := piece.strip(MARKS))]
    counts = Counter(word.lower() for word in words)
    found = (
        k > 0 and max(counts.values(), default=0) >= 3,
        k > 0 and len(set(words)) > len(counts),
        k > 0 and any(piece[0] in MARKS and piece.strip(MARKS) for piece in pieces),
        k > 0 and len(words) < len(pieces),
        not pieces,
        k == 0 and bool(words),
    )
    return dict(zip(BUGS, found, strict=True))


def shares(inputs: Sequence[tuple[str, int]]) -> dict[str, float]:
    """For each feature, the share of the inputs that have it."""
    rows = [_features(*args) for args in inputs]
    return {feature: sum(row[feature] for row in rows) / len(rows) for feature in rows[0]}


def chart(inputs: Sequence[tuple[str, int]]) -> html.Html:
    rows = [
        (
            feature,
            html.render(_BAR, percent=round(100 * share), colour=html.COLOURS["info"]),
            f"{share:.0%}" if share >= RARE else html.badge("bad", "too rare" if share else "never"),
        )
        for feature, share in shares(inputs).items()
    ]
    return html.table((f"Of {len(inputs)} inputs, those with", "", "Share"), rows)
