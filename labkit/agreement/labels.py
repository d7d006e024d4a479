"""The ways people write yes, no and nothing."""

import math
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from labkit.agreement.errors import AgreementError

# The later pairs are what a spreadsheet in another language writes for TRUE and FALSE, or its user types.
_PAIRS = (
    "yes/no", "y/n", "pass/fail", "passed/failed", "true/false", "t/f", "1/0",
    "acceptable/unacceptable", "acceptable/not acceptable", "accept/reject",
    "accepted/rejected", "correct/incorrect", "c/i", "✓/✗", "✔/✘", "✅/❌", "wahr/falsch", "vrai/faux",
    "verdadero/falso", "verdadeiro/falso", "vero/falso", "waar/onwaar", "истина/ложь", "ja/nein", "oui/non",
    "sí/no",
)  # fmt: skip
_BLANKS = ("", "-", "n/a", "#n/a", "na", "<na>", "nan", "null", "pending")
_MEANINGS: dict[str, bool | None] = {
    **{word: index == 0 for pair in _PAIRS for index, word in enumerate(pair.split("/"))},
    **dict.fromkeys(_BLANKS),
}
_NUMBER = re.compile(r"([01])(?:[.,]0+)?(?:e[+-]?0+)?")  # as a spreadsheet or NumPy formats 1 and 0
_PARTLY = 0.5  # what Inspect's P, beside its C and I, is worth
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\ufeff\ufe0f"))


def tidy(text: str) -> str:
    """Text on one line, with single spaces and composed accents."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def fold(text: str) -> str:
    """The form in which two spellings of one name or word are equal."""
    return tidy(unicodedata.normalize("NFKC", text)).casefold()


def column_key(name: str) -> str:
    """The form in which `stratum_size`, `Stratum Size` and `stratumSize` are one column."""
    return re.sub(r"[ _-]", "", fold(name))


@lru_cache(maxsize=1024)
def parse_label(text: str) -> bool | None:
    """True or False for a label, None for a blank. Anything else is an error, never a guess."""
    word = fold(text)
    if number := _NUMBER.fullmatch(word):
        return number[1] == "1"
    if word not in _MEANINGS and word.rstrip(".!"):
        word = word.rstrip(".!")
    if word not in _MEANINGS:
        raise AgreementError(
            f"{text[:40]!r} is not a label. Write yes/no, pass/fail, true/false or 1/0, or leave it blank."
        )
    return _MEANINGS[word]


def parse_score(text: str) -> float | None:
    """A number, such as 0.75, 0,75 or 75%, or None for a blank."""
    number = fold(text).replace("\u2212", "-")
    try:
        score = float(number.removesuffix("%").replace(",", ".")) if number else None
    except ValueError:
        score = math.nan
    if score is not None and not math.isfinite(score):
        raise AgreementError(f"{text[:40]!r} is not a score. Write a number such as 0.75, or leave it blank.")
    return score / 100 if score is not None and number.endswith("%") else score


def verdict_parser(threshold: float | None) -> Callable[[str], bool | None]:
    """Reads a verifier's cell: a label, or with a `threshold` also a score, which passes at that or above."""
    if threshold is not None and not (isinstance(threshold, int | float) and math.isfinite(threshold)):
        raise AgreementError(f"The threshold must be a number, such as 0.5, not {threshold!r}.")

    @lru_cache(maxsize=1024)
    def parse(text: str) -> bool | None:
        try:
            score = _PARTLY if fold(text) == "p" else parse_score(text)
        except AgreementError:
            return parse_label(text)
        if score is None or (threshold is None and _NUMBER.fullmatch(fold(text))):
            return parse_label(text)
        if threshold is None:
            raise AgreementError(
                f"{text[:40]!r} is not a label but a score. Say which scores pass, as with --threshold 0.5."
            )
        return score >= threshold

    return parse


def write_label(label: bool | None) -> str:
    return "" if label is None else "yes" if label else "no"
