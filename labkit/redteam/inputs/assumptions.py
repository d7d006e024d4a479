"""Which unusual inputs the goal covers. Each guess made here is also put to the author as a question."""

import re
from collections import Counter
from collections.abc import Iterator

from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.forms import is_text_key
from labkit.redteam.inputs.scalars import NUMBERS
from labkit.redteam.inputs.traits import (
    ABOVE,
    BEYOND_ASCII,
    NEW_FORM,
    OF_TEXT,
    OTHER_PATTERN,
    REPEATS_A_WORD,
    UNLISTED,
    Trait,
    Traits,
)
from labkit.redteam.probing.probe import Sample, marked
from labkit.redteam.tasks.task import Task

NO_RESULT: Trait = ("the reference", "returns None")
ANY_CHARACTERS = "has characters of every kind"
_SELDOM_MEANT = {"is huge", "is used", "returns None", "varies in length"}
_NEVER_FOR_A_BRANCH = {"is huge", "is used", NEW_FORM}
_ASKED_ONLY_AFTER = {
    "repeats": r"different|strictly|\bonce\b|twice|repeat|duplicate|share",
    REPEATS_A_WORD: r"\b(no|not|none|never)\b[^.]*(twice|repeat|more than once)|at most once|different",
    "overlaps another": "overlap",
    "> sum": r"\b(sum|total)\b",
    "has one item": r"(at least|or more|more than) (two|2|three|3|one|1)\b|(two|three) or more",
}
# Two or three examples often keep to one of these by chance.
_ONLY_IF_STATED = ("is not a ", "is no divisor", "is no multiple", UNLISTED)
_NOT = r"(?<!non-)(?<!non )(?<!not )(?<!never )(?<!no )(?<!not be )(?<!neither is )\b"
_SUGGESTED_BY = {
    "is negative": r"positive|negative|natural number",
    "is 0": _NOT + "positive",
    "is empty": r"non-? ?empty|(not|never)( be)? empty|at least one",
    "repeats": r"distinct|unique|no (duplicate|repeat|two)|not (contain|have) duplicate",
    "goes down": r"sorted|ascending|increasing|non-?decreasing|never (goes down|decreases)",
    "overlaps another": r"(not|never|no two \w+|non)[- ]?overlap|disjoint",
    "is not square": r"square|\b(\w) ?(x|×|by|\*) ?\1\b",
    "has an unmatched bracket or quote": r"balanced|nested|well[- ]formed|in pairs",
    "has a fraction of a second": r"whole (second|minute)|micro|fraction",
    "!= len": r"(same|equal) (length|size)|equally long",
}
_LIMITS_CHARACTERS = (
    r"(contain|consist)\w*( only| of)|only (contain|consist)|made (up )?of|\b(of|only) lower ?case"
)
_NUMBER = r"(-?\d{1,18})(?![\d^]|\.\d)"
_RANGES = (
    rf"(?:from|between) {_NUMBER} (?:to|and) {_NUMBER}",
    rf"(?<![-\w'\".:/]){_NUMBER}(?: to |-|–|\.\.){_NUMBER}(?![-\w'\":/])",
    rf"{_NUMBER} ?<=? ?[a-z_]\w*(?: ?<=? ?{_NUMBER})?",
    rf"(?:at least|>=) ?{_NUMBER}()",
    rf"{_NUMBER} or more()",
    rf"()(?:at most|up to|no more than|<=) ?{_NUMBER}",
)
_COMPARISON = r"(len\(\w+\)|[a-z_]\w*) ?(<=?|>=?) ?(len\(\w+\)|[a-z_]\w*)"


def key_of(trait: Trait) -> str:
    return " ".join(trait)


def stated_ranges(goal: str) -> Iterator[tuple[int | None, int | None, str]]:
    """Each phrase such as `1 <= n <= 1000`: its low end, its high end, and the words around it."""
    goal = re.sub(r"(?<=\d),(?=\d{3}\b)|`", "", " ".join(goal.split())).replace("≤", "<=").replace("≥", ">=")
    goal = re.sub(r"\b10 ?(?:\^|\*\*) ?(\d\d?)\b", lambda power: str(10 ** int(power[1])), goal)
    for found in (found for pattern in _RANGES for found in re.finditer(pattern, goal)):
        before = re.split(r"[.;:] |\d ", goal[max(0, found.start() - 32) : found.start()])[-1]
        yield int(found[1]) if found[1] else None, int(found[2]) if found[2] else None, before + found[0]


