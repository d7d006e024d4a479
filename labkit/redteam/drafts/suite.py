"""Judges a program on approved cases: wrong on a sure input, and pending if it differs only on open ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import takewhile
from typing import Any, NamedTuple

from labkit.checks import Output, Pending, ProgramError, fresh_rng
from labkit.checks.closeness import Closeness, Same, plainly_equal
from labkit.redteam.tasks.answers import HUGE, Answers, Kind, Question, excusing, fault_of
from labkit.redteam.tasks.compare import comparison
from labkit.redteam.tasks.effects import Effects
from labkit.redteam.tasks.literals import Args, literal, shorten
from labkit.sandbox import Call
from labkit.sandbox.calls import each_call, first_difference
from labkit.sandbox.codec.plain import Reused

DRAWN = 80
EXAMPLES, EDGES, POOL = STORED = ("examples", "edge cases", "pool")
OPEN = "open"  # The edge cases that no answer has settled.
_QUICK = 1  # Second.
_AT_ONCE = 100  # Calls. A wrong answer is seen only when its batch ends.


class Case(NamedTuple):
    """An input, the reference's answer, and the kinds that make the input doubtful."""

    args: Args
    expected: Any
    kinds: frozenset[Kind] = frozenset()


@dataclass(frozen=True, repr=False, eq=False)
class Suite:
    """`cases` are as the draft found them. `parts` are what the `answers` make of them."""

    effects: Effects
    same: Same
    cases: Mapping[str, Sequence[Case]]
    answers: Mapping[str, bool]
    not_covered: tuple[str, ...]

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @cached_property
    def _same(self) -> Same:
        return comparison(self.same, self.answers)

    @cached_property
    def asked(self) -> dict[str, Question]:
        """By key, what verdicts in this process have waited for."""
        return {}

    @cached_property
    def parts(self) -> dict[str, list[Case]]:
        """The cases of each check, each with only its unsettled kinds. The least doubtful come first."""
        answers, parts = Answers(self.answers), {part: list[Case]() for part in (*STORED, OPEN)}
        for part, cases in self.cases.items():
            for case in (Case(*each) for each in cases):
                if not answers.rules_out(case.kinds):
                    kinds = answers.unsettled(case.kinds)
                    kept = Case(Reused(case.args), case.expected, kinds)
                    parts[OPEN if excusing(kinds) else part].append(kept)
        parts[EDGES].sort(key=_size)
        parts[OPEN].sort(key=lambda case: (_is_huge(case), *_doubt(case)))
        return parts

    def chosen(self) -> list[tuple[str, Case]]:
        """One verification's cases, each with the name of its check."""
        pool = self.parts[POOL]
        drawn = {POOL: sorted(fresh_rng().sample(pool, min(DRAWN, len(pool))), key=_size)}
        return [(part, case) for part, cases in (self.parts | drawn).items() for case in cases]

    def results(self, output: Output, part: str) -> Iterator[tuple[Case, Call]]:
        """What is left to compare.

        One quick run answers every check as far as the first difference. After it, each call gets its time,
        but those larger than the examples share one: a slow program would spend minutes on them.
        """
        run, entry = output._require_run(), self.effects.entry
        source, stdin = self.effects.watched(run.source), run.stdin if self.effects.function else ""
        together, quick = partial(self._together, source, stdin), min(run.timeout, _QUICK)
        if self not in (ahead := vars(output).setdefault("_ahead", {})):
            chosen = self.chosen()
            count, call = together([case for _, case in chosen], quick)
            ahead[self] = chosen[count:], call
        rest, known = ahead[self]
        left = [case for name, case in rest if name == part]
        if left and known and (rest[0][0] == part or not known.imported):
            yield left.pop(0), known
        ordinary = [case for case in left if not (_size(case) or _is_huge(case))]
        for start in range(0, len(ordinary), _AT_ONCE):
            some = ordinary[start : start + _AT_ONCE]
            calls = each_call(source, entry, [case.args for case in some], run.timeout, stdin=stdin)
            yield from zip(some, calls, strict=False)
        large = [case for case in left if _size(case) and not _is_huge(case)]
        for cases, timeout in ((large, run.timeout), (list(filter(_is_huge, left)), quick)):
            count, call = together(cases, timeout) if cases else (0, None)
            if count < len(cases):
                yield cases[count], call or Call(outcome="timeout", error=f"ran past {timeout:g} s in all")

    def _together(
        self, source: str, stdin: str, cases: list[Case], timeout: float
    ) -> tuple[int, Call | None]:
        """How many cases it gets right within `timeout` for them all, and its next call if that is known."""
        inputs, expected = [case.args for case in cases], [case.expected for case in cases]

        def leading(results: list[Any]) -> int:
            if isinstance(self.same, Closeness) and plainly_equal(results, expected[: len(results)]):
                return len(results)
            agreed = map(partial(self.effects.agree, self._same), results, expected)
            return sum(takewhile(bool, agreed))

        return first_difference(source, self.effects.entry, inputs, leading, timeout, stdin)

    def judge(self, output: Output, part: str) -> bool:
        """Whether the program answers this check's cases. Raises Pending if that hangs on a question."""
        for case, call in self.results(output, part):
            if call.ok and self.effects.agree(self._same, call.value, case.expected):
                continue
            if not call.imported:
                raise ProgramError.of(self.effects.name, call)
            fault = fault_of(self.effects, call, case.expected)
            if fault == "slowness" and _is_huge(case):
                break  # No loop gets that far, so there only a wrong answer counts.
            output._asked = partial(_evidence, self.effects, case.args, call)
            if question := Question.about(self.effects, case.args, case.expected, case.kinds, fault):
                self.asked.setdefault(question.key, question)
                raise Pending(question)
            if not call.ok:
                raise ProgramError.of(self.effects.name, call)
            return False
        return True


def _is_huge(case: Case) -> bool:
    return any(kind.said == HUGE for kind in case.kinds)


def _size(case: Case) -> int:
    return max((abs(kind.limit) for kind in case.kinds), default=0)


def _doubt(case: Case) -> tuple[int, int, int]:
    """An input with one open kind makes the best question, unless it is too long to read."""
    length = len(literal(case.args))
    return len(excusing(case.kinds)) + length // 100, _size(case), length


def _evidence(effects: Effects, args: Args, call: Call) -> str:
    try:
        did = effects.outcome(call.value) if call.ok else f"failed: {shorten(call.error)}"
    except (ValueError, TypeError, LookupError, RecursionError):  # The program chose this value.
        did = "returns a value that cannot be shown"
    return f"{shorten(effects.call_text(args))} {did}"
