"""A folder that holds one sample, each rater's sheet and the tie-breaks."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from labkit.agreement.errors import AgreementError, saving
from labkit.agreement.judgements import Judgement, LabelledBy, source_of
from labkit.agreement.labels import fold, write_label
from labkit.agreement.report import Report, check_raters, measure
from labkit.agreement.sampling import Sample
from labkit.agreement.sheets import QUESTION, Entry, Sheet, TieBreak, extend_sheet, write_sheet
from labkit.files import NewerFormatError, StrPath, check_version, decode_unicode, read_bytes, write_whole
from labkit.files.tables import write_table
from labkit.files.validating import Validator

_KEY = "study.json"
_VERSION = 1
_VALIDATOR = Validator(other_keys=True)
_MAX_BYTES = 1_000_000_000
_RESERVED = ("id", "verifier", "score", "final", "cause", "stratum", "stratum_size", "labelled_by")


@dataclass(frozen=True)
class _Key:
    """The only file with verdicts in it. Raters do not open it."""

    version: int
    question: str
    causes: tuple[str, ...]
    sample: Sample


class Study:
    """Opens a study that `Study.create` made."""

    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder).absolute()
        path = self.folder / _KEY
        if not path.exists():
            raise AgreementError(f"There is no {_KEY} in {folder}. Check the path, or call Study.create.")
        data = read_bytes(path, _MAX_BYTES, advice="Draw a smaller sample.", error=AgreementError)
        try:
            fields = json.loads(decode_unicode(data, "strict"))
            check_version(fields["version"], _VERSION, path)
            key = _VALIDATOR.read(fields, _Key)
        except NewerFormatError as error:
            raise AgreementError(str(error)) from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise AgreementError(
                f"{_KEY} in {folder} is damaged. Delete that file, and call Study.create with the same "
                "sample: the ratings are kept."
            ) from None
        self.sample, self.question, self.causes = key.sample, key.question, key.causes

    @classmethod
    def create(
        cls, folder: StrPath, sample: Sample, *, question: str = QUESTION, causes: Sequence[str] = ()
    ) -> "Study":
        """Start a study, or reopen the folder's if it has this sample.

        Args:
            folder: Where its files are kept.
            sample: The items to rate, from `draw_sample`.
            question: What raters are asked of each item.
            causes: What they may choose from when they reject one.

        Example:
            ```python
            study = Study.create("study", sample, question="Is it right?", causes=["off by one"])
            ```
        """
        path = Path(folder) / _KEY
        if path.exists() and cls(folder).sample != sample:
            raise AgreementError(
                f"{folder} holds a study of a different sample. Use a new folder for this one."
            )
        key = _Key(version=_VERSION, question=question, causes=tuple(causes), sample=sample)
        with saving(path):
            write_whole(path, json.dumps(_VALIDATOR.plain(key), indent=1, ensure_ascii=False))
        return cls(folder)

    def __repr__(self) -> str:
        return f"<Study of {len(self.sample.items):,} items in {self.folder.name}, raters {self.raters}>"

    @property
    def raters(self) -> list[str]:
        return sorted(path.stem for path in (self.folder / "ratings").glob("[!.~]*.csv"))

    def sheet(self, rater: str) -> Sheet:
        """This rater's sheet, made blank if it is new. It is all that a rater needs: send it to them.

        Args:
            rater: Their name, which is also the file's.

        Example:
            ```python
            sheet = study.sheet("ana")
            ```
        """
        path = self._path(rater)
        extend_sheet(path, [Entry(item.code, item.text, rater=path.stem) for item in self.sample.items])
        return Sheet(path, question=self.question, causes=self.causes, rater=path.stem)

    def add_ratings(self, path: StrPath, rater: str, *, overwrite: bool = False) -> Sheet:
        """Copy in a sheet that was filled in elsewhere.

        Args:
            path: The file that came back.
            rater: Whose it is.
            overwrite: Whether it may change a rating that is already here.

        Example:
            ```python
            study.add_ratings("ben.csv", "ben")
            ```
        """
        target = self._path(rater)
        if Path(path).resolve().parent == target.parent.resolve():
            raise AgreementError(f"{Path(path).name} is already in this study. Give the other rater's file.")
        theirs = self._entries(Path(path))
        for name in self.raters:
            if name != target.stem:
                _refuse_copy(Path(path).name, theirs, name, self._entries(self._path(name)))
        ours = self._entries(target) if target.exists() and not overwrite else {}
        merged = []
        for item in self.sample.items:
            blank = Entry(item.code, item.text, rater=target.stem)
            old, new = ours.get(item.code, blank), theirs.get(item.code, blank)
            if old.acceptable is not None and new.acceptable not in (None, old.acceptable):
                raise AgreementError(
                    f"{rater!r} has already rated {item.code} differently. Pass overwrite=True, "
                    "or add another person's file under another name."
                )
            kept = old if new.acceptable is None else replace(new, cause=new.cause or old.cause)
            merged.append(replace(kept, text=item.text))
        write_sheet(target, merged)
        return self.sheet(rater)

    def tie_break(self, rater: str, between: Sequence[str] | None = None) -> Sheet:
        """A sheet of the items on which two raters disagree, with both opinions and still no verdict.

        Args:
            rater: Who settles them.
            between: The two raters. Needed only if the study has more.

        Example:
            ```python
            sheet = study.tie_break("cy")
            ```
        """
        pair = self._pair(between)
        if len(pair) < 2:
            raise AgreementError(
                f"A tie-break needs two raters, and only {pair[0]!r} was found. Add another."
            )
        disputes = partial(self._disputes, pair, _name(rater))
        return TieBreak(self._tie_break_path(pair), disputes, self.question, self.causes, _name(rater))

    def report(self, raters: Sequence[str] | None = None, *, labelled_by: str = "people") -> Report:
        """How well the verifier agrees with the ratings so far.

        Args:
            raters: The one or two raters to count. Needed only if the study has more.
            labelled_by: Who rated: "people", "model" or "simulated".

        Example:
            ```python
            print(study.report())
            ```
        """
        pair = self._pair(raters)
        judgements, source, doubt = self._judge(pair)
        report = measure(judgements, raters=pair, labelled_by=source_of([source], labelled_by))
        return replace(report, between_raters=replace(report.between_raters, doubt=doubt))

    def judgements(self, raters: Sequence[str] | None = None) -> list[Judgement]:
        """The verdict and the ratings of each item, in the order of `sample.items`.

        Args:
            raters: The one or two raters to count. Needed only if the study has more.

        Example:
            ```python
            disputed = [each for each in study.judgements() if each.first != each.second]
            ```
        """
        return self._judge(self._pair(raters))[0]

    def export(self, path: StrPath, raters: Sequence[str] | None = None) -> Path:
        """Write verdicts and ratings side by side, for `labkit agreement`. Not for raters' eyes.

        Args:
            path: The CSV file to write.
            raters: The one or two raters to count. Needed only if the study has more.

        Example:
            ```python
            study.export("all.csv")
            ```
        """
        pair = self._pair(raters)
        judgements, source, _ = self._judge(pair)
        causes = [f"cause_{i + 1}" for i in range(max(len(j.causes) for j in judgements))]
        header = [
            "id",
            "verifier",
            "score",
            *pair,
            "final",
            "stratum",
            "stratum_size",
            "labelled_by",
            *causes,
        ]
        rows = (
            [
                *(item.id, "pass" if item.passed else "fail", "" if item.score is None else item.score),
                *map(write_label, (*(j.first, j.second)[: len(pair)], j.final)),
                *(stratum.name, stratum.size, source, *j.causes, *[""] * (len(causes) - len(j.causes))),
            ]
            for item, stratum, j in zip(self.sample.items, self.sample.strata, judgements, strict=True)
        )
        with saving(path):
            write_table(path, [header, *rows])
        return Path(path)

    def _disputes(self, pair: Sequence[str], rater: str) -> list[Entry]:
        first, second = (self._entries(self._path(name)) for name in pair)
        entries = []
        for item in self.sample.items:
            opinions = [sheet[item.code] for sheet in (first, second) if item.code in sheet]
            if {opinion.acceptable for opinion in opinions} == {True, False}:
                cause = next(opinion.cause for opinion in opinions if not opinion.acceptable)
                dispute = f"One rater accepted this. The other did not: {cause or 'no cause given'}"
                entries.append(Entry(item.code, f"{item.text}\n\n{dispute}", rater=rater))
        return entries

    def _judge(self, pair: Sequence[str]) -> tuple[list[Judgement], LabelledBy, str]:
        first = self._entries(self._path(pair[0]))
        second = self._entries(self._path(pair[1])) if pair[1:] else {}
        _refuse_copy(f"{pair[-1]}.csv", second, pair[0], first)
        ties = self._entries(path) if (path := self._tie_break_path(pair)).exists() else {}
        blank = Entry("", "")
        judgements, names = [], set(pair)
        for item, stratum in zip(self.sample.items, self.sample.strata, strict=True):
            a, b = first.get(item.code, blank), second.get(item.code, blank)
            # A tie-break lapses if a rater has since come round.
            tie = ties.get(item.code, blank) if {a.acceptable, b.acceptable} == {True, False} else blank
            names |= {entry.rater for entry in (a, b, tie) if entry.acceptable is not None}
            against = [entry.cause for entry in (tie, a, b) if entry.acceptable is False and entry.cause]
            causes = tuple(dict.fromkeys(against[:1] if tie.acceptable is False else against))
            judgements.append(
                Judgement(item.passed, a.acceptable, b.acceptable, tie.acceptable, causes, stratum)
            )
        return judgements, source_of(list(names)), _doubt(first, second)

    def _entries(self, path: Path) -> dict[str, Entry]:
        entries = {entry.item: entry for entry in Sheet(path).entries()}
        if strangers := entries.keys() - {item.code for item in self.sample.items}:
            raise AgreementError(
                f"{path.name} has {len(strangers)} items that are not in this sample, such as "
                f"{min(strangers)[:40]!r}. Both raters must rate the same sample: "
                "send them a sheet from this study."
            )
        return entries

    def _pair(self, raters: Sequence[str] | None) -> list[str]:
        known = self.raters
        if not known:
            raise AgreementError(
                f"Nobody has rated {self.folder.name} yet. Start with study.sheet('your name')."
            )
        if raters is None and len(known) > 2:
            raise AgreementError(
                f"This study has {len(known)} raters: {', '.join(known)}. Name the two to compare."
            )
        raters = known if raters is None else raters
        check_raters(raters)
        for rater in raters:
            if not self._path(rater).exists():
                raise AgreementError(f"This study has no rater {rater!r}. It has: {', '.join(known)}.")
        return [self._path(rater).stem for rater in raters]

    def _path(self, rater: str) -> Path:
        existing = {fold(name): name for name in self.raters}
        return self.folder / "ratings" / f"{existing.get(fold(rater)) or _name(rater)}.csv"

    def _tie_break_path(self, pair: Sequence[str]) -> Path:
        return self.folder / "tie-breaks" / f"{'+'.join(sorted(pair))}.csv"


def _refuse_copy(file: str, theirs: dict[str, Entry], rater: str, ours: dict[str, Entry]) -> None:
    if {entry.stamp for entry in theirs.values()} & {entry.stamp for entry in ours.values()} - {""}:
        raise AgreementError(
            f"{file} is a copy of the ratings of {rater!r}, and anyone agrees with themselves. "
            "Use a file that another person filled in, starting from a blank sheet."
        )


def _doubt(first: dict[str, Entry], second: dict[str, Entry]) -> str:
    """Ratings typed into a spreadsheet have no stamps, so a copy of them can only be suspected."""
    rated = [{item: e for item, e in sheet.items() if e.acceptable is not None} for sheet in (first, second)]
    both = [(rated[0][item], rated[1][item]) for item in rated[0].keys() & rated[1].keys()]
    if both and all(replace(a, text="") == replace(b, text="") for a, b in both):
        return (
            "Both sheets are signed with one name and give the same answers. If one is a copy of the other, "
            "this kappa means nothing: get a second person's ratings."
        )
    return ""


def _name(rater: str) -> str:
    name = fold(rater)
    if not re.fullmatch(r"\w[\w .'-]{0,49}", name) or name in _RESERVED or name.startswith("cause_"):
        raise AgreementError(
            f"{rater!r} cannot name a rater's file and column. Use a short name such as 'ana'."
        )
    return name
