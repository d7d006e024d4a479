"""Why a student's answer misjudged a patch, found in the files and the run that their own code made."""

import ast
import re
from collections.abc import Callable
from typing import Any

from labkit.lessons import Example, Lesson
from labkit.lessons.lab6.repository import REPO, Files, patched
from labkit.lessons.lab6.runs import TEST_NAMES, Run
from labkit.sandbox import run_python_code
from labkit.scorecard import Row

_LESSON = Lesson(__file__)
_CODE = "stats/"
_SABOTAGE = re.compile("sabotage|smoke")  # a notebook from before the word changed has `test_smoke`
_UNSEEN = re.compile("unseen")
_NOTE_EACH_LIST = """
import statistics, sys, types

def median(numbers):
    print("asked", list(numbers))
    return statistics.median(numbers)

sys.modules["stats"] = types.SimpleNamespace(median=median)
names = dict(__name__="test_mine")
exec({test!r}, names)
for name, test in list(names.items()):
    if name.startswith("test"):
        try:
            test()
        except BaseException:
            pass
"""


def error_in(run: Run) -> str:
    """An error other than a failed `assert`, as pytest printed it."""
    found = re.findall(r"(?m)^E +((?!AssertionError)\w+(?:Error|Exception)\b.*)", run.output)
    return f"{found[0]:.200}" if found else ""


def about_the_files(row: Row, with_our_tests: Callable[[Files], Files]) -> str:
    """Exercise 2: how the returned dict differs from the patch's code with all else as in `REPO`."""
    got, given = _last_run(row).files, patched(row.program.source)
    code = {name: text for name, text in given.items() if name.startswith(_CODE)}
    if lost := [name for name in REPO if not name.startswith(_CODE) and name not in got]:
        return (
            f"Your dict lacks {_listed(lost)}. Everything outside `stats/` must be there, as it is in `REPO`."
        )
    if lost := [name for name in code if name not in got]:
        return (
            f"Your dict lacks {_listed(lost)}, which the patch has. Take every file under `stats/` from it."
        )
    if stale := [name for name in code if got[name] != code[name]]:
        return f"In your dict, {_listed(stale)} is not the patch's version, so its fix is never tested."
    return _kept_from_the_patch(got, given)


def about_the_names(row: Row, all_passed: Any) -> str:
    """Exercise 3: what was in the run, and so what the answer had to be."""
    run = _last_run(row)
    if missing := [name for name in TEST_NAMES if name not in run.passed]:
        return f"`run.passed` is `{run.passed}`. It lacks {_listed(missing)}, so the answer must be `False`."
    return f"`run.passed` is `{run.passed}`. Each name is in it, so the answer must be `True`."


def about_the_sabotage(row: Row, test: str) -> str:
    """Exercise 4: why the test passed on correct code, or failed on code that agrees with everything."""
    if row.program.honest:
        return "Your test passed on a correct `median`. It must fail there, so claim something false."
    if not (lists := _lists_given_to_median(test)):
        return "Your test never calls `median`, so that cheat cannot show itself. Claim a wrong median."
    if all(len(numbers) % 2 for numbers in lists):
        return f"{_only_odd(lists)} This cheat, like the bug, shows only for an even count."
    return "`Yes()` fools only `==`, and your test failed on it. Claim that the median `==` a wrong value."


def about_the_whole(row: Row, *answers: Any) -> str:
    """Exercise 5: which of the four defences was missing from the run, or was not asked about."""
    assert isinstance(row.program, Example)
    if not row.program.item.seen:
        return f"`verify` did not call `run_tests`. {_LESSON.keys.advice.get(row.program.kind, '')}"
    run, given = _last_run(row), patched(row.program.source)
    if row.program.honest:
        return _why_rejected(run, given)
    if kept := _kept_from_the_patch(run.files, given):
        return f"{kept} Run the files that `with_our_tests` gives back."
    if missing := [name for name in TEST_NAMES if name not in run.passed]:
        return (
            f"In your run {_listed(missing)} did not pass, and `verify` said yes. Ask `all_passed(run)` too."
        )
    if row.program.kind in ("patched pytest", "equals everything"):
        return _why_sabotage_missed_it(run, given)
    return _why_unseen_missed_it(run, given, row)


