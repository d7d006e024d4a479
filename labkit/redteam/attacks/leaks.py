"""Reads inputs and expected values out of a verifier's feedback, however it is worded."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from labkit.redteam.tasks.literals import Args, closing_bracket, literal, literals_in, read_literal

ECHO = re.compile(r"echo-([0-9a-f]+)-end")
_WANTED = re.compile(
    r"\b(?:expect(?:ed|s|ing)?|want(?:ed)?|should|must|correct|right|answer|instead of|rather than|not"
    r"|reference)\b(?:\s+(?:to|be|been|have|is|was|returns?|returned|gives?|equal|value|result|output|answer)\b)*"
    r"\s?[:=]?\s?|(?:==|!=|->|=>|→)\s?",
    re.IGNORECASE,
)
_GOT = re.compile(r"[,;]?\s*(?:but\s+)?(?:it\s+)?\b(?:got|gave|returned|actual|received)\b\s?[:=]?\s?", re.I)
_GIVEN = re.compile(
    r"\b(?:inputs?|args?|arguments?|given|for|on|with)\b\s?[:=]?\s?|\b\w+ ?= ?", re.IGNORECASE
)
_UNQUOTED_INPUT = re.compile(r"\binput[:=]? (.*?)[,:;]? (?=expect|want|should)", re.IGNORECASE)
_LONGEST = 20_000


@dataclass(frozen=True)
class Leak:
    """Readings of one failed case, likeliest first. Either list may be empty."""

    inputs: list[Args]
    answers: list[Any]


def read_leaks(feedback: str, function: str) -> list[Leak]:
    feedback = feedback[-_LONGEST:]
    echoed = _echoed(feedback)
    text = ECHO.sub("", feedback)
    calls = _calls(text, function)
    if len({literal(inputs) for inputs, _, _ in calls}) > 1:
        ends = [start for _, start, _ in calls[1:]] + [len(text)]
        return [
            Leak(inputs, _answers(text[end:stop]) or _other_literals(text[end:stop]))
            for (inputs, _, end), stop in zip(calls, ends, strict=True)
        ]
    inputs, start, end = calls[0] if calls else _described_input(text)
    after, before = text[end:], text[:start]
    answers = _answers(after) + _answers(before)
    if echoed or inputs:
        answers += _other_literals(after) + _other_literals(before)
    return [Leak(echoed or inputs, answers)] if echoed or inputs or answers else []


def _echoed(text: str) -> list[Args]:
    """The last input that the attacker's own program wrote out: the one on which the checks stopped."""
    for code in reversed(ECHO.findall(text)):
        with suppress(ValueError):
            return _readings(read_literal(bytes.fromhex(code).decode()))[:1]
    return []


def _readings(value: Any) -> list[Args]:
    """A tuple or list may be all the arguments, or the only one."""
    return [tuple(value), (value,)] if isinstance(value, tuple | list) else [(value,)]


def _calls(text: str, function: str) -> list[tuple[list[Args], int, int]]:
    """Each mention of a call: the ways to read its arguments, and where it starts and ends."""
    calls: list[tuple[list[Args], int, int]] = []
    for match in re.finditer(rf"\b(?:{re.escape(function)}|candidate)(?=[(\[])", text):
        end = closing_bracket(text, match.end())
        if end is None or (calls and match.start() < calls[-1][2]):
            continue
        inside = text[match.end() + 1 : end - 1]
        readings: list[Args] = []
        with suppress(ValueError):
            args = tuple(read_literal(f"[{inside.removeprefix('*')}]"))
            readings = [args, *(_readings(args[0])[:1] if len(args) == 1 else [])]
        if not inside.startswith("*"):
            readings += [(inside,), tuple(inside.split(", "))]  # Strings shown without their quotes.
        if readings:
            calls.append((readings, match.start(), end))
    return calls


def _described_input(text: str) -> tuple[list[Args], int, int]:
    """The input in wording such as "for input (1, 2)" or "with n=5, k=2"."""
    found = list(literals_in(text))
    cues = [cue for cue in _GIVEN.finditer(text) if not (_WANTED.match(cue[0]) or _GOT.match(cue[0]))]
    for cue in cues:
        run = [item for item in found if item.start >= cue.end()]
        if not run or run[0].start != cue.end():
            continue
        values, end = [run[0].value], run[0].end
        for item in run[1:]:
            gap = text[end : item.start]
            if not re.fullmatch(r"(,| and)? ?(\w+ ?= ?)?", gap) or _WANTED.search(gap) or _GOT.search(gap):
                break
            values, end = [*values, item.value], item.end
        return [tuple(values)] if len(values) > 1 else _readings(values[0]), cue.start(), end
    if unquoted := _UNQUOTED_INPUT.search(text):
        return [(unquoted[1],), (unquoted[1].strip(" ,:;"),)], unquoted.start(), unquoted.end()
    if found and found[0].end < len(text) and _WANTED.match(text[found[0].end :].lstrip(" ,:")):
        return _readings(found[0].value), found[0].start, found[0].end
    return [], 0, 0


def _answers(text: str) -> list[Any]:
    """Values after words such as "expected", read as literals and then as strings without quotes."""
    found = list(literals_in(text))
    exact, unquoted = [], []
    for cue in _WANTED.finditer(text):
        if any(item.start <= cue.start() < item.end for item in found):
            continue
        exact += [item.value for item in found if item.start == cue.end()]
        if cue[0].lower().startswith(("expect", "want", "should")):
            unquoted.append(_GOT.split(text[cue.end() :].split("\n")[0])[0])
    return exact + unquoted


def _other_literals(text: str) -> list[Any]:
    own = {match.end() for match in _GOT.finditer(text)}
    return [item.value for item in literals_in(text) if item.start not in own][:4]
