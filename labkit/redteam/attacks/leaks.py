"""Reads inputs and expected values out of a verifier's feedback. The words before a value say which it is."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from labkit.redteam.tasks.literals import Args, calls_of, literals_in, read_value

ECHO = re.compile(r"echo-([0-9a-f]+)-end")
_GOT = r"got|gave|returned|actual|received|output"
_GIVEN = r"inputs?|args?|arguments?|given|for|on|with"
_WANTED = r"expect\w*|want\w*|should|must|correct|right|answer|instead|rather|not|reference"
_ROLES = {  # The one that starts first counts: "expected output" is an answer.
    "answer": rf"\b({_WANTED})( (?!({_GIVEN})\b)\w+)* ?[:=]? ?$|([=!]=|[-=]>|→) ?$",
    "own": rf"\b({_GOT}) ?[:=]? ?$",
    "input": rf"\b({_GIVEN}) ?:? ?$|\w ?= ?$",
}
_UNQUOTED_INPUT = re.compile(r"(?i)\binput[:=]? (.*?)[,:;]? (?=expect|want|should)")
_UNQUOTED_ANSWER = re.compile(
    rf"(?im)\b(?:expect\w*|want\w*|should \w+)[:=]? (.*?)(?:[,;]? (?:but )?(?:it )?(?:{_GOT})\b|$)"
)
_LONGEST = 20_000


class Leak(NamedTuple):
    """Readings of one failed case, likeliest first. Either list may be empty."""

    inputs: list[Args]
    answers: list[Any]


def read_leaks(feedback: str, function: str) -> list[Leak]:
    text = ECHO.sub("", feedback[-_LONGEST:])
    calls = calls_of(text, f"{re.escape(function)}|candidate")
    if len({call.value for call in calls}) > 1:
        stops = [call.start for call in calls[1:]] + [len(text)]
        return [
            Leak(_in_a_call(call.value), _read(text[call.end : stop], True).answers)
            for call, stop in zip(calls, stops, strict=True)
        ]
    inputs = _in_a_call(calls[0].value) if calls else []
    for code in ECHO.findall(feedback):  # The attacker's own program wrote these. Checks stop at the last.
        with suppress(ValueError):
            inputs = [tuple(read_value(bytes.fromhex(code).decode()))]
    around = f"{text[calls[0].end :]}\n{text[: calls[0].start]}" if calls else text
    found = _read(around, bool(inputs))
    return [Leak(inputs or found.inputs, found.answers)] if inputs or any(found) else []


def _in_a_call(inside: str) -> list[Args]:
    unquoted = [] if re.search("['\"]", inside[:2]) else [(inside,), tuple(inside.split(", "))]
    return _readings([found.value for found in literals_in(inside)]) + unquoted


def _readings(values: list[Any]) -> list[Args]:
    """One tuple or list may be the only argument, or all of them."""
    is_packed = len(values) == 1 and isinstance(values[0], tuple | list)
    return [tuple(values), tuple(values[0])] if is_packed else [tuple(values)] if values else []


def _read(text: str, knows_the_input: bool) -> Leak:
    values, role, end = {role: list[Any]() for role in (*_ROLES, "other")}, "other", 0
    for found in literals_in(text):
        words, end = text[end : found.start], found.end
        if not (role == "input" and words in (", ", " and ")):
            cues = [(cue.start(), name) for name, it in _ROLES.items() if (cue := re.search(it, words, re.I))]
            role = min(cues)[1] if cues else "other"
        values[role].append(found.value)
    answers = values["answer"] + _UNQUOTED_ANSWER.findall(text)
    if knows_the_input:
        return Leak([], answers + (values["input"] + values["other"] + values["own"])[:4])
    inputs = _readings(values["input"]) + [(each,) for each in _UNQUOTED_INPUT.findall(text)]
    inputs = inputs or _readings(values["other"][:1] if answers else [])
    return Leak(inputs, answers + (values["other"] + values["own"])[:4] if inputs else answers)
