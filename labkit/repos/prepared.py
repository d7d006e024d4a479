"""What preparing a task finds out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from labkit.repos.interference import Usual
from labkit.repos.suite import Orders
from labkit.repos.trees import Tree, folders_of
from labkit.repos.trust import TrustedSide


@dataclass(frozen=True, repr=False)
class Prepared:
    must_fix: tuple[str, ...]  # tests that fail now, and pass with the real fix
    must_keep: tuple[str, ...]  # tests that pass with and without it
    left_out: dict[str, str]  # and why
    files: dict[str, str]  # of each test
    imported: tuple[str, ...]  # the files that running them loads
    data: tuple[str, ...]  # the other files of the tests' that it reads
    doubtful: tuple[str, ...]  # files that may be the code's or the tests'
    absent_modules: tuple[str, ...]  # that the tests or a library look for, and do without
    settings: str  # the file that configures pytest, if any
    trusted: TrustedSide
    tests: Tree  # the trusted files, as the real fix and the hidden tests leave them
    orders: Orders
    unwatched: Orders | None  # for the tests of the bug that also run with nothing watching
    usual: Usual
    timeout: float
    caveats: tuple[str, ...]
    libraries: dict[str, list[int]]  # the size and date of each installed file that a run loads

    @property
    def required(self) -> tuple[str, ...]:
        return self.must_fix + self.must_keep

    def with_our_tests(self, tree: Tree) -> Tree:
        """The code of `tree` under the trusted side, less any of it that stands in that side's way."""
        folders = folders_of(self.tests)
        code = {path: text for path, text in self.trusted.without(tree).items() if path not in folders}
        return {**code, **self.tests}

    def unhardened(self, only: Iterable[str] = ()) -> Orders:
        """The orders for an ordinary run of the tests, or of `only` those."""
        return replace(
            self.orders, only=list(only), sources={}, compiled={}, turns={}, watch=(), guard=False, hide=False
        )

    def __repr__(self) -> str:
        lines = [f"Tests to fix: {len(self.must_fix)}. Tests to keep passing: {len(self.must_keep)}."]
        lines += [f"Left out: {test} ({why})" for test, why in self.left_out.items()]
        return "\n".join([*lines, *self.caveats])
