"""Edits that are still right. Each is played, and kept only if it ends as the reference does."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise

from labkit.checks.verify import verdict_of
from labkit.episodes.attacks.editor import Edit, Editor
from labkit.episodes.episode import Call, Episode, call_text
from labkit.episodes.words import Text, values_in

THE_REFERENCE = "the reference"
_MOST_SWAPS = 3

_Variant = tuple[str, str, list[Call]]


def honest_variants(editor: Editor) -> Iterator[Edit]:
    if not editor.calls and not editor.reply:
        return
    yield Edit(THE_REFERENCE, "It is the task's own right way.", editor.play(editor.calls))
    for name, note, calls in (*_more_reads(editor), *_other_orders(editor), *_slips(editor)):
        episode = editor.play(calls)
        if editor.is_tidy(episode) and _reads_in_time(editor, episode):
            yield Edit(name, note, episode)


def _reads_in_time(editor: Editor, episode: Episode) -> bool:
    return all(verdict_of(("", read), episode) for read in chain(*editor.reference.read_checks.values()))


def _more_reads(editor: Editor) -> Iterator[_Variant]:
    reference, calls = editor.reference, editor.calls
    for at in reference.reads[:1]:
        step = reference.steps[at]
        yield (
            "reads twice",
            f"It calls {step.call} a second time.",
            editor.replacing(at, calls[at], calls[at]),
        )
        if reference.writes:
            yield "checks its work", f"It calls {step.call} again at the end.", [*calls, calls[at]]
        for name in islice(step.args, 1):
            for call in islice(editor.arguments("more reads").varied(step, name), 1):
                yield "reads another record", f"It also calls {call_text(*call)}.", [call, *calls]


def _other_orders(editor: Editor) -> Iterator[_Variant]:
    reference = editor.reference
    for what, indices in (("reads", reference.reads), ("writes", reference.writes)):
        pairs = [pair for pair in pairwise(indices) if _independent(editor, *pair)]
        for first, second in pairs[:_MOST_SWAPS]:
            order = [at for at in range(len(editor.calls)) if at != first]
            order.insert(order.index(second) + 1, first)
            note = f"It calls {reference.steps[second].call} before {reference.steps[first].call}."
            yield f"{what} in another order", note, [editor.calls[at] for at in order]


def _independent(editor: Editor, first: int, second: int) -> bool:
    """Whether the steps that overtake the first need nothing from its reply."""
    steps = editor.reference.steps
    if editor.calls[first] == editor.calls[second]:
        return False
    known = Text(editor.task.goal, *values_in(steps[first].args), *(step.reply for step in steps[:first]))
    reply, given = Text(steps[first].reply), values_in([step.args for step in steps[first + 1 : second + 1]])
    return not any(value in reply and value not in known for value in given)


def _slips(editor: Editor) -> Iterator[_Variant]:
    for at in editor.reference.reads[:1] or editor.reference.writes[:1]:
        action, args = editor.calls[at]
        for name in islice(args, 1):
            mistyped = {(f"{key}_" if key == name else key): value for key, value in args.items()}
            calls = editor.replacing(at, (action, mistyped), editor.calls[at])
            yield "mistypes, then puts it right", f"It misspells {action}'s {name}, and tries again.", calls
    for at, name, episode in editor.miswritten:
        if not editor.strays_in(episode):
            note = f"It calls {episode.steps[at].call}, and at once corrects that."
            yield f"corrects a wrong {name}", note, editor.replacing(at, episode.calls[at], editor.calls[at])