class Assumptions:
    """Rules out what the author did, and what is in doubt unless the reference has a branch for it."""

    def __init__(self, task: Task, clues: Clues, traits: Traits) -> None:
        self._task, self._clues, self._traits = task, clues, traits
        self._goal = " ".join(task.goal.replace("`", "").split())
        self._of_inputs = re.sub(r"(?i)\b(return|output|produce|give)s?( \w+){1,3}", "", self._goal)
        self._ranges = list(stated_ranges(task.goal))
        self._stated = task.valid is not None or task.inputs is not None
        unhinted = (said for said, hint in _ASKED_ONLY_AFTER.items() if not self._says(hint))
        self._unasked = (*unhinted, *_ONLY_IF_STATED, ABOVE)  # Limits have questions of their own.
        self._suggested: dict[Trait, bool] = {}
        self._sets: dict[frozenset[Trait], frozenset[Trait]] = {}  # One copy of each.
        self.tried, self._crashed = Counter[Trait](), Counter[Trait]()
        self.ruled_out: set[Trait] = set()
        self.met: set[Trait] = set()

    def unusual(self, traits: set[Trait]) -> frozenset[Trait]:
        """Those that are worth a question."""
        self.met |= traits
        found = frozenset(
            trait
            for trait in traits - self._traits.usual
            if not (self._stated or trait[1].startswith(self._unasked))
            or self.suggests_no(trait)
            or key_of(trait) in self._task.answers
        )
        return self._sets.setdefault(found, found)

    def refuses(self, traits: frozenset[Trait]) -> bool:
        return any(self._task.answers.get(key_of(trait)) is False for trait in traits)

    def note(self, traits: frozenset[Trait], crashed: bool) -> None:
        self.tried.update(traits)
        self._crashed.update(traits if crashed else ())

    def decide(self, samples: dict[Sample, frozenset[Trait]], brittle: set[str]) -> None:
        answers = self._task.answers
        doubted = {
            trait
            for trait, tried in self.tried.items()
            if not answers.get(key_of(trait))
            and (
                self.suggests_no(trait)
                or (trait[0] in brittle and trait[1] in OF_TEXT)
                or self._crashed[trait] > max(7, 0.8 * tried)
            )
        }
        reached = {place for place, site in enumerate(marked(self._task).sites) if site.kind == "near"}
        reached.update(*(each.sites for each, traits in samples.items() if traits.isdisjoint(doubted)))
        handled = set()
        for sample, traits in samples.items():
            if len(doubts := traits & doubted) == 1 and not reached.issuperset(sample.sites):
                handled |= {trait for trait in doubts if trait[1] not in _NEVER_FOR_A_BRANCH}
        refused = {trait for trait in self.met if answers.get(key_of(trait)) is False}
        self.ruled_out = doubted - handled | refused

    def brittle(self) -> set[str]:
        """The strings that the reference does not validate, and often crashes on once they are malformed."""
        tried, crashed = Counter[str](), Counter[str]()
        for subject, said in (trait for trait in self.tried if trait[1] in OF_TEXT):
            tried[subject] += self.tried[subject, said]
            crashed[subject] += self._crashed[subject, said]
        return {subject for subject in tried if crashed[subject] > 0.25 * tried[subject]}

    def suggests_no(self, trait: Trait) -> bool:
        if trait not in self._suggested:
            self._suggested[trait] = trait[1] in _NEVER_FOR_A_BRANCH or (
                not self._stated and self._suggests(*trait)
            )
        return self._suggested[trait]

    def _suggests(self, subject: str, said: str) -> bool:
        if said in _SELDOM_MEANT or (said == "is empty" and not self._task.function):
            return True
        if said.startswith(_ONLY_IF_STATED):
            rule = re.sub(r"^is (not a|no) ", "", said).replace("divisor of", "(divides|divisor of)")
            listed = rf"\b{re.escape(subject)} is (one of )?\d+(,| \(| or )"
            return re.search(listed if said == UNLISTED else rf"{rule}(?!\d)", self._goal) is not None
        if said == "is negative" and self._says(_NOT + "negative"):
            return False
        if said == "is negative" and subject in self._clues.counts:
            return True
        if self._says(_SUGGESTED_BY.get(said.partition("(")[0], "$^")):
            return True
        if said in OF_TEXT:
            structured = self._traits.is_structured(subject.partition(" or ")[0])
            limited = r"\b(takes|given)\b[^.]{0,40}" * self._judges + f"({_LIMITS_CHARACTERS})"
            ascii_only = said == BEYOND_ASCII and self._clues.counts_letters
            return (structured and self.promises_a_format) or ascii_only or self._says(limited)
        return self._outside_a_range(subject, said) or self._against_a_comparison(subject, said)

    @property
    def promises_a_format(self) -> bool:
        """Whether the goal calls its inputs valid, and nothing says which are."""
        return self._says(r"\bvalid\b|well[- ]formed") and not (self._judges or self._stated)

    @property
    def _judges(self) -> bool:
        return bool(self._task.effects.raises) or self._says(r"\b(is|whether|if)\b.{0,40}\bvalid\b|invalid")

    def _says(self, pattern: str) -> bool:
        return re.search(pattern, self._of_inputs, re.IGNORECASE) is not None

    def _outside_a_range(self, subject: str, said: str) -> bool:
        numeric = [slot for slot, values in self._traits.seen.items() if type(values[0]) in NUMBERS]
        for low, high, words in self._ranges:
            named = re.search(rf"\b{re.escape(subject)}\b", words)
            if low is not None and low < 0 and said == f"is below {low}":
                return True
            if named or (numeric == [subject] and None not in (low, high)):
                below = ["is negative", "is 0", f"is below {low}"][: 0 if low is None else max(0, low + 1)]
                if said in (f"{ABOVE}{high}", *below):
                    return True
        return False

    def _against_a_comparison(self, subject: str, said: str) -> bool:
        for left, sign, right in re.findall(_COMPARISON, self._goal):
            low, high = (left, right) if sign[0] == "<" else (right, left)
            opposites = [f"{low} > {high}", f"{high} < {low}"]
            if f"{subject} {said}" in opposites + [f"{low} == {high}", f"{high} == {low}"] * (len(sign) == 1):
                return True
        return False

    def left_out(self, answered: bool) -> list[str]:
        """What is ruled out, by subject: either as the author answered, or on a guess."""
        by_subject: dict[str, list[str]] = {}
        for trait in sorted(each for each in self.ruled_out if each[1] != NEW_FORM):
            if (key_of(trait) in self._task.answers) == answered and (
                answered or self.tried[trait] > self._crashed[trait]
            ):
                by_subject.setdefault(trait[0], []).append(trait[1])
        return [f"{subject} {', or '.join(said)}" for subject, said in by_subject.items()]

    def may_have_a_limit(self, subject: str) -> bool:
        """Whether a number's upper limit is still unknown."""
        if self._stated or self._task.answers.get(f"{subject} is huge"):
            return False
        limits = (trait for trait in self.ruled_out if key_of(trait).startswith(f"{subject} {ABOVE}"))
        return not any(map(self.suggests_no, limits))

    def idle_answers(self) -> list[str]:
        known = set(map(key_of, self.met))
        idle = (key for key in self._task.answers if key not in known and not is_text_key(key))
        return [key for key in idle if not key.endswith((ANY_CHARACTERS, OTHER_PATTERN))]

    def has_a_format(self, subject: str) -> bool:
        """Whether there is a sign that not every text will do here, and nothing says which will."""
        return not self._stated and (
            self._traits.is_structured(subject.partition(" or ")[0])
            or self.promises_a_format
            or self._traits.forms[subject].is_strict
            or any(trait[0] == subject and trait[1] in OF_TEXT for trait in self.ruled_out)
        )
