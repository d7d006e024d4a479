"""Write the orders for a hardened run: what is instrumented, guarded, hidden and read-only."""

import sys
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from pathlib import PurePosixPath
from random import Random

from labkit.repos.instrument import instrument
from labkit.repos.suite import Orders, SuiteRun, top_level_modules
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree, folders_of
from labkit.repos.trust import TrustedSide

_ANYONES = (".toml", ".cfg", ".ini")  # the code may well read its version from the project's settings


def our_files(task: RepoTask, trusted: TrustedSide, settings: str) -> tuple[Tree, str]:
    """The trusted side, and the file in it that holds pytest's settings."""
    whole = {**task.fixed, **task.hidden}
    tests, named = trusted.only(whole), PurePosixPath(settings or "settings.ini")
    # A patch may edit pyproject.toml and its like, so pytest is pointed at our copy of the settings.
    pinned = str(named if str(named) in tests else named.with_name(f".labkit-{named.name}"))
    return {**tests, pinned: whole.get(settings, b"[pytest]\n")}, pinned


def hardened(task: RepoTask, trusted: TrustedSide, first: SuiteRun, plain: Orders, rng: Random) -> Orders:
    """`first` learned from the real fix, and `plain` are the orders of an ordinary run."""
    tests, pinned = our_files(task, trusted, first.settings)
    code, hook, sites = trusted.without(task.fixed), f"_{rng.getrandbits(48):x}", count()
    folders = folders_of(tests) - folders_of(code)
    docstrings: dict[str, dict[str, str]] = {}
    for test, (name, text) in first.docstrings.items():
        if first.files[test] not in trusted:
            docstrings.setdefault(first.files[test], {})[name] = text
    imported = {*first.imported, *first.files.values(), *first.plugins}
    sources = {
        path: instrument(tests[path], hook, sites).decode("latin-1")
        for path in sorted(imported & tests.keys())
        if path.endswith(".py")
    }
    private = [
        path for path in tests if not (path.endswith(_ANYONES) and "/" not in path) and "-info/" not in path
    ]
    return replace(
        plain,
        arguments=["-c", pinned],
        docstrings=docstrings,
        hook=hook,
        sources=sources,
        compile=True,
        guard=True,
        trusted=sorted(tests),
        test_paths=sorted({*private, *(folder for folder in folders if not folder.endswith("-info"))}),
        test_modules=sorted(_module_names([*sources, *folders]) - top_level_modules(task, code)),
        hide=not any(b"PYTEST_CURRENT_TEST" in text or b"PYTEST_VERSION" in text for text in tests.values()),
        read_only=_outermost_unwritten({*tests, *folders}, first.written),
    )


def _module_names(paths: Collection[str]) -> set[str]:
    """Each name that these files and folders may be imported by."""
    dotted = [path.removesuffix(".py").removesuffix("/__init__").split("/") for path in paths]
    return {
        ".".join(parts[start:]) for parts in dotted for start in range(len(parts))
    } - sys.stdlib_module_names


def _outermost_unwritten(paths: set[str], written: Collection[str]) -> list[str]:
    """What the tests themselves write to, with the real fix, must stay writable."""
    unwritten = paths - {*written, *folders_of(written)}
    return sorted(path for path in unwritten if not folders_of([path]) & unwritten)
