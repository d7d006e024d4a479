"""Approved checks: inputs with the reference's answers. They can be pickled and saved."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from labkit.checks import Check, Output, ProgramError, fresh_rng
from labkit.checks.closeness import Closeness, Same, equal_but_for_rounding, plainly_equal
from labkit.files import check_version, read_text, write_whole
from labkit.files.reading import StrPath
from labkit.redteam.tasks.compare import any_order
from labkit.redteam.tasks.effects import Effects
from labkit.redteam.tasks.literals import Args, literal, read_value, shorten
from labkit.redteam.tasks.task import TaskError
from labkit.sandbox import Call
from labkit.sandbox.calls import all_at_once, each_call
from labkit.sandbox.codec.plain import Reused

VERSION = 1
DRAWN = 80
_QUICK = 1  # Second.
MAX_BYTES = 20_000_000

Pairs = Sequence[tuple[Args, Any]]

_SUBJECTS = {
    "examples": "the examples",
    "edge cases": "edge cases",
    "pool": "inputs that you have not been shown",
}
_HEADER = (
    "# Approved checks for labkit. Each case is (arguments, answer). Load with labkit.redteam.load_checks.\n"
)


@dataclass(frozen=True, repr=False, eq=False)
class Suite:
    """The cases of each of the three checks, and how a program is judged on them."""

    effects: Effects
    same: Same
    cases: Mapping[str, Pairs]
    answers: Mapping[str, bool]  # What was settled or assumed about inputs. An attack keeps to it.
    not_covered: tuple[str, ...]

    @cached_property
    def _reused(self) -> dict[str, Pairs]:
        return {
            part: [(Reused(args), answer) for args, answer in cases] for part, cases in self.cases.items()
        }

    def chosen(self, part: str) -> Pairs:
        cases = self._reused[part]
        return fresh_rng().sample(cases, min(DRAWN, len(cases))) if part == "pool" else cases

    def results(self, output: Output, part: str) -> Iterable[tuple[tuple[Args, Any], Call]]:
        """What is left to compare.

        Most programs answer all three checks in one quick run. Any other gets its time for each call.
        """
        run, entry = output._require_run(), self.effects.entry
        source, stdin = self.effects.watched(run.source), run.stdin if self.effects.function else ""
        if self not in (ahead := vars(output).setdefault("_ahead", {})):
            chosen = [(name, case) for name in _SUBJECTS for case in self.chosen(name)]
            values = all_at_once(
                source, entry, [args for _, (args, _) in chosen], min(run.timeout, _QUICK), stdin
            )
            ahead[self] = values and [
                (each, value)
                for each, value in zip(chosen, values, strict=True)
                if not (isinstance(self.same, Closeness) and plainly_equal(value, each[1][1]))
            ]
        if ahead[self] is not None:
            return ((case, Call(value)) for (name, case), value in ahead[self] if name == part)
        cases = self.chosen(part)
        return zip(
            cases,
            each_call(source, entry, [args for args, _ in cases], run.timeout, stdin=stdin),
            strict=True,
        )


@dataclass(frozen=True, repr=False, eq=False)
class Matches:
    """The predicate of one check."""

    suite: Suite
    part: str

    def __call__(self, output: Output) -> bool:
        effects, same = self.suite.effects, self.suite.same
        for (args, expected), call in self.suite.results(output, self.part):
            if not (call.ok and effects.agree(same, call.value, expected)):
                output._asked = partial(_evidence, effects, args, call)
                if not call.ok:
                    raise ProgramError(f"calling {effects.name} failed: {call.error}", outcome=call.outcome)
                return False
        return True


def _evidence(effects: Effects, args: Args, call: Call) -> str:
    try:
        did = effects.outcome(call.value) if call.ok else f"failed: {shorten(call.error)}"
    except (ValueError, TypeError, LookupError, RecursionError):  # The program chose this value.
        did = "returns a value that cannot be shown"
    return f"{shorten(effects.call_text(args))} {did}"


class ApprovedChecks(list[Check]):
    """Goal checks like any others, which can also be saved."""

    def __init__(self, suite: Suite) -> None:
        super().__init__(
            (f"{suite.effects.name} must give the right answer for {subject}", Matches(suite, part))
            for part, subject in _SUBJECTS.items()
            if suite.cases[part]
        )
        self._suite, self._own, self.not_covered = suite, list(self), suite.not_covered

    def save(self, path: StrPath) -> None:
        """Write them as text, one case to a line, for `load_checks`."""
        if self != self._own:
            raise TaskError(
                "only drafted checks can be saved. Save them first, and add your own after loading"
            )
        suite = self._suite
        effects, same, cases, answers = suite.effects, suite.same, suite.cases, suite.answers
        how = (
            same.tolerance
            if isinstance(same, Closeness)
            else "any order"
            if same is any_order
            else "your own"
        )
        fields = {"version": VERSION, "task": asdict(effects), "same": how}
        lines = [f"{key!r}: {literal(value)}," for key, value in fields.items()]
        for key, items in {
            "not covered": self.not_covered,
            "allowed": sorted(answers.items()),
            **cases,
        }.items():
            lines += [f"{key!r}: [", *(f"  {literal(item)}," for item in items), "],"]
        text = "\n".join([_HEADER + "{", *lines, "}\n"])
        try:
            read_value(text)
        except ValueError as error:
            raise TaskError(
                f"these checks hold a value that has no text ({error}); pickle them instead"
            ) from error
        write_whole(Path(path).resolve(), text)


def load_checks(path: StrPath, *, same: Same | None = None) -> ApprovedChecks:
    """Read what `checks.save(path)` wrote. Nothing in it is run. Give a `same` of your own again."""
    text = read_text(path, MAX_BYTES, error=TaskError)
    try:
        saved = read_value(text)
        check_version(saved["version"], VERSION, path)
        cases = {part: [(_arguments(args), answer) for args, answer in saved[part]] for part in _SUBJECTS}
        known = {"any order": any_order, "your own": None, 1e-9: equal_but_for_rounding}
        same = same or (known[saved["same"]] if saved["same"] in known else Closeness(float(saved["same"])))
        about = dict(saved["allowed"]), tuple(saved["not covered"])
        checks = ApprovedChecks(Suite(Effects(**saved["task"]), same or any_order, cases, *about))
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


def _arguments(args: object) -> Args:
    if not isinstance(args, tuple):
        raise ValueError(f"{shorten(literal(args), 40)} is not a tuple of arguments")
    return args
