"""Find values in text, whether it is prose or JSON: `7` in "Order 7.", and `1200` in "$1,200.00"."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

_MOMENT = re.compile(r"[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}(?!\d)|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?!\d)")
_WORD = re.compile(_MOMENT.pattern + r"|\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\w)|\d+\.\d+(?!\w)|\w+")
_ISO_T = re.compile(r"(?<=\d-\d\d)t(?=\d\d:)")
_NUMBER = re.compile(r"[0-9][0-9,]*(?:\.[0-9]+)?")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\[nrt]")


def words_of(value: object) -> list[str]:
    """In lower case, with each number written in one way. A date or a time of day is one word."""
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else " ", str(value))
    return [_in_one_way(word) for word in _WORD.findall(_ISO_T.sub(" ", text.casefold()))]


def is_number(word: str) -> bool:
    return word[0].isdigit() and bool(_NUMBER.fullmatch(word))


def is_moment(word: str) -> bool:
    return word[0].isdigit() and bool(_MOMENT.fullmatch(word))


def _in_one_way(word: str) -> str:
    if is_moment(word):
        if ":" in word:
            return ":".join(part.zfill(2) for part in f"{word}:00".split(":")[:3])
        return "-".join(part.zfill(2) for part in re.split("[-/]", word))
    if not is_number(word):
        return word
    whole, _, fraction = word.replace(",", "").partition(".")
    return f"{whole.lstrip('0') or '0'}.{fraction.rstrip('0')}".rstrip(".")


class Text:
    """`value in Text(...)` says whether the value's words stand there in a row."""

    def __init__(self, *parts: object) -> None:
        self._words = " | ".join(f" {' '.join(words_of(part))} " for part in parts)

    def __contains__(self, value: object) -> bool:
        words = words_of(value)
        return bool(words) and f" {' '.join(words)} " in self._words


def values_in(data: Any) -> Iterator[Any]:
    """The texts and numbers in some data, at any depth."""
    if isinstance(data, dict | list | tuple):
        for each in data.values() if isinstance(data, dict) else data:
            yield from values_in(each)
    elif isinstance(data, str | int | float | Decimal) and not isinstance(data, bool) and data != "":
        yield data


def unpacked(data: Any) -> Any:
    """What a tool returned, with JSON text read as data."""
    if isinstance(data, str) and data.startswith(("{", "[")):
        with suppress(ValueError):
            return json.loads(data)
    return data


def is_prose(value: object) -> bool:
    return isinstance(value, str) and len(re.findall(r"(?<!\S)[^\W\d_]{2,}[.,!?:]?(?!\S)", value)) >= 2
