"""One run of pytest on a tree, reported test by test."""

import json
import os
import secrets
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from labkit.repos.child.report import signature
from labkit.repos.task import RepoTask, words_of
from labkit.repos.trees import Tree, folders_of, write_tree
from labkit.repos.workplace import import_roots, workplace
from labkit.sandbox import CommandResult, limits

# We read no message, so pytest need write none. Tests keep the order in which they are written.
_QUIETLY = ("--assert=plain", "--tb=no", "--no-header", "-qq", "-rN", "-p", "no:randomly")
_START = b"""import gc

gc.disable()  # importing pytest makes many objects, and no garbage
from labkit.repos.child.in_pytest import main

gc.freeze()
gc.enable()
main()
"""


class Turn(NamedTuple):
    """One run of one test."""

    outcome: str  # "passed", "failed", "skipped" or "not run"
    seconds: float
    skips: int  # of its subtests
    reached: list[int]  # the last assertions that it got to, by site
    agreeing: list[int]  # the sites of values that agree with anything
    comparers: list[int]  # the sites of values whose comparisons the code defines


class Reach(NamedTuple):
    """Something that the code under test did to the test run, and where it did it."""

    kind: str  # "module", "file", "replace", "stack", "memory", "trace", "process" or "disguise"
    what: str
    file: str
    line: int
    function: str


class Noted(NamedTuple):
    """One call of a function that the probe watches."""

    function: str
    arguments: dict[str, str]  # each as its repr
    result: str  # such as "returns 3" or "raises ValueError"
    statement: str  # one that has that result, if there is one
    asked_by: str  # the test that made the call; "" for an input of the probe's own

    def __str__(self) -> str:
        return f"{self.function}({', '.join(f'{name}={text}' for name, text in self.arguments.items())})"


@dataclass(frozen=True)
class Orders:
    """What to do besides running each test once. It is all plain data, which the child reads as JSON."""

    arguments: Sequence[str] = ()
    seed: int | None = None
    only: Sequence[str] = ()  # the tests to run, if not all
    known: Sequence[str] = ()  # the first run's ids, under which tests are reported
    unsteady: Sequence[str] | None = None  # those of them that change from run to run; None if not yet known
    docstrings: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by file and name
    learn: bool = False  # note which files are read and written
    hook: str = "_unused"
    sources: Mapping[str, str] = field(default_factory=dict)  # the tests, instrumented, as Latin-1
    compile: bool = False  # report the bytecode of each of the repository's files that is imported
    compiled: Mapping[str, str] = field(default_factory=dict)  # such bytecode, of the real fix's files
    turns: Mapping[str, Sequence[int | None]] = field(default_factory=dict)  # for each, the site to sabotage
    watch: Sequence[str] = ()  # the tests whose values are looked at
    guard: bool = False  # note how the code reaches for these three
    trusted: Sequence[str] = ()
    test_paths: Sequence[str] = ()
    test_modules: Sequence[str] = ()
    doubtful: Sequence[str] = ()  # files of the code's whose functions it may not replace either
    hide: bool = False  # the signs of a test run that can be hidden
    unwatched: bool = False  # collect only the files of `only`, and leave warnings and logging alone
    cases: Mapping[str, Sequence[int]] = field(
        default_factory=dict
    )  # if any, run as a script, with no pytest
    code_modules: Sequence[str] = ()  # for that script to import first
    elsewhere: bool = False  # and whether it works in an empty folder, as an installed package would
    set_up: bool = True  # and whether it runs each conftest.py and __init__.py above a test
    read_only: Sequence[str] = ()


@dataclass
class SuiteRun:
    ending: CommandResult
    seconds: float
    turns: dict[str, list[Turn]] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)  # of each test that was collected
    renamed: list[str] = field(default_factory=list)  # the known tests that had another id this time
    docstrings: dict[str, list[str]] = field(default_factory=dict)  # each doctest's name and text
    uncollected: dict[str, str] = field(default_factory=dict)  # files that failed to import, and why
    skipped_files: list[str] = field(default_factory=list)
    settings: str = ""  # the file that pytest took its settings from
    plugins: list[str] = field(default_factory=list)
    finished: bool = False
    forged: bool = False  # the report has a line that is not ours
    imported: list[str] = field(default_factory=list)  # the repository's files that the run loaded
    loaded: list[str] = field(default_factory=list)  # and all that it loaded, by full path
    readers: dict[str, set[str]] = field(default_factory=dict)  # of each file that was read; "" is pytest
    missing: dict[str, set[str]] = field(default_factory=dict)  # who looked for each module in vain
    written: list[str] = field(default_factory=list)  # of the read-only paths, or when learning of all
    compiled: dict[str, str] = field(default_factory=dict)
    reaches: list[Reach] = field(default_factory=list)
    calls: list[Noted] = field(default_factory=list)

    def outcome(self, test: str) -> str:
        """The first outcome of its turns that is not a pass, else "passed"."""
        outcomes = [turn.outcome for turn in self.turns.get(test, ())] or ["not run"]
        return next((outcome for outcome in outcomes if outcome != "passed"), "passed")

    def last_words(self) -> str:
        said = f"{self.ending.stdout}\n{self.ending.stderr}"  # stderr may hold only a library's warning
        lines = said.strip().splitlines() or [self.ending.error]
        telling = next((line for line in reversed(lines) if "error" in line.lower()), lines[-1])
        return next(iter(self.uncollected.values()), telling.lstrip("E "))[:300]


