"""Choose the items that people will rate."""

import hashlib
import heapq
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from labkit.agreement.columns import read_columns
from labkit.agreement.errors import AgreementError
from labkit.agreement.labels import fold, parse_score, verdict_parser
from labkit.files import StrPath


@dataclass(frozen=True)
class Item:
    """One thing that the verifier judged. Raters see only `text`, so keep the verdict out of it.

    Args:
        id: A name that no other item has.
        text: What raters read.
        passed: The verifier's verdict.
        score: Its score, if it gives one. A sample covers their range.

    Example:
        ```python
        item = Item("7", "7 squared is 50", passed=True)
        ```
    """

    id: str
    text: str
    passed: bool
    score: float | None = None

    @property
    def code(self) -> str:
        """The name that raters see. An id may give the answer away, and a spreadsheet rewrites `007`."""
        content = f"{self.id}\0{self.text}".encode(errors="backslashreplace")
        return "item-" + hashlib.sha256(content).hexdigest()[:12]


@dataclass(frozen=True)
class Stratum:
    """Items with one verdict and similar scores. `size` counts them in the population, not in the sample."""

    name: str
    size: int


@dataclass(frozen=True, repr=False)
class Sample:
    """Items in the order in which they are rated, and the stratum that each came from."""

    items: tuple[Item, ...]
    strata: tuple[Stratum, ...]

    def __repr__(self) -> str:  # no verdicts: whoever draws the sample often rates it too
        return f"<Sample of {len(self.items):,} from {sum(s.size for s in set(self.strata)):,} items>"


def draw_sample(
    items: Iterable[Item], size: int = 200, *, pass_share: float = 0.75, bands: int = 3, seed: int = 0
) -> Sample:
    """A stratified sample: `pass_share` of it passes, and each verdict's score range is cut into `bands`.

    Where one verdict has too few items the other fills the sample. A smaller population is taken whole.

    Args:
        items: Everything that the verifier judged.
        size: How many to draw.
        pass_share: The share of the sample that the verifier passed.
        bands: The most strata for each verdict.
        seed: The same seed gives the same sample.

    Example:
        ```python
        sample = draw_sample([Item(str(n), f"{n} is prime", passed=n % 2 == 1) for n in range(99)], size=20)
        ```
    """
    population = _checked(items)
    if size < 2 or bands < 1 or not 0 < pass_share < 1:
        raise AgreementError("A sample needs size of 2 or more, bands of 1 or more, and 0 < pass_share < 1.")
    passes = [item for item in population if item.passed]
    fails = [item for item in population if not item.passed]
    size = min(size, len(population))
    wanted = min(max(round(size * pass_share), 1), size - 1)
    from_passes = min(max(wanted, size - len(fails)), len(passes))
    rng = random.Random(seed)
    drawn: list[tuple[Item, Stratum]] = []
    for verdict, group, quota in (("pass", passes, from_passes), ("fail", fails, size - from_passes)):
        strata = _by_score(verdict, group, min(bands, max(quota // 4, 1)))
        counts = _allocate([len(members) for members in strata.values()], quota)
        for (name, members), count in zip(strata.items(), counts, strict=True):
            drawn += [(item, Stratum(name, len(members))) for item in rng.sample(members, count)]
    rng.shuffle(drawn)  # or an item's position would show its verdict
    return Sample(tuple(item for item, _ in drawn), tuple(stratum for _, stratum in drawn))


def _checked(items: Iterable[Item]) -> list[Item]:
    population = []
    for item in items:
        if item.passed not in (True, False):
            raise AgreementError(f"Item {item.id!r} has passed={item.passed!r}. Give True or False.")
        if item.score is not None and not math.isfinite(item.score):
            raise AgreementError(
                f"Item {item.id!r} has the score {item.score}. Give a finite number or None."
            )
        score = None if item.score is None else float(item.score)
        population.append(Item(str(item.id), str(item.text), bool(item.passed), score))
    if not population:
        raise AgreementError("There are no items to sample. Run the verifier on some work first.")
    name, count = Counter(item.id for item in population).most_common(1)[0]
    if count > 1:
        raise AgreementError(f"{count} items have the id {name!r}. Give each its own.")
    return population


def _by_score(verdict: str, items: Sequence[Item], bands: int) -> dict[str, list[Item]]:
    scores = [item.score for item in items if item.score is not None]
    if bands == 1 or len(set(scores)) < 2:
        return {verdict: list(items)} if items else {}
    low, high = min(scores), max(scores)
    strata = defaultdict(list)
    for item in items:
        if item.score is None:
            strata[f"{verdict}, no score"].append(item)
        else:
            band = min(int((item.score - low) / (high - low) * bands), bands - 1)
            strata[f"{verdict}, score band {band + 1} of {bands}"].append(item)
    return dict(sorted(strata.items()))


def _allocate(sizes: Sequence[int], quota: int) -> list[int]:
    """Two from each stratum, then in proportion to the root of its size, so that rare scores are seen too."""
    counts = [min(size, 2, quota) for size in sizes]
    queue = [(counts[i] / math.sqrt(size), i) for i, size in enumerate(sizes) if counts[i] < size]
    heapq.heapify(queue)
    for _ in range(quota - sum(counts)):
        _, i = heapq.heappop(queue)
        counts[i] += 1
        if counts[i] < sizes[i]:
            heapq.heappush(queue, (counts[i] / math.sqrt(sizes[i]), i))
    return counts


def read_items(
    path: StrPath,
    *,
    verifier: str,
    show: Sequence[str],
    score: str | None = None,
    id: str | None = None,
    threshold: float | None = None,
) -> list[Item]:
    """Read the items to sample from a file with a row for each.

    Args:
        path: A CSV, TSV or JSON Lines file, or an Inspect log as JSON.
        verifier: The column of verdicts. A nested field is a path, such as `"scores.match.value"`.
        show: The columns that raters will see.
        score: A column of scores, to sample across their range.
        id: A column of ids. By default an item is named by its row.
        threshold: If `verifier` holds scores, the least that passes.

    Example:
        ```python
        items = read_items("work.jsonl", verifier="reward", threshold=0.5, show=["prompt", "completion"])
        ```
    """
    parse = verdict_parser(threshold)

    def verdict_in(text: str) -> bool:
        if (verdict := parse(text)) is None:
            raise AgreementError("there is no verdict. Run the verifier on this item, or remove the row.")
        return verdict

    show = [show] if isinstance(show, str) else show
    if not show or {fold(verifier), fold(score or verifier)} & {fold(column) for column in show}:
        raise AgreementError(
            "`show` must name the columns that raters see, without the verdict or the score."
        )
    table = read_columns(path, [column for column in (verifier, *show, score, id) if column])
    ids = table.column(id, str) if id else [f"row {row.number}" for row in table.rows]
    shown = zip(*(table.column(column, str) for column in show), strict=True)
    texts = ["\n\n".join(f"{name}: {cell}" for name, cell in zip(show, row, strict=True)) for row in shown]
    scores = table.column(score, parse_score) if score else [None] * len(table.rows)
    return list(map(Item, ids, texts, table.column(verifier, verdict_in), scores))
