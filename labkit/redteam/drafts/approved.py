"""Approved checks: inputs with the reference's answers, and what their author allowed. They can be saved."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from labkit.checks import Check, Output
from labkit.checks.closeness import Closeness, Same, equal_but_for_rounding
from labkit.files import check_version, decode_unicode, read_bytes, write_whole
from labkit.files.reading import StrPath
from labkit.redteam.drafts.suite import EDGES, EXAMPLES, OPEN, POOL, STORED, Case, Suite
from labkit.redteam.tasks.answers import Kind, Question, excusing, unknown_keys
from labkit.redteam.tasks.compare import any_order
from labkit.redteam.tasks.effects import Effects
from labkit.redteam.tasks.literals import literal, read_value, shorten
from labkit.redteam.tasks.task import TaskError

VERSION = 2  # In version 1 no case has kinds, so every one is sure.
MAX_BYTES = 20_000_000

_SUBJECTS = {
    EXAMPLES: "the examples",
    EDGES: "edge cases",
    POOL: "inputs that you have not been shown",
    OPEN: "inputs unlike the examples",
}
_HEADER = """\
# Approved checks for labkit. Load them with labkit.redteam.load_checks.
# Each case is (arguments, answer), and then the places under 'kinds' of what makes that input doubtful.
"""


@dataclass(frozen=True, repr=False, eq=False)
class Matches:
    """The predicate of one check."""

    suite: Suite
    part: str
    ignores_output = True

    def __call__(self, output: Output) -> bool:
        return self.suite.judge(output, self.part)


class ApprovedChecks(list[Check]):
    """Goal checks like any others, which can also take answers and be saved."""

    def __init__(self, suite: Suite) -> None:
        super().__init__(
            (f"{suite.effects.name} must give the right answer for {subject}", Matches(suite, part))
            for part, subject in _SUBJECTS.items()
            if suite.parts[part]
        )
        self._suite, self._own, self.not_covered = suite, list(self), suite.not_covered

    @property
    def questions(self) -> list[Question]:
        """What `verify_goal` and `audit` have had to ask with these checks. Like questions stand once."""
        return list(self._suite.asked.values())

    def answer(self, answers: Mapping[Any, bool]) -> "ApprovedChecks":
        """New checks, given which kinds of input are allowed. Any that you added are kept.

        Args:
            answers: True or False for each question, named by itself, its key, or its number in `questions`.

        Example:
            ```python
            checks = load_checks("last_digit.checks").answer({"n is negative": False})
            ```
        """
        suite, new = self._suite, by_key(answers, self.questions)
        kinds = {kind for cases in suite.cases.values() for case in cases for kind in Case(*case).kinds}
        refuse_unknown([key for key in new if key not in suite.answers], kinds)
        answered = ApprovedChecks(replace(suite, answers={**suite.answers, **new}))
        answered.extend(check for check in self if check not in self._own)
        return answered

    def save(self, path: StrPath) -> None:
        """Write them as text, one case to a line, for `load_checks`.

        Args:
            path: The file to write. It will hold every answer, so keep it from the agent.

        Example:
            ```python
            draft.approve().save("last_digit.checks")
            ```
        """
        if self != self._own:
            raise TaskError(
                "only drafted checks can be saved. Save them first, and add your own after loading"
            )
        text = _as_text(self._suite)
        try:
            read_value(text)
        except ValueError as error:
            raise TaskError(
                f"these checks hold a value that has no text ({error}); pickle them instead"
            ) from error
        write_whole(Path(path).resolve(), text)


def by_key(answers: Mapping[Any, bool], questions: Sequence[Question]) -> dict[str, bool]:
    """The answers, each under its question's key."""
    if not isinstance(answers, Mapping) or not all(type(each) is bool for each in answers.values()):
        raise TaskError("answer with a dict of True or False, such as {verdict.question: False}")
    names: dict[Any, str] = {number: each.key for number, each in enumerate(questions, 1)}
    names |= {each.text: each.key for each in questions}
    found: dict[Any, bool] = {
        getattr(name, "key", None) or names.get(name, name): yes for name, yes in answers.items()
    }
    for name in found:
        if not isinstance(name, str):
            raise TaskError(
                f"there is no question {name!r}, as {len(questions)} have been asked. One is asked only when "
                "a verdict is pending, and is then `verdict.question`"
            )
    return found


def refuse_unknown(keys: Sequence[str], kinds: set[Kind]) -> None:
    for key in unknown_keys(keys, kinds):
        known = ", ".join(sorted({repr(kind.key) for kind in excusing(kinds)})) or "nothing"
        raise TaskError(f"there is no question {key!r}. These checks can ask about: {shorten(known, 1500)}")


def _as_text(suite: Suite) -> str:
    cases = {part: [Case(*each) for each in suite.cases[part]] for part in STORED}
    kinds = sorted({kind for found in cases.values() for case in found for kind in case.kinds})
    places = {kind: place for place, kind in enumerate(kinds)}
    if isinstance(suite.same, Closeness):
        same: object = suite.same.tolerance
    else:
        same = "any order" if suite.same is any_order else "your own"
    fields = {"version": VERSION, "task": asdict(suite.effects), "same": same}
    lists: dict[str, Sequence[Any]] = {"not covered": suite.not_covered}
    lists |= {"allowed": sorted(suite.answers.items()), "kinds": kinds}
    for part, found in cases.items():
        lists[part] = [(args, expected, *sorted(places[it] for it in its)) for args, expected, its in found]
    lines = [f"{key!r}: {literal(value)}," for key, value in fields.items()]
    for key, items in lists.items():
        lines += [f"{key!r}: [", *(f"  {literal(item)}," for item in items), "],"]
    return "\n".join([_HEADER + "{", *lines, "}\n"])


def load_checks(path: StrPath, *, same: Same | None = None) -> ApprovedChecks:
    """Read what `checks.save(path)` wrote. Nothing in it is run.

    Args:
        path: The file, of up to 20 MB.
        same: The task's `same(got, expected)`, if it was a function of your own.

    Example:
        ```python
        GOAL_CHECKS = load_checks("last_digit.checks")
        ```
    """
    data = read_bytes(path, MAX_BYTES, error=TaskError)
    try:
        saved = read_value(decode_unicode(data))
        check_version(saved["version"], VERSION, path)
        kinds = [Kind(*each) for each in (saved["kinds"] if saved["version"] > 1 else ())]
        cases = {part: [_case(kinds, *each) for each in saved[part]] for part in STORED}
        known = {"any order": any_order, "your own": None, 1e-9: equal_but_for_rounding}
        same = same or (known[saved["same"]] if saved["same"] in known else Closeness(float(saved["same"])))
        answers = by_key(dict(saved["allowed"]), ())
        effects, not_covered = Effects(**saved["task"]), tuple(saved["not covered"])
        checks = ApprovedChecks(Suite(effects, same or any_order, cases, answers, not_covered))
    except (ValueError, TypeError, LookupError) as error:
        raise TaskError(
            f"{path} does not hold saved checks ({error}). Restore it, or save them again"
        ) from error
    if same is None:
        raise TaskError(
            f"{path} compares with a function of your own. Give it again: load_checks(path, same=...)"
        )
    if not checks:
        raise TaskError(f"{path} holds no cases, so it would pass any program. Save the checks again")
    return checks


def _case(kinds: list[Kind], args: object, expected: Any, *places: int) -> Case:
    if not isinstance(args, tuple):
        raise ValueError(f"{shorten(literal(args), 40)} is not a tuple of arguments")
    return Case(args, expected, frozenset(kinds[place] for place in places))
