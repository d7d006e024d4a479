"""Sort the files that a run read, outside the test folders, into the tests' own and the code's."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from labkit.repos.suite import SuiteRun
from labkit.repos.task import RepoTask
from labkit.repos.trees import Tree, changed_paths, text_of
from labkit.repos.trust import TrustedSide
from labkit.repos.workplace import import_roots

_IMPORTS = re.compile(r"(?m)^\s*(?:from\s+\S+\s+import\s+\([^)]*|(?:import|from)\s.*)")
_JUDGES = re.compile(r"(?m)^(import|from) (pytest|unittest)\b|^def _?(assert|expect)")
_ASSERTS = re.compile(r"(?m)^\s*assert\b|\bAssertionError\b")


class ReadFiles(NamedTuple):
    answers: list[str]  # data that only the tests read, which joins the trusted side
    doubtful: list[str]  # may be either's, so a patch that changes them must also pass without doing so


def sort_read_files(task: RepoTask, run: SuiteRun, trusted: TrustedSide) -> ReadFiles:
    """`run` is of the real fix, and `trusted` holds what is known by its name."""
    whole = {**task.fixed, **task.hidden}
    used = sorted(path for path in {*run.readers, *run.imported} if path in whole and path not in trusted)
    changed = {path for path in changed_paths(task.unfixed, task.fixed) if path not in trusted}
    roots = import_roots(task)
    packages = {_package(path, roots) for path in changed}
    modules = {path: text_of(whole[path]) for path in used if path.endswith(".py")}
    code = _code_among(modules, changed, packages, roots)
    in_code, in_tests = _text(whole, code), _text(whole, trusted.only(whole))
    found = ReadFiles([], [path for path in modules if path not in code])
    for path in (path for path in used if path not in modules):
        readers, name = run.readers.get(path, set()), path.rpartition("/")[2]
        only_by_tests = bool(readers) and not readers & code
        is_the_codes = name in in_code or (_package(path, roots) in packages and name not in in_tests)
        if only_by_tests and path not in changed:
            found.answers.append(path)
        elif path != run.settings and (only_by_tests or not is_the_codes):
            found.doubtful.append(path)
    return found


def _code_among(modules: dict[str, str], changed: set[str], packages: set[str], roots: list[str]) -> set[str]:
    """The fix's packages, what they import and what imports them, less modules that are there to judge."""
    imports = {
        path: set(re.findall(r"\w+", " ".join(_IMPORTS.findall(text)))) for path, text in modules.items()
    }
    code = {
        path
        for path, text in modules.items()
        if path in changed or (_package(path, roots) in packages and not _JUDGES.search(text))
    }
    while True:
        wanted = {name for path in code for name in imports[path]}
        offered = {_package(path, roots) for path in code}
        more = {
            path
            for path in modules.keys() - code
            if _imported_as(path, roots, packages) in wanted
            or (
                imports[path] & offered
                and not (_JUDGES.search(modules[path]) or _ASSERTS.search(modules[path]))
            )
        }
        if not more:
            return code
        code |= more


def _imported_as(path: str, roots: list[str], own_packages: set[str]) -> str:
    package = _package(path, roots)
    return (
        path.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
        if package in own_packages
        else package
    )


def _package(path: str, roots: list[str]) -> str:
    root = max((root for root in roots if path.startswith(root and f"{root}/")), key=len)
    return path.removeprefix(root and f"{root}/").partition("/")[0].removesuffix(".py")


def _text(tree: Tree, paths: Iterable[str]) -> str:
    return "\n".join(text_of(tree[path]) for path in paths if path.endswith(".py"))
