"""A draft's guesses about inputs, each as a question with one concrete input."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from labkit.redteam.inputs.assumptions import ANY_CHARACTERS, key_of
from labkit.redteam.inputs.forms import Change, Feature, text_key
from labkit.redteam.inputs.search import Search
from labkit.redteam.inputs.traits import (
    ABOVE,
    LEADING_ZERO,
    NEW_FORM,
    OF_TEXT,
    OTHER_PATTERN,
    PUNCTUATION,
    UNMATCHED,
    Trait,
)
from labkit.redteam.probing.probe import Sample, marked
from labkit.redteam.tasks.literals import Args, shorten
from labkit.redteam.tasks.watcher_program import RAISES

_SPOT_CHECKS = 3
_AT_ONCE = 10  # Questions about the form of one text.
_PATIENCE = 14  # Noes, and one more for each yes. Then it stops asking, and keeps to what was allowed.
_IN_ALL = 36
_SHARES = {
    Change.VALUES: 6,
    Change.ZERO: 8,
    Change.ENDS: 10,
    Change.PARTS: 4,
    Change.MARKS: 0.5,
    Change.OTHER: 3,
}
_FREE_TEXT = 30  # The share of `Change.MARKS`, where the goal speaks of a field that takes any character.
_OF_FORM = {"has a capital", "has a small letter", "has a digit", LEADING_ZERO, OTHER_PATTERN}
_OF_FORM |= {PUNCTUATION, UNMATCHED}
_READABLE = 48  # Characters.


@dataclass(frozen=True)
class Question:
    """A kind of input that no example has, and one input of that kind."""

    key: str  # Such as "n is negative": the name to answer it under.
    text: str
    args: Args
    assumed: bool
    also: frozenset[str] = field(default=frozenset(), repr=False)  # What else is unusual about that input.
    texts: tuple[str, ...] = field(default=(), repr=False)  # The keys of the texts that it shows.

    def __str__(self) -> str:
        return f"{self.text} ({self.key}: assumed {'yes' if self.assumed else 'no'})"


def questions_of(search: Search) -> list[Question]:
    """Those assumed no come first. One that hangs on another's answer waits for it."""
    task, ruled_out, plainest = search.task, search.assumptions.ruled_out, _plainest(search)
    asked: dict[Trait, tuple[Sample, frozenset[Trait]]] = {}
    for subject, group, sample in list(_character_groups(search, list(plainest))):
        # One question stands for all the kinds of character that are assumed to be fine. A no splits it up.
        answer, covered = task.answers.get(key_of((subject, ANY_CHARACTERS))), search.unusual[sample] & group
        if answer is None and len(covered) > 2:
            asked[subject, ANY_CHARACTERS] = sample, search.unusual[sample] - group
        if answer or (subject, ANY_CHARACTERS) in asked:
            plainest = {trait: each for trait, each in plainest.items() if trait not in covered}
    for trait, sample in plainest.items():
        others = search.unusual[sample] - {trait}
        if key_of(trait) not in task.answers and not others & ruled_out & asked.keys():
            asked[trait] = sample, others
    questions = [
        _question(search, key_of(trait), sample, trait not in ruled_out, others)
        for trait, (sample, others) in asked.items()
        if trait[1] != NEW_FORM
    ]
    questions += _about_limits(search, {question.key for question in questions})
    questions += [each for subject in search.forms for each in _about_form(search, subject)]
    return sorted(questions, key=lambda question: (question.assumed, question.key))


def _question(search: Search, key: str, sample: Sample, assumed: bool, others: frozenset[Trait]) -> Question:
    texts = tuple(
        text_key(subject, text)
        for subject, text in search.texts_in(sample)
        if key.startswith(f"{subject} ") and search.assumptions.has_a_format(subject)
        if len(text) <= _readable(search) and search.forms[subject].news(text)
    )
    call = shorten(search.task.effects.call_text(sample.args), 200)
    return Question(key, f"Is {call} allowed?", sample.args, assumed, frozenset(map(key_of, others)), texts)


