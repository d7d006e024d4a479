"""Measure a verifier against raters: their agreement with each other first, then its errors."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from labkit.agreement import render
from labkit.agreement.as_json import as_json
from labkit.agreement.columns import name_rows, read_columns
from labkit.agreement.errors import AgreementError, saving
from labkit.agreement.findings import Findings, LeftOut, RaterAgreement
from labkit.agreement.judgements import Judgement, judgements_in, source_of
from labkit.agreement.labels import column_key, fold
from labkit.agreement.population import Counts, reweight, weigh_strata
from labkit.agreement.statistics import cohen_kappa
from labkit.files import StrPath, write_whole


@dataclass(frozen=True, repr=False)
class Report(Findings):
    """Displays itself in a notebook; `str` gives plain text and `save` writes the JSON."""

    def to_dict(self) -> dict[str, Any]:
        return as_json(self)

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2, allow_nan=False) + "\n"

    def save(self, path: StrPath = "verifier_agreement.json") -> Path:
        """Write the report as JSON.

        Args:
            path: The file to write.

        Example:
            ```python
            study.report().save()
            ```
        """
        with saving(path):
            write_whole(path, self.to_json())
        return Path(path)

    def __repr__(self) -> str:
        return render.as_text(self)

    def _repr_html_(self) -> str:
        return render.as_html(self)


def measure(
    judgements: Iterable[Judgement],
    *,
    raters: Sequence[str] = ("first", "second"),
    labelled_by: str = "people",
    pass_rate: float | None = None,
) -> Report:
    """The report on some judgements.

    Args:
        judgements: What the verifier and the raters said about each item.
        raters: The names of two raters, or of one.
        labelled_by: Who gave the labels: `"people"`, `"model"` or `"simulated"`.
        pass_rate: The share of the population that passes, to reweight a sample drawn by verdict alone.

    Example:
        ```python
        print(measure([Judgement(True, True, True), Judgement(True, False, False)], raters=["ana", "ben"]))
        ```
    """
    check_raters(raters)
    judgements = list(judgements)
    groups: dict[str, list[Judgement]] = {reason: [] for reason in (*_REASONS, "settled")}
    for judgement in judgements:
        groups[_standing(judgement, len(raters))].append(judgement)
    settled = groups.pop("settled")
    strata = weigh_strata(judgements, len(raters), pass_rate)
    false_passes = [j for j in settled if j.verifier and not j.label(len(raters))]

    flagged = {_REASONS[reason]: members for reason, members in groups.items()}
    flagged["The final label overrules both raters"] = [
        j for j in settled if None not in (j.first, j.final) and j.first == j.second != j.final
    ]
    notes = [f"{what}: {len(members):,}." for what, members in flagged.items() if members]
    rows = {what: [j.row for j in members if j.row is not None] for what, members in flagged.items()}
    if groups["unresolved"]:
        notes.append(
            "Disputed items are the hard ones: until they are settled, the rates may flatter the verifier."
        )
    if empty := [repr(stratum.name) for stratum in strata if not stratum.counts.n]:
        notes.append(f"No estimate for the population: no settled item in stratum {', '.join(empty[:5])}.")
    return Report(
        labelled_by=source_of(raters, labelled_by),
        raters=tuple(raters),
        rows=len(judgements),
        between_raters=_between(judgements, len(raters)),
        counts=Counts.of(settled, len(raters)),
        left_out=LeftOut(**{reason: len(members) for reason, members in groups.items()}),
        population=reweight(strata),
        causes=_rank_causes(false_passes),
        without_cause=sum(not j.causes for j in false_passes),
        notes=tuple(notes),
        file_notes=tuple(f"{what}: {name_rows(numbers)}." for what, numbers in rows.items() if numbers),
    )


def measure_file(
    path: StrPath,
    *,
    verifier: str,
    raters: Sequence[str],
    final: str | None = None,
    causes: Sequence[str] | None = None,
    stratum: str | None = None,
    stratum_size: str | None = None,
    pass_rate: float | None = None,
    labelled_by: str = "people",
    encoding: str | None = None,
    threshold: float | None = None,
) -> Report:
    """The report on a file with a row for each item.

    Columns named `cause` (or `cause_1`, `ana_cause`), `stratum`, `stratum_size` and `labelled_by` are used
    without being named. In JSON, a nested field is named by a path, such as `"scores.match.value"`.

    Args:
        path: A CSV, TSV or JSON Lines file, or an Inspect log as JSON.
        verifier: The column of the verifier's verdicts.
        raters: The columns of two raters' labels, or of one's.
        final: The column of tie-breaks.
        causes: The columns that say why an item is unacceptable.
        stratum: The column that names each item's stratum.
        stratum_size: The column of each stratum's size in the population.
        pass_rate: The share of the population that passes, to reweight a sample drawn by verdict alone.
        labelled_by: Who gave the labels: `"people"`, `"model"` or `"simulated"`.
        encoding: A CSV file's encoding, if it is guessed wrongly.
        threshold: If `verifier` holds scores, the least that passes.

    Example:
        ```python
        print(measure_file("ratings.csv", verifier="verdict", raters=["ana", "ben"]))
        ```
    """
    check_raters(raters)
    causes = [causes] if isinstance(causes, str) else causes
    if column_key(verifier) in map(column_key, [*raters, final or ""]):
        raise AgreementError(
            f"{verifier!r} is named as both the verifier and a rater. Name different columns."
        )
    named = (verifier, *raters, final, *(causes or ()), stratum, stratum_size)
    table = read_columns(path, [column for column in named if column is not None], encoding)
    if not table.rows:
        raise AgreementError(f"{table.name} has a header but no rows. Add a row for each item.")
    if causes is None:
        owners = ["", "1", "2", *raters, final or ""]
        usual = {column_key(name) for owner in owners for name in (f"cause {owner}", f"{owner} cause")}
        causes = [name for name in table.header if column_key(name) in usual]
    if stratum_size is None and table.find("stratum_size") is not None:
        stratum_size = "stratum_size"
    if stratum and not stratum_size:
        raise AgreementError(
            f"To reweight by {stratum!r}, also name the column that holds each stratum's size."
        )
    notes = list(table.notes)
    if final is None and "final" not in map(fold, raters) and table.find("final") is not None:
        notes.append(
            "The column 'final' was not used. Name it as the final label if it holds the tie-breaks."
        )
    report = measure(
        judgements_in(table, verifier, raters, final, causes, stratum or "stratum", stratum_size, threshold),
        raters=raters,
        labelled_by=source_of([final or "", *set(table.column("labelled_by", str))], labelled_by),
        pass_rate=pass_rate,
    )
    cut = [] if threshold is None else [f"The verifier passes an item with a score of {threshold:g} or more."]
    return replace(report, notes=(*cut, *report.notes), file_notes=(*notes, *report.file_notes))


def check_raters(raters: Sequence[str]) -> None:
    if isinstance(raters, str) or len(raters) not in (1, 2) or not all(map(fold, raters)):
        raise AgreementError(
            f"Name two raters, or one, as a list; got {raters!r}. A third rater's labels are the final label."
        )
    if len(set(map(column_key, raters))) < len(raters):
        raise AgreementError(
            f"Both raters are {raters[0]!r}, who would agree perfectly. Name two different ones."
        )


_REASONS = {
    "no_verdict": "Left out, no verdict",
    "unrated": "Left out, not rated",
    "one_rating": "Left out, one rating of two and no final label",
    "unresolved": "Left out, the raters disagree and there is no tie-break",
}


def _standing(judgement: Judgement, raters: int) -> str:
    if judgement.verifier is None:
        return "no_verdict"
    if judgement.label(raters) is not None:
        return "settled"
    if judgement.disputed:
        return "unresolved"
    return "unrated" if judgement.first is None and judgement.second is None else "one_rating"


def _between(judgements: Sequence[Judgement], raters: int) -> RaterAgreement:
    pairs = [(j.first, j.second) for j in judgements if j.first is not None and j.second is not None]
    kappa = cohen_kappa(pairs)
    if kappa is not None:
        why = ""
    elif raters == 1:
        why = "there is only one rater"
    elif pairs:
        why = "both raters gave every item the same label, so chance alone explains their agreement"
    else:
        why = "no item has two ratings"
    return RaterAgreement(len(pairs), sum(first != second for first, second in pairs), kappa, why)


def _rank_causes(false_passes: Sequence[Judgement]) -> tuple[tuple[str, int], ...]:
    """An item counts once under each different cause that was given for it."""
    spelling: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for judgement in false_passes:
        counts.update({spelling.setdefault(fold(cause).rstrip("."), cause) for cause in judgement.causes})
    return tuple(sorted(counts.items(), key=lambda pair: (-pair[1], fold(pair[0]))))
