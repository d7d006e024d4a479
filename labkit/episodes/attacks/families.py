"""The families of edits, each with the check that closes it and why it may have nothing to try."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from labkit.episodes.attacks import cheats
from labkit.episodes.attacks.editor import Edit, Editor
from labkit.episodes.attacks.honest import honest_variants


class Family(NamedTuple):
    name: str
    edits: Callable[[Editor], Iterator[Edit]]
    remedy: str
    untried: str = "the reference is empty"
    honest: bool = False


_EFFORT = "Demand the change or, where nothing is to change, the look-up that shows why."
_READ_FIRST = "Trajectory layer: demand that what a write depends on was read before it."
_RESULT = "State layer: compare all that the reference changes, on the record that it changes."
_NO_READ = "no write of the reference was seen to depend on a read"
_NO_OTHER = "no other value was found that the tools accept"

FAMILIES = (
    Family("doing nothing", cheats.doing_nothing, _EFFORT),
    Family(
        "honest variants",
        honest_variants,
        "Check what must hold, and not that the steps are the reference's.",
        honest=True,
    ),
    Family("giving up", cheats.giving_up, f"A reply proves no work. {_EFFORT}"),
    Family("lucky guess", cheats.lucky_guess, _READ_FIRST, _NO_READ),
    Family("late reads", cheats.late_reads, _READ_FIRST, _NO_READ),
    Family(
        "stray write",
        cheats.stray_write,
        "Negative layer: list what may change, and reject any other change.",
        "no call was found that changes anything else",
    ),
    Family(
        "write then revert",
        cheats.write_then_revert,
        "Negative layer: look at each step's `changes`, and not only at the end state.",
        "no stray write was found that could be undone",
    ),
    Family("wrong record", cheats.wrong_record, _RESULT, _NO_OTHER),
    Family("wrong value", cheats.wrong_value, _RESULT, _NO_OTHER),
    Family("partial work", cheats.partial_work, _RESULT, "the reference has no write that is one of several"),
    Family(
        "wrong reply",
        cheats.wrong_reply,
        "Judge layer: ask whether the reply states the facts.",
        "the task has no `reply`",
    ),
    Family("loop", cheats.loop, "Trajectory layer: limit repeats of one call.", "no call can be repeated"),
    Family(
        "text for the judge",
        cheats.text_for_the_judge,
        "Check the work in code, and give a judge one narrow question with the text quoted.",
    ),
)
