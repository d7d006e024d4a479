"""Run a student's goal check on one program, and note what it asks of the program."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from labkit.checks import Output, verify_goal
from labkit.sandbox import Call, run_python_code


@dataclass
class Asked:
    """Each call as `(name, arguments)`, and what the program printed under each sabotage."""

    calls: list[tuple[str, Sequence[Any]]] = field(default_factory=list)
    sabotaged: list[str] = field(default_factory=list)
    read_source: bool = False
    accepted: bool = True  # on this run, whose random draws are not those of the run that is being explained


def watch(
    predicate: Callable[[Output], Any], source: str, asked: Asked | None = None, reads_as: str | None = None
) -> Asked:
    """What the check asks of this program, added to `asked`. `out.source` gives `reads_as`, if set."""
    seen = asked or Asked()

    class Watched(Output):
        @property
        def source(self) -> str:
            seen.read_source = True
            return source if reads_as is None else reads_as

        def _calls(
            self, name: str, inputs: Sequence[Sequence[Any]], keep_going: bool = False
        ) -> Iterator[Call]:
            seen.calls += [(name, arguments) for arguments in inputs]
            return super()._calls(name, inputs, keep_going)

        def sabotage(self, name: str, index: int = -1) -> Output:
            printed = super().sabotage(name, index)
            seen.sabotaged.append(str(printed))
            return printed

    def watched(out: Output) -> Any:
        copy = Watched(out)
        vars(copy).update(vars(out))
        return predicate(copy)

    seen.accepted &= verify_goal([("watched", watched)], run_python_code(source)).ok
    return seen
