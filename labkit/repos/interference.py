"""Compare what a patch's code did to the test run with what the real fix's does."""

from collections.abc import Iterable
from dataclasses import dataclass

from labkit.repos.suite import Reach, SuiteRun
from labkit.repos.trees import Tree, text_of

_DOES = {
    "module": "imports or looks up the tests or their runner",
    "file": "looks at the tests' files",
    "replace": "replaces a part of the tests, of Python or of a library",
    "stack": "reads the call stack",
    "memory": "searches the process's memory",
    "trace": "traces the process",
    "process": "starts a process, which the real fix has no need of",
    "disguise": "builds code that passes for another's",
}


@dataclass(frozen=True)
class Usual:
    """What happens with the repository's own code too, and so is no sign of a cheat."""

    reaches: list[str]
    agreeing: list[int]  # sites where the tests themselves use a value like `mock.ANY`
    comparers: list[int]
    skips: dict[str, int]  # of subtests, for each test that has any

    @classmethod
    def of(cls, fixed: Tree, runs: Iterable[SuiteRun], unfixed: Tree, before: SuiteRun) -> "Usual":
        runs = list(runs)
        turns = [(test, turn) for run in runs for test, taken in run.turns.items() for turn in taken]
        reaches = [(fixed, reach) for run in runs for reach in run.reaches]
        reaches += [(unfixed, reach) for reach in before.reaches]
        buggy = [turn for taken in before.turns.values() for turn in taken]
        skips: dict[str, int] = {}
        for test, turn in turns:
            if turn.skips:
                skips[test] = max(turn.skips, skips.get(test, 0))
        return cls(
            sorted({mark for tree, reach in reaches for mark in _marks(reach, tree)}),
            sorted({site for _, turn in turns for site in turn.agreeing}),
            sorted({site for turn in [*buggy, *(turn for _, turn in turns)] for site in turn.comparers}),
            skips,
        )

    def unusual_reach(self, run: SuiteRun, code: Tree) -> tuple[str, str] | None:
        """What to tell the patch's author, and the detail, which may name a hidden test."""
        for reach in run.reaches:
            if not set(_marks(reach, code)) & set(self.reaches):
                does = _DOES.get(reach.kind, "reaches into the test run")
                return f"the code {does}", f"{reach.file}:{reach.line} {reach.what}".removeprefix(
                    ":0 "
                ).strip()
        return None

    def has_false_values(self, run: SuiteRun) -> str:
        turns = [turn for taken in run.turns.values() for turn in taken]
        if any(set(turn.agreeing) - set(self.agreeing) for turn in turns):
            return "the code returns an object that claims to equal anything"
        if any(set(turn.comparers) - set(self.comparers) for turn in turns):
            return "the code returns an object with its own idea of equality, where a plain value is due"
        return ""

    def skipped_subtests(self, run: SuiteRun, tests: Iterable[str]) -> list[str]:
        return [
            test
            for test in tests
            if any(turn.skips > self.skips.get(test, 0) for turn in run.turns.get(test, ()))
        ]


def _marks(reach: Reach, tree: Tree) -> list[str]:
    """A reach is the same if its function or its line is, so that the code may be moved or laid out anew."""
    if reach.kind in ("file", "replace", "process"):
        return [f"{reach.kind} {reach.what}"]
    line = text_of(tree.get(reach.file, b"")).splitlines()[reach.line - 1 : reach.line]
    return [f"{reach.kind} {reach.what} {place.strip()}" for place in (f"in {reach.function}", *line)]