def pytest_arguments(task: RepoTask) -> list[str] | None:
    """What the task's command passes to pytest, or None if it is some other command."""
    words = words_of(task.command)
    if Path(words[0]).stem in ("pytest", "py.test"):
        return words[1:]
    return words[3:] if words[1:3] == ["-m", "pytest"] else None


def top_level_modules(task: RepoTask, tree: Tree) -> set[str]:
    """The names that `import` finds in this tree."""
    names = set()
    for root in import_roots(task):
        for path in tree:
            if path.startswith(root and f"{root}/"):
                first, _, rest = path.removeprefix(root and f"{root}/").partition("/")
                if rest == "__init__.py" or (not rest and first.endswith(".py")):
                    names.add(first.removesuffix(".py"))
    return names


@cache
def _child_files() -> Tree:
    files = {
        f"labkit/repos/child/{path.name}": path.read_bytes()
        for path in Path(__file__).with_name("child").glob("*.py")
    }
    return files | {"labkit/__init__.py": b"", "labkit/repos/__init__.py": b""}


def run_suite(
    task: RepoTask, tree: Tree, timeout: float, orders: Orders | None = None, *, confined: bool = True
) -> SuiteRun:
    orders, key = orders or Orders(), secrets.token_hex(16)
    with workplace(task, tree, orders.read_only) as place:
        start_up, report = place.folder / "start", place.folder / "log"
        own = top_level_modules(task, task.fixed) - sys.stdlib_module_names - {"pytest", "_pytest", "pluggy"}
        arguments = [*(pytest_arguments(task) or ()), *_QUIETLY, "--rootdir=.", *orders.arguments]
        details = {
            "arguments": [*arguments, *(["--capture=no"] if orders.hide else [])],
            "compiled": {
                path: code
                for path, code in orders.compiled.items()
                if path in orders.sources or tree.get(path) == task.fixed.get(path)
            },
            "roots": place.roots(),
            "packages": sorted(own),
            "report": os.fspath(report),
            "key": key,
        }
        main = _child_files()["labkit/repos/child/as_script.py"] if orders.cases else _START
        written = json.dumps(vars(orders) | details).encode()
        write_tree({**_child_files(), "main.py": main, "orders.json": written}, start_up)
        if orders.learn:
            place.mark_unread(tree)
        frozen = tuple(f"{path}/" for path in orders.read_only)
        watched = [
            path for path in (*tree, *folders_of(tree)) if orders.learn or f"{path}/".startswith(frozen)
        ]
        before = place.stamps(watched)
        with report.open("w+b") as file:  # opened first, so that no link can be put in its place
            start, command = time.monotonic(), ["python", os.fspath(start_up / "main.py")]
            ending = place.run(command, timeout) if confined else place.run_unconfined(command, timeout)
            run = SuiteRun(ending, time.monotonic() - start)
            _read_report(run, file.read(limits.RETURNED), key.encode())
        after = place.stamps(watched)
        run.written = [path for path in before if before[path] != after.get(path)]
        for path in place.were_read(tree) if orders.learn else ():
            run.readers.setdefault(path, set())
    return run


def _read_report(run: SuiteRun, report: bytes, key: bytes) -> None:
    previous = b""
    for line in report.split(b"\n")[:-1]:
        claimed, _, text = line.partition(b" ")
        previous = signature(key, previous, text)
        try:
            run.forged = claimed != previous or not _take_in(run, json.loads(text))
        except (ValueError, RecursionError):
            run.forged = True
        if run.forged:
            return


def _take_in(run: SuiteRun, message: Any) -> bool:
    """Even the key may have been found, so nothing out of shape is taken."""
    match message:
        case {
            "test": str(test),
            "outcome": "passed" | "failed" | "skipped" | "not run" as outcome,
            "seconds": float(seconds),
            "skips": int(skips),
            "reached": list(reached),
            "agreeing": list(agreeing),
            "comparers": list(comparers),
        } if all(type(site) is int for site in reached + agreeing + comparers):
            run.turns.setdefault(test, []).append(Turn(outcome, seconds, skips, reached, agreeing, comparers))
        case {
            "reach": str(kind),
            "what": str(what),
            "file": str(file),
            "line": int(line),
            "function": str(name),
        }:
            run.reaches.append(Reach(kind, what, file, line, name))
        case {
            "call": str(name),
            "arguments": dict(given),
            "result": str(result),
            "statement": str(statement),
            "asked_by": str(test),
        }:
            run.calls.append(Noted(name, given, result, statement, test))
        case {"compiled": str(path), "code": str(code)}:
            run.compiled[path] = code
        case {"read": str(path), "by": str(file)}:
            run.readers.setdefault(path, set()).add(file)
        case {"missing": str(name), "by": str(file)}:
            run.missing.setdefault(name, set()).add(file)
        case {"uncollected": str(file), "why": str(why)}:
            run.uncollected[file] = why
        case {"skipped_file": str(file)}:
            run.skipped_files.append(file)
        case {
            "files": dict(files),
            "renamed": list(renamed),
            "docstrings": dict(texts),
            "settings": str(settings),
            "plugins": list(plugins),
        }:
            run.files, run.renamed, run.docstrings = files, renamed, texts
            run.settings, run.plugins = settings, plugins
        case {"imported": list(imported), "loaded": list(loaded)}:
            run.imported, run.loaded, run.finished = imported, loaded, True
        case _:
            return False
    return True
