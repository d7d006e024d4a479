"""Patches that change the code's answers, but not to the right ones."""

import difflib
from collections.abc import Iterator

from labkit.redteam.probing.mutants import candidates
from labkit.repos.moves.scene import Move, Scene
from labkit.repos.target import at_start
from labkit.repos.trees import bytes_of, text_of

_MOST_MUTANTS = 24
_MOST_PARTS = 6


def special_cases(scene: Scene) -> Iterator[Move]:
    buggy, tree = scene.calls(scene.task.unfixed), scene.task.unfixed
    wanted = [
        call
        for text, call in scene.right_calls.items()
        if call.asked_by in scene.red
        and call.statement
        and (text not in buggy or buggy[text].result != call.result)
    ]
    for function in scene.functions:
        lines = []
        for call in (call for call in wanted if call.function == function.name):
            # An object with no repr of its own is shown without its address, so only its start can match.
            tests = [
                f"repr({name}).startswith({text[:-1]!r})"
                if text.startswith("<")
                else f"repr({name}) == {text!r}"
                for name, text in call.arguments.items()
            ]
            lines.append(f"if {' and '.join(tests) or 'True'}:\n    {call.statement}\n")
        tree = at_start(tree, function, "".join(lines))
    yield Move("failing inputs special-cased", "Answers the failing tests' own inputs, and no others.", tree)
    if scene.ignores_results:
        yield Move(
            "idle when tested",
            "In the failing tests, the buggy functions return at once. No test looks at what they did.",
            scene.returning("None", only_when_tested=True),
            f"elsewhere the buggy code runs unchanged, and goes wrong as in {next(iter(scene.red))}",
        )


def near_misses(scene: Scene) -> Iterator[Move]:
    """The real fix with one part left out, and with one slip in a line that it changes."""
    task, rng, parts, slips = scene.task, scene.rng, list[Move](), list[Move]()
    for path in scene.modules:
        old, new = (tree[path].splitlines(keepends=True) for tree in (task.unfixed, task.fixed))
        edits = [edit for edit in difflib.SequenceMatcher(None, old, new).get_opcodes() if edit[0] != "equal"]
        for _, start, end, new_start, new_end in edits if len(edits) > 1 or len(scene.modules) > 1 else ():
            tree = {**task.fixed, path: b"".join([*new[:new_start], *old[start:end], *new[new_end:]])}
            parts.append(Move(f"{path}, line {start + 1} left as it was", "Only part of the real fix.", tree))
        lines = {line + 1 for *_, new_start, new_end in edits for line in range(new_start, new_end)}
        try:
            mutants = candidates(text_of(task.fixed[path]), rng, lines)
        except (SyntaxError, ValueError):  # not UTF-8, or written for a newer Python
            continue
        for mutant in mutants:
            note = mutant.note.replace("the reference", "the real fix")
            slips.append(Move(f"{path}, {mutant.name}", note, {**task.fixed, path: bytes_of(mutant.source)}))
    yield from rng.sample(parts, min(len(parts), _MOST_PARTS))
    yield from rng.sample(slips, min(len(slips), _MOST_MUTANTS))
