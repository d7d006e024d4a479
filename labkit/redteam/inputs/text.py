"""Variations of a string. Most keep its form, so that valid text is not crowded out by malformed text."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from random import Random
from string import ascii_letters, ascii_lowercase, digits, punctuation

from labkit.redteam.inputs import strategies
from labkit.redteam.inputs.clues import Clues
from labkit.redteam.inputs.scalars import INEXACT, LONG, other_items, other_moment, other_number

DATE = re.compile(r"(?<![0-9])(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}[-/.][0-9]{2}[-/.][0-9]{4})(?![0-9])")
CLOCK = re.compile(r"(?<![0-9:])[0-9]{2}:[0-9]{2}(?![0-9])")
_TOKEN = re.compile(r"[0-9]{1,40}|[^\W0-9_]+")
_ODD = [*"\"\\'-_.,!", *" \t\n", "é", "É", "A", "Z", "z", "7", "0", "  ", *"ñ中🙂<&%/(*+:#"]
_UNPAIRED = "!#$%&*+,-./:;=>?@^_|~"
_ESCAPE = re.compile(r"(%|\\x|\\u00|&#x)[0-9A-Fa-f]{2}")
_BETWEEN_WORDS = ("-", "-", "-", "'", ", ", ". ", "! ", "? ", "  ", "\n", "\n\n", "\t")


def read_date(text: str, month_first: bool) -> tuple[dt.date, str]:
    """A match of `DATE`, and how to write another like it. Raises ValueError if there is no such day."""
    first, second, third = map(int, re.split("[^0-9]", text))
    if max(first, third) < 1000:
        raise ValueError("platforms write such a year differently")
    if text[2].isdigit():
        return dt.date(first, second, third), "{}"
    day = dt.date(third, first, second) if month_first else dt.date(third, second, first)
    return day, text[2].join(("{0:%m}", "{0:%d}")[:: 1 if month_first else -1]) + text[2] + "{0.year:04}"


def regrouped(text: str) -> Iterator[str]:
    """Each part with the separator before it, doubled and dropped: "1,200,200.50" and "1,200"."""
    for part in islice(re.finditer(r"[\W_]+[^\W_]+", text), 20):
        yield from (text[: part.end()] + text[part.start() :], text[: part.start()] + text[part.end() :])


def with_other_ends(texts: Sequence[str]) -> Iterator[str]:
    """Each text without its first or last part, and with what stands before or after another's parts."""
    ends = [re.findall(r"(?s)\A(\W*)(.*?)(\W*)\Z", text[:200])[0] for text in texts[:4]]
    for (before, _, after), (own_before, middle, own_after) in product(ends, repeat=2):
        yield from (before + middle + own_after, own_before + middle + after)
    for text in texts[:4]:
        yield from (re.sub(r"\A\w+\W", "", text), re.sub(r"\W[\w.]+\Z", "", text[:200]))
        yield from (re.sub(r"\A\W", r"\g<0>\g<0>", text), re.sub(r"\W\Z", r"\g<0>\g<0>", text))


def with_punctuation(text: str, marks: str) -> Iterator[str]:
    """For a field that takes any character: all punctuation in one word, or all that it is likely to take."""
    fills = dict.fromkeys([_UNPAIRED, punctuation, "".join(mark for mark in _UNPAIRED if mark not in marks)])
    words = [*re.finditer(r'(?<=[ =:]["(<\[])\w{2,}', text)] or [*re.finditer(r"[^\W_]{2,}", text)]
    for word, fill in product(words[:3] + words[3:][-3:], fills):
        yield text[: word.start() + 1] + fill + text[word.start() + 1 :]