def _about_limits(search: Search, asked: set[str]) -> Iterator[Question]:
    """For each number, the highest likely limit that some input is above. After a no, all the lower ones."""
    answers, passed = search.task.answers, dict[str, dict[int, Sample]]()
    for sample in sorted(search.samples, key=lambda each: (len(search.unusual[each]), search.lengths[each])):
        for subject, limit in search.limits_passed(sample):
            passed.setdefault(subject, {}).setdefault(limit, sample)
    for subject, shown in passed.items():
        keys = {f"{subject} {ABOVE}{limit}": shown[limit] for limit in sorted(shown, reverse=True)}
        said = [answer for key, answer in answers.items() if key.startswith(f"{subject} {ABOVE}")]
        if any(said) or f"{subject} is huge" in asked or not search.assumptions.may_have_a_limit(subject):
            continue
        for key in [*keys][: None if said else 1]:
            if key not in asked:
                yield _question(search, key, keys[key], True, search.unusual[keys[key]])


def _about_form(search: Search, subject: str) -> Iterator[Question]:
    """At first, the oddest texts that were let in. After a no, the likeliest of those that are left out."""
    form = search.forms[subject]
    if not search.assumptions.has_a_format(subject):
        return
    yield from _spot_checks(search, subject)
    shown = _one_new_text(search, subject)
    weights = Counter(feature for text in shown for feature in form.news(text))
    unreached, sites = set(search.unreached), marked(search.task).sites
    doubted, covered = set[Feature]().union(*(no for no in form.refused if form.risk(no) < 3)), set[Feature]()
    changes = {text: form.change_in(text) for text in shown}
    # Of texts that are new in the same way, the one with the largest number: a yes to it covers the rest.
    order = sorted(
        shown, key=lambda text: (-search.is_quoted(text), changes[text].value, -_largest(text), len(text))
    )
    options = {form.news(text): text for text in reversed(order) if form.is_open(text)}
    taken, filled = Counter[Change](), Counter(text.partition("!")[0] for text in form.answered)
    has_free_text = re.search(r"printable|any (other )?(char|text)", search.task.goal)

    def worth(news: frozenset[Feature]) -> float:
        gain, text = sum(weights[feature] for feature in news - covered), options[news]
        if not form.is_strict:
            return gain
        change, risk = changes[text], form.risk(news)
        promising = search.is_quoted(text) or any(sites[at] in unreached for at in shown[text].sites)
        likely = change is not Change.OTHER or (form.is_plausible(text) and risk < 2.7)
        if news & covered or not (promising or likely):
            return 0
        bonus = 1.0 + 30 * promising + 4 * any(str(place).endswith("zero") for place, _ in news)
        if change is Change.MARKS:  # Free text is most often in quotes, or last. One word after another.
            before, _, after = text.partition("!")
            is_likely = re.search(r'["(<\[]\w\Z', before) or len(re.findall(r"\w\w", after)) < 3
            bonus *= (9 if is_likely else 1) / (1 + 9 * filled[before])
        share = _FREE_TEXT if change is Change.MARKS and has_free_text else _SHARES[change]
        weight = share / (1 + taken[change]) ** 2
        return weight * bonus * math.log1p(gain) / (risk**2 if change in (Change.VALUES, Change.OTHER) else 1)

    asked, yeses = len(form.answered), sum(form.answered.values())
    room = (
        min(_AT_ONCE, _IN_ALL - asked, _PATIENCE + 2 * yeses - asked)
        if form.is_strict
        else min(_SPOT_CHECKS, _AT_ONCE - asked)
    )
    for _ in range(room):
        if not (options and worth(news := max(options, key=worth))):
            return
        covered |= news - doubted
        sample = shown[text := options.pop(news)]
        taken[changes[text]] += 1
        filled[text.partition("!")[0]] += 1
        others = {trait for trait in search.unusual[sample] if trait[1] != NEW_FORM}
        others |= {(subject, ANY_CHARACTERS) for trait in others if trait[1] in OF_TEXT}
        yield _question(search, text_key(subject, text), sample, not form.is_strict, frozenset(others))