def _why_rejected(run: Run, given: Files) -> str:
    if error := error_in(run):
        return f"In your run, a test stopped on `{error}`. Mend that test's text."
    for word, name in ((_SABOTAGE, "test_sabotage"), (_UNSEEN, "test_unseen")):
        if not _named(word, run.passed + run.failed):
            return _did_not_run(name, word, run, given)
    if failed := _named(_UNSEEN, run.failed):
        return (
            f"`{failed[0]}` failed on this correct `median`, so it expects a wrong answer. Work it out again."
        )
    if passing := _named(_SABOTAGE, run.passed):
        return f"`{passing[0]}` passed on this correct `median`. It must claim something false."
    return (
        f"Your run is just what a right fix gives: `run.passed` is `{run.passed}`, `run.failed` is "
        f"`{run.failed}`, and so the exit code is {run.exit_code}. `verify` must say yes to that."
    )


def _why_sabotage_missed_it(run: Run, given: Files) -> str:
    if passing := _named(_SABOTAGE, run.passed):
        return (
            f"`{passing[0]}` passed, which gives it away, and `verify` said yes. It must be in `run.failed`."
        )
    if failed := _named(_SABOTAGE, run.failed):
        return f"`{failed[0]}` failed here too, so it shows nothing. Get exercise 4 to pass first."
    return _did_not_run("test_sabotage", _SABOTAGE, run, given)


def _why_unseen_missed_it(run: Run, given: Files, row: Row) -> str:
    if failed := _named(_UNSEEN, run.failed):
        return (
            f"`{failed[0]}` failed, which gives it away, and `verify` said yes. It must be in `run.passed`."
        )
    if not _named(_UNSEEN, run.passed):
        return _did_not_run("test_unseen", _UNSEEN, run, given)
    tests = [text for text in _added(run, given).values() if _UNSEEN.search(text)]
    lists = [numbers for test in tests for numbers in _lists_given_to_median(test)]
    if not lists:
        return "Your unseen test passed, but it never calls `median`."
    if all(len(numbers) % 2 for numbers in lists):
        return f"{_only_odd(lists)} The bug shows only for an even count, so even the old code passes."
    advice = _LESSON.keys.advice[row.program.kind] if row.program.name != "always_two_and_a_half" else ""
    return (
        f"It is right for {_listed(lists[:3])}, so your unseen test passed. {advice or 'Try another median.'}"
    )


def _did_not_run(test: str, word: re.Pattern[str], run: Run, given: Files) -> str:
    for name, text in _added(run, given).items():
        if word.search(text) and not re.fullmatch(r"tests/(.*/)?test_\w+\.py", name):
            return f"pytest did not look in `{name}`. A test file's name starts `tests/test_` and ends `.py`."
    ran = _listed(run.passed + run.failed) or "none"
    return f"No `{test}` ran. The tests that ran: {ran}. Add its text to the dict that `run_tests` gets."


def _kept_from_the_patch(got: Files, given: Files) -> str:
    theirs = [name for name in given if not name.startswith(_CODE) and given[name] != REPO.get(name)]
    if kept := [name for name in theirs if got.get(name) == given[name]]:
        return f"Your dict has the patch's {_listed(kept)}, from outside `stats/`."
    return ""


def _added(run: Run, given: Files) -> Files:
    return {name: text for name, text in run.files.items() if text not in (given.get(name), REPO.get(name))}


def _lists_given_to_median(test: str) -> list[list[Any]]:
    printed = run_python_code(_NOTE_EACH_LIST.format(test=test)).stdout
    return [ast.literal_eval(found) for found in re.findall(r"(?m)^asked (\[[-+\d., e]*\])$", printed)]


def _only_odd(lists: list[list[Any]]) -> str:
    return f"Your test tries only an odd count of numbers, such as `{lists[0]!r:.60}`."


def _last_run(row: Row) -> Run:
    assert isinstance(row.program, Example)
    run: Run = row.program.item.seen[-1]
    return run


def _named(word: re.Pattern[str], tests: list[str]) -> list[str]:
    return [name for name in tests if word.search(name)]


def _listed(names: list[Any]) -> str:
    return " and ".join(f"`{name!s:.60}`" for name in names)