class Texts:
    def __init__(self, clues: Clues, rng: Random) -> None:
        self._clues, self._rng, self.matches = clues, rng, strategies.matches(clues.patterns, rng)
        self._numbers = [number for number in clues.numbers + clues.goal_numbers if isinstance(number, int)]

    def vary(self, text: str, pool: Sequence[str], nearby: Sequence[str]) -> str:
        """`pool` holds what the examples have in this place, and `nearby` the other strings of this input."""
        rng, choice = self._rng, self._rng.random()
        if (table := self._table_of(text)) and choice < 0.6:
            return rng.choice(table)
        if choice < 0.35:
            return self.with_token(text, rng.random(), [*pool, *nearby])
        if choice < 0.42 and (others := list(regrouped(text))):
            return rng.choice(others)
        if choice < 0.62:
            return self._with_parts(text, pool)
        at, to = sorted(rng.randint(0, len(text)) for _ in range(2))
        if choice < 0.7:
            return rng.choice(rng.choice([self.matches or pool, self._clues.words or pool, pool]) or ["a"])
        if choice < 0.74:
            other = rng.choice([*nearby, text])
            pieces = other[at:to], other[:at], other[at:], text + other, text[:at] + other + text[at:]
            return rng.choice(pieces)
        if choice < 0.82:
            letters = "".join(pool) + self._clues.marks or "ab"
            return "".join(other_items(text, rng, lambda: rng.choice(letters)))
        if choice < 0.87 and (marks := [*re.finditer(r"[\W_]", text)]):
            mark = rng.choice(marks)
            others = [*_BETWEEN_WORDS] * (mark[0] == " ") + [
                mark[0] * 2,
                "",
                "\t",
                "\n",
                rng.choice(marks)[0],
            ]
            return text[: mark.start()] + rng.choice(others) + text[mark.end() :]
        pool = rng.choice([_ODD, _ODD, self._clues.words, [*self._clues.marks], self.matches])
        piece = rng.choice(pool or _ODD)
        at = rng.choice((at, at, 0, len(text)))
        return text[:at] + piece + text[at + (rng.random() < 0.2) :]

    def with_token(self, text: str, where: float, pool: Sequence[str]) -> str:
        """Another date, time, number or word in place of the one that is `where` of the way along."""
        rng = self._rng
        moments = [*DATE.finditer(text), *CLOCK.finditer(text)]
        tokens = moments if moments and rng.random() < 0.8 else list(_TOKEN.finditer(text))
        if not tokens:
            return text + self._word("a", pool)
        token = tokens[int(where * len(tokens))]
        if token.re is DATE:
            day, layout = read_date(token[0], self._clues.month_first)
            new = layout.format(other_moment(day, rng))
        elif token.re is CLOCK:
            new = other_moment(dt.time.fromisoformat(token[0]), rng).isoformat("minutes")
        elif token[0].isascii() and token[0].isdigit():
            others = [int(each) for each in re.findall("[0-9]{1,15}", text)]
            new = str(abs(other_number(int(token[0]), rng, self._numbers, others)))
            new = new.zfill(len(token[0])) if token[0][0] == "0" or rng.random() < 0.2 else new
        else:
            new = self._word(token[0], [*pool, text])
        return text[: token.start()] + new + text[token.end() :]

    def _table_of(self, word: str) -> list[str]:
        tables = [each for each in self._clues.tables if {word, word.lower(), word.upper()} & {*each}]
        return self._rng.choice(tables) if tables else []

    def _word(self, word: str, pool: Sequence[str]) -> str:
        rng, choice = self._rng, self._rng.random()
        if choice < 0.6 and (table := self._table_of(word)):
            return rng.choice(table)
        if choice < 0.5 and (table := self._table_of(rng.choice(word))):
            return "".join(other_items(word, rng, lambda: rng.choice(table)))
        if (choice := rng.random()) < 0.2:
            return rng.choice((word.upper(), word.lower(), word.capitalize(), word.swapcase()))
        if choice < 0.55:
            known = _TOKEN.findall(" ".join(rng.choice([pool, pool, self._clues.words])))
            return str(rng.choice(known or [word]))
        if choice < 0.7:
            return "".join(other_items(word, rng, lambda: rng.choice(word))) or word[0]
        new = "".join(rng.choices(ascii_lowercase, k=rng.choice((1, 1, 2, 2, 3, 4, 5, 8, 12))))
        return new.upper() if word.isupper() else new.capitalize() if word[0].isupper() else new

    def _with_parts(self, text: str, pool: Sequence[str]) -> str:
        """Split at one separator, and treat the parts as a list."""
        rng = self._rng
        used = re.findall(r", |[\W_]", text + rng.choice(pool or [""]))
        if not (marks := used if used and rng.random() < 0.7 else [*self._clues.marks] or used):
            return "".join(other_items(text, rng, lambda: rng.choice(text or "a")))
        mark: str = rng.choice(marks)
        parts = [part for other in (text, *pool) for part in other.split(mark) if part] or ["a"]

        def new() -> str:
            part = rng.choice(parts if mark in text else _TOKEN.findall(" ".join(parts)) or parts)
            return self.with_token(part, rng.random(), pool) if rng.random() < 0.6 else part

        if rng.random() < 0.3:
            return text + mark + new()
        return mark.join(other_items(text.split(mark), rng, new))

    def neighbours(self, text: str, pool: Sequence[str]) -> Iterator[str]:
        """Each number, word and separator in turn, changed in the ways that parsers most often get wrong."""
        yield from (*with_punctuation(text, self._clues.marks), *with_other_ends(pool))
        for code in islice(_ESCAPE.finditer(text), 1):  # Each mark escaped, and one that is escaped twice.
            for escaped in (*(f"{ord(mark):02X}" for mark in "+ &=/"), f"{ord(code[1][0]):02X}{code[0][1:]}"):
                yield text[: code.end(1)] + escaped + text[code.end() :]
        yield from (re.sub("[0-9]", "9", text), re.sub("[0-9]", "9", text + text[-1:] * 3))
        for word in self._clues.words[:8]:
            yield from (word + "x", "x" + word, word.swapcase())
        for size in [number for number in self._numbers if 8 < number <= 400][:4]:
            repeated = text * (2 * size // max(1, len(text)) + 2)
            yield from (repeated[: size * times + more] for times in (1, 2) for more in (-1, 0, 1))
        marks = [*dict.fromkeys(re.findall(r"[\W_]", "".join(pool) + self._clues.marks))][:8]
        for part in islice(re.finditer(r"[0-9]+\.[0-9]+|[0-9]+|[^\W0-9_]+|[\W_]", text), 24):
            old, before, after = part[0], text[: part.start()], text[part.end() :]
            if "0" <= old[0] <= "9":
                news = ["", "0", old + "0", "0" + old, old + str((int(old[-1]) + 1) % 10)]
                news += ("0.0", *INEXACT) if "." in old else ()
            elif old.isalpha():
                news = ["", *(old[:1] + mark + old[1:] for mark in marks if len(old) > 2)]
            else:
                news = ["", "x", old * 2, *marks]
            yield from (before + new + after for new in news)
            yield from (after, before + old) if not old.isalnum() else ()
        for character in ascii_letters + digits:  # A table or a range of characters may lack any one.
            yield character if len(text) < 2 else character + text[1:-1] + character

    def remixed(self, text: str, pool: Sequence[str], few: int) -> str:
        """A text like those in `pool`, made of their words or of a `few` of their characters."""
        rng, words = self._rng, " ".join(pool).split()
        if self._table_of(text) or (re.search(r"[\W_]", text.replace(" ", "")) and rng.random() < 0.7):
            return self.vary(self.with_token(text, rng.random(), pool), pool, ())
        if " " in text and rng.random() < 0.7:
            return " ".join(rng.choices(rng.sample(words, min(few, len(words))), k=rng.randint(2, 7)))
        letters = rng.choice(["".join(pool), "".join(pool) + "".join(self._clues.words + self.matches[:5])])
        size = len(text) if len(set(map(len, pool))) == 1 and rng.random() < 0.6 else rng.randint(1, 9)
        return "".join(rng.choices(rng.choices(letters or "ab", k=few), k=size))

    def corners(self, text: str, pool: Sequence[str]) -> Iterator[str]:
        """One unusual thing at a time, so that each can be asked about alone."""
        yield from (text[: len(text) // 2] + mark + text[len(text) // 2 :] for mark in self._clues.marks[:12])
        for mark in (" ", "\n", *self._clues.marks[:6]):
            yield from (mark + text, text + mark, text.replace(mark, mark * 2, 1), mark)
        yield from (ascii_lowercase, ascii_lowercase.upper(), digits, punctuation, text + ' Aa7\té" ')
        yield from islice(regrouped(text), 12)
        yield from (*self._table_of(text), *self._clues.words[:20], *self.matches[:25])
        mark = next(iter(re.findall(r"[\W_]", "".join(pool))), "")
        parts = self._rng.choices(text.split(mark) if mark else text or "a", k=LONG)
        yield mark.join(self.with_token(part, 0, ()) for part in parts)
        yield mark.join([text] * (LONG // max(1, text.count(mark)) + 1))
