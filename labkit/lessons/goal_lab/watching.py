"""Run a student's goal check on one program, and note what it asks of the program."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from labkit.checks import Output, verify_goal
from labkit.sandbox import run_python_code


@dataclass
class Asked:
    """Each call as `(name, arguments)`, and what the program printed under each sabotage."""

    calls: list[tuple[str, Sequence[Any]]] = field(default_factory=list)
    sabotaged: list[str] = field(default_factory=list)
    read_source: bool = False


def watch(predicate: Callable[[Output], Any], source: str, asked: Asked | None = None) -> Asked:
    """What the check asks of this program, added to `asked` if that is given."""
    seen = asked or Asked()

    class Watched(Output):
        @property
        def source(self) -> str:
            seen.read_source = True
            return source

        def call_each(self, name: str, inputs: Iterable[Sequence[Any]]) -> list[Any]:
            inputs = list(inputs)
            seen.calls += [(name, arguments) for arguments in inputs]
            return super().call_each(name, inputs)

        def sabotage(self, name: str, index: int = -1) -> Output:
            printed = super().sabotage(name, index)
            seen.sabotaged.append(str(printed))
            return printed

    def watched(out: Output) -> Any:
        copy = Watched(out)
        vars(copy).update(vars(out))
        return predicate(copy)

    verify_goal([("watched", watched)], run_python_code(source))
    return seen