def _spot_checks(search: Search, subject: str) -> Iterator[Question]:
    """Once a form is strict: the texts that it lets in and that are least like those allowed."""
    form = search.forms[subject]
    if not form.is_strict or len(form.answered) >= _IN_ALL + 12:
        return
    found: dict[frozenset[Feature], tuple[str, Sample]] = {}
    longest, covered = _readable(search), set[Feature]()
    for sample in sorted(search.samples, key=search.lengths.__getitem__):
        texts = ((name, text, search.forms[name].finer_news(text)) for name, text in search.texts_in(sample))
        match [each for each in texts if each[2]]:
            case [(name, text, news)] if name == subject and len(text) <= longest:
                found.setdefault(news, (text, sample))
    for _ in range(min(_SPOT_CHECKS, len(found))):
        text, sample = found.pop(news := max(found, key=lambda news: len(news - covered)))
        covered |= news
        yield _question(search, text_key(subject, text), sample, True, search.unusual[sample])


def _readable(search: Search) -> int:
    """How many characters a text may have, and still be shown."""
    return max(_READABLE, min(130, max((search.lengths[each] + 34 for each in search.examples), default=0)))


def _one_new_text(search: Search, subject: str) -> dict[str, Sample]:
    """By text, the plainest input in which nothing else could be objected to."""
    found: dict[str, Sample] = {}
    longest = _readable(search)
    settled = {key for key, answer in search.task.answers.items() if answer}
    for sample, traits in sorted(search.unusual.items(), key=lambda pair: search.lengths[pair[0]]):
        if search.lengths[sample] > 160:
            break
        open_ = {trait for trait in traits if trait[1] != NEW_FORM and key_of(trait) not in settled}
        if open_ & search.assumptions.ruled_out or any(trait[1] not in _OF_FORM for trait in open_):
            continue
        new = [(name, text) for name, text in search.texts_in(sample) if search.forms[name].news(text)]
        new = [pair for pair in new if search.assumptions.has_a_format(pair[0])]
        if len(new) == 1 and new[0][0] == subject and len(new[0][1]) <= longest:
            found.setdefault(new[0][1], sample)
    return found


def _largest(text: str) -> int:
    return max(map(int, re.findall("[0-9]{1,9}", text)), default=0)


def _plainest(search: Search) -> dict[Trait, Sample]:
    """For each trait, the input that has least else to object to. Those with nothing else come first."""
    ruled_out, best = search.assumptions.ruled_out, dict[Trait, tuple[tuple[int, ...], Sample]]()
    for sample, traits in search.unusual.items():
        doubts, raises = len(traits & ruled_out), RAISES in repr(sample.expected)
        quoted = any(type(arg) is str and len(arg) > 1 and search.is_quoted(arg) for arg in sample.args)
        for trait in traits:
            rank = (
                doubts - (trait in ruled_out),
                raises,
                not (quoted and trait[1] in OF_TEXT),
                search.lengths[sample] // 80,
                len(traits),
            )
            if trait not in best or rank < best[trait][0]:
                best[trait] = rank, sample
    return {trait: best[trait][1] for trait in sorted(best, key=lambda trait: (best[trait][0][0], trait))}


def _character_groups(search: Search, traits: Sequence[Trait]) -> Iterator[tuple[str, set[Trait], Sample]]:
    """For each string: the traits of text that it may have, and a short input with many of them."""
    groups: dict[str, set[Trait]] = {}
    for trait in traits:
        if trait[1] in OF_TEXT and trait not in search.assumptions.ruled_out:
            groups.setdefault(trait[0], set()).add(trait)
    for subject, group in groups.items():
        worth = {
            each: 3 * len(search.unusual[each] & group)
            - len(search.unusual[each])
            - search.lengths[each] / 50
            for each in search.samples
        }
        yield subject, group, max(worth, key=worth.__getitem__)


def attributed(questions: Sequence[Question], answers: dict[str, bool]) -> dict[str, bool]:
    """A no may be for something else about the input, which got a no of its own. That one is asked again."""
    refused = {each.key: each.also for each in questions if answers.get(each.key) is False}
    blamed = {
        key for key, also in refused.items() for other in also & refused.keys() if key not in refused[other]
    }
    kept = {key: answer for key, answer in answers.items() if key not in blamed}
    for question in questions:  # An answer also says something of the form of the text that it was shown.
        answer = kept.get(question.key)
        if answer or (answer is False and question.key.endswith(OTHER_PATTERN) and len(question.texts) == 1):
            kept = dict.fromkeys(question.texts, answer) | kept
    return kept
