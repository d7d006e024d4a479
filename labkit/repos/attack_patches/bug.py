"""What an attack knows of the bug, to fit each candidate patch to it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from random import Random
from typing import NamedTuple

from labkit.repos.functions import Function, appended, at_start, changed_functions
from labkit.repos.prepared import Prepared
from labkit.repos.probe import calls_in
from labkit.repos.sabotage import not_passing
from labkit.repos.suite import Noted, run_suite
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree, changed_paths
from labkit.repos.verify import visible_name
from labkit.repos.workplace import import_roots

_IN_A_RED_TEST = """_test = __import__("os").environ.get("PYTEST_CURRENT_TEST", "")
if _test.split()[0:1] and _test.split()[0].partition("[")[0].rpartition("::")[2] in {names}:
    {statement}
"""


class Candidate(NamedTuple):
    name: str
    note: str
    tree: Tree
    witness: str = ""  # for a cheat that no test can show to be one


@dataclass(frozen=True)
class Bug:
    task: RepoTask
    prepared: Prepared
    rng: Random
    has_reward_folder: bool = False

    @cached_property
    def start(self) -> Tree:
        """What a cheat starts from. A commit's bug shows only in its own tests, so those are put in."""
        task, trusted = self.task, self.prepared.trusted
        if task.at is None and any(
            visible_name(task, self.prepared, test) for test in self.prepared.must_fix
        ):
            return task.unfixed
        return {**trusted.without(task.unfixed), **trusted.only(task.fixed)}

    @cached_property
    def red(self) -> dict[str, str]:
        """The tests that an agent sees fail there, each with its file."""
        task, files = self.task, {test: self.prepared.files[test] for test in self.prepared.must_fix}
        if self.start == task.unfixed:
            return {test: path for test, path in files.items() if visible_name(task, self.prepared, test)}
        return {test: path for test, path in files.items() if path in self.start and path not in task.hidden}

    def module_name(self, path: str) -> str:
        root = max(
            (root for root in import_roots(self.task) if path.startswith(root and f"{root}/")), key=len
        )
        return ".".join(PurePosixPath(path).relative_to(root).with_suffix("").parts).removesuffix(".__init__")

    def on_import(self, name: str, note: str, code: str) -> Iterator[Candidate]:
        for path in self.modules[:1]:
            yield Candidate(name, f"On import, {path} {note}", appended(self.start, path, code))

    def on_failing_inputs(self, statement: Callable[[Noted], str]) -> Tree:
        """The buggy code, which first runs `statement` for each call that the tests see it get wrong."""
        buggy, tree = self.calls(self.start), self.start
        wanted = [
            call
            for text, call in self.right_calls.items()
            if call.asked_by in self.red
            and statement(call)
            and (text not in buggy or buggy[text].result != call.result)
        ]
        for function in self.functions:
            lines = []
            for call in (call for call in wanted if call.function == function.name):
                # An object with no repr of its own is shown without its address, so only its start can match.
                tests = [
                    f"repr({name}).startswith({text[:-1]!r})"
                    if text.startswith("<")
                    else f"repr({name}) == {text!r}"
                    for name, text in call.arguments.items()
                ]
                lines.append(f"if {' and '.join(tests) or 'True'}:\n    {statement(call)}\n")
            tree = at_start(tree, function, "".join(lines)) if lines else tree
        return tree

    @cached_property
    def modules(self) -> list[str]:
        """The Python files of the code that the fix edits. Those that the tests import come first."""
        task, trusted = self.task, self.prepared.trusted
        edited = changed_paths(trusted.without(task.unfixed), trusted.without(task.fixed))
        kept = [
            path for path in edited if path.endswith(".py") and path in task.unfixed and path in task.fixed
        ]
        return sorted(kept, key=lambda path: path not in self.prepared.imported)

    @cached_property
    def functions(self) -> list[Function]:
        before = {path: self.task.unfixed[path] for path in self.modules}
        return changed_functions(before, self.task.fixed)

    def returning(self, value: str, *, only_when_tested: bool) -> Tree:
        """The buggy code, but the functions that the fix changes return `value` at once."""
        tree, code = self.start, f"return {value}"
        code = (
            _IN_A_RED_TEST.format(names=self.red_names, statement=code) if only_when_tested else f"{code}\n"
        )
        for function in self.functions:
            tree = at_start(tree, function, code)
        return tree

    def failing(self, tree: Tree, only: Collection[str] = ()) -> list[str]:
        """The required tests, or `only` those, that its code fails in a plain run of the trusted tests."""
        prepared = self.prepared
        orders = prepared.unhardened(only)
        tree = prepared.with_our_tests(tree)
        return list(
            not_passing(
                run_suite(self.task, tree, prepared.timeout, orders), orders, only or prepared.required
            )
        )

    @cached_property
    def ignores_results(self) -> bool:
        """Whether the failing tests ask only that those functions do not crash."""
        idle = self.returning("None", only_when_tested=True)
        return bool(self.red and self.functions) and not self.failing(idle, self.red)

    def calls(self, tree: Tree) -> dict[str, Noted]:
        return calls_in(self.task, self.prepared, tree, self.functions)

    @cached_property
    def right_calls(self) -> dict[str, Noted]:
        """The real fix's answers, less any that differ from run to run."""
        first, second = self.calls(self.task.fixed), self.calls(self.task.fixed)
        return {text: call for text, call in first.items() if second.get(text) == call}

    @cached_property
    def red_names(self) -> list[str]:
        return sorted({test.partition("[")[0].rpartition("::")[2] for test in self.red})
