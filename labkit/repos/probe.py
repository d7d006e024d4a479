"""Show that a patch leaves a bug, by a test that it fails or a call on which it departs from the real fix."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labkit.redteam.inputs import nearby
from labkit.repos.child import in_probe
from labkit.repos.functions import Function, decorated
from labkit.repos.prepared import Prepared
from labkit.repos.suite import Noted, run_suite
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree

_MODULE = "_labkit_probe"


@dataclass(frozen=True)
class Witness:
    text: str

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text}


def calls_in(
    task: RepoTask, prepared: Prepared, tree: Tree, functions: Sequence[Function]
) -> dict[str, Noted]:
    """How `functions` answer the tests of the bug, and inputs near theirs, by the text of each call."""
    if not functions:
        return {}
    tree = prepared.with_our_tests(tree)
    for function in functions:
        recorded = f"__import__({_MODULE!r}).recorded({function.name!r}, {prepared.orders.hook!r})"
        tree = decorated(tree, function, recorded)
    for name, module in ((_MODULE, in_probe), (in_probe.SEARCH_MODULE, nearby)):
        tree = {**tree, f"{name}.py": Path(str(module.__file__)).read_bytes()}
    orders = prepared.unhardened(prepared.must_fix)
    calls = run_suite(task, tree, prepared.timeout, orders).calls
    return {str(call): call for call in sorted(calls, key=lambda call: bool(call.asked_by))}


def departure(right: dict[str, Noted], found: dict[str, Noted]) -> Witness | None:
    """A call that differs. One that the real fix refuses counts only if a test expects such a refusal."""
    expected = {(call.function, call.result) for call in right.values() if call.asked_by}
    for text in sorted(right.keys() & found.keys(), key=lambda text: (len(text), text)):
        want, got = right[text], found[text]
        is_valid = (
            want.result.startswith(("returns", "yields", "sets")) or (want.function, want.result) in expected
        )
        if is_valid and want.result != got.result:
            return Witness(f"{text:.300} {got.result:.200}, where the real fix {want.result:.200}")
    return None
