"""What the verifier and the raters said about each item, and the table that holds it all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from labkit.agreement.columns import Columns
from labkit.agreement.errors import AgreementError
from labkit.agreement.labels import fold, parse_label, tidy, verdict_parser
from labkit.agreement.sampling import Stratum
from labkit.files.tables import unguard

LabelledBy = Literal["people", "model", "simulated"]
SOURCES: tuple[LabelledBy, ...] = ("people", "model", "simulated")  # from most to least like evidence


@dataclass(frozen=True, slots=True)
class Judgement:
    """One item. None is a blank. `final` is the tie-break; `row` is where to find the item in its file."""

    verifier: bool | None
    first: bool | None
    second: bool | None = None
    final: bool | None = None
    causes: tuple[str, ...] = ()
    stratum: Stratum | None = None
    row: int | None = None

    @property
    def disputed(self) -> bool:
        return self.first is not None and self.second is not None and self.first != self.second

    def label(self, raters: int = 2) -> bool | None:
        """The settled label: the final one, or else the one that every rater gave."""
        if self.final is not None:
            return self.final
        return self.first if raters == 1 or self.first == self.second else None


def source_of(names: Sequence[str], declared: str = "people") -> LabelledBy:
    """Who made these labels. One simulated or model rater marks the whole report, whatever was declared."""
    if declared not in SOURCES:
        raise AgreementError(f"Labels come from {', '.join(SOURCES)}; {declared!r} is none of those.")
    marks = {declared}
    for name in (step for path in names for step in fold(path).split(".")):  # in JSON, a name is a path
        if name.startswith("simulated"):
            marks.add("simulated")
        elif re.match(r"model($|[-_ ])", name):
            marks.add("model")
    return next(source for source in reversed(SOURCES) if source in marks)


def judgements_in(
    table: Columns,
    verifier: str,
    raters: Sequence[str],
    final: str | None,
    causes: Sequence[str],
    stratum: str,
    stratum_size: str | None,
    threshold: float | None = None,
) -> list[Judgement]:
    blank = [None] * len(table.rows)
    verdicts = table.column(verifier, verdict_parser(threshold))
    given = zip(*(table.column(name, lambda cell: tidy(unguard(cell))) for name in causes), strict=True)
    return list(
        map(
            Judgement,
            verdicts,
            table.column(raters[0], parse_label),
            table.column(raters[1], parse_label) if raters[1:] else blank,
            table.column(final, parse_label) if final else blank,
            [tuple(filter(None, row)) for row in given] or [()] * len(table.rows),
            _strata(table, verdicts, stratum, stratum_size) if stratum_size else blank,
            [row.number for row in table.rows],
        )
    )


def _strata(table: Columns, verdicts: list[bool | None], names: str, sizes: str) -> list[Stratum | None]:
    """Each row's stratum. Without a column of names, the two verdicts are the strata."""
    if table.find(names) is None:
        named = ["" if verdict is None else "pass" if verdict else "fail" for verdict in verdicts]
    else:
        named = table.column(names, fold)
    known: dict[str, Stratum] = {}
    for name, size, row in zip(named, table.column(sizes, _parse_size), table.rows, strict=True):
        if name and size is not None and known.setdefault(name, Stratum(name, size)).size != size:
            raise AgreementError(
                f"{table.name}, row {row.number}: stratum {name!r} has size {size} here and "
                f"{known[name].size} above. Give one size for each stratum."
            )
    for name, verdict, row in zip(named, verdicts, table.rows, strict=True):
        if verdict is not None and name not in known:
            raise AgreementError(
                f"{table.name}, row {row.number} has no stratum or no size for it. Fill it in."
            )
    return [known.get(name) for name in named]


def _parse_size(text: str) -> int | None:
    number = fold(text)
    if not number:
        return None
    if re.fullmatch(
        r"[1-9]\d{0,2}([,. '’]\d{3})+", number
    ):  # a count has no fraction, so these are thousands
        number = re.sub(r"\D", "", number)
    try:
        size = float(number.replace(",", "."))
    except ValueError:
        size = 0.0
    if not (1 <= size < 1e15 and size.is_integer()):
        raise AgreementError(f"{text[:40]!r} is not a count. Write how many items the stratum has in all.")
    return int(size)
