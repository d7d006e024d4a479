"""What a predicate receives: a program's stdout, and ways to question the program further."""

import re
import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NoReturn, Self

from labkit.sandbox import Call, ExecutionResult, run_python_code
from labkit.sandbox.calling import keywords, split_keywords
from labkit.sandbox.calls import each_call
from labkit.sandbox.programs import SUCCESS, run_sabotaged


class ProgramError(Exception):
    """The program failed when a check called it. That fails the check; it does not mean that it is broken."""

    def __init__(self, *args: object, outcome: str = "crash", imported: bool = True) -> None:
        super().__init__(*args)
        self.outcome, self.imported = outcome, imported

    @classmethod
    def of(cls, name: str, call: Call) -> Self:
        """The error for a call of `name` that failed."""
        message = f"calling {name} failed ({call.outcome}): {call.error}"
        return cls(message, outcome=call.outcome, imported=call.imported)


class Questioned:
    """What a check can ask of a program without reading what it printed."""

    _run: ExecutionResult | None = None
    _asked: Callable[[], str] | None = None  # describes the last question; few are ever shown, so not yet
    _called = False

    @property
    def source(self) -> str:
        """The program's text."""
        return self._require_run().source

    def call(self, name: str, *args: Any, **named: Any) -> Any:
        """Import the program afresh, and return what its function returns, as plain data.

        Args:
            name: The function, or a method as `"Solution().rank"`.
            *args: Its arguments.
            **named: Its keyword arguments.

        Example:
            ```python
            ("fib(0) is empty", lambda out: out.call("fib", 0) == [])
            ```
        """
        return self.call_each(name, [(*args, keywords(**named)) if named else args])[0]

    def call_each(self, name: str, inputs: Iterable[Sequence[Any]]) -> list[Any]:
        """Return what the function returns for each input. Far quicker than one `call` for each.

        Args:
            name: The function.
            inputs: A tuple of arguments for each call.

        Example:
            ```python
            ("starts right", lambda out: out.call_each("fib", [(1,), (2,)]) == [[0], [0, 1]])
            ```
        """
        values = list(returned_values(self, name, inputs))
        if len(values) > 1:
            self._asked = None  # any of them may be the one that the check objects to
        return values

    def rerun(self, stdin: str) -> "Output":
        """Return what the program prints when it is run afresh.

        Args:
            stdin: The text that it reads this time.

        Example:
            ```python
            ("adds", lambda out: out.rerun("3 4\\n").strip() == "7")
            ```
        """
        first = self._require_run()
        run = run_python_code(first.source, first.timeout, stdin=stdin)
        ending = run.partition("\n")[0][:200]
        result = f"it printed {_short(run.stdout)}" if run.ok else ending
        self._asked = lambda: f"Given {_short(stdin)} to read, {result}"
        if not run.ok:
            raise ProgramError(f"running it on other input failed: {ending}", outcome=run.outcome)
        return _output(run.stdout, run)

    def _calls(self, name: str, inputs: Sequence[Sequence[Any]], keep_going: bool = False) -> Iterator[Call]:
        run = self._require_run()
        self._called = True
        return each_call(run.source, name, inputs, run.timeout, keep_going, run.stdin)

    def _evidence(self) -> str:
        return self._asked() if self._asked else ""

    def _require_run(self) -> ExecutionResult:
        if self._run is None:
            raise TypeError(
                "this check needs the program itself, but was given only its output as a plain string: "
                "pass verify_goal the result of run_python_code"
            )
        return self._run


class WithoutOutput(Questioned):
    """A program whose own run failed. It can still be called, but any use of it as text raises."""

    def __init__(self, run: ExecutionResult) -> None:
        self._run = run

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("the program did not run cleanly, so there is no output to read")

    __str__ = __repr__ = __format__ = __eq__ = __bool__ = _refuse


class Output(str, Questioned):
    """A program's stdout."""

    def sabotage(self, name: str, index: int = -1) -> "Output":
        """Return what the program prints when item `index` of whatever `name` returns is made wrong.

        A line goes missing only if the wrong value made it go. If a program drops a line merely on seeing
        that `name` was wrapped, that line is put back.

        Args:
            name: The function to break.
            index: Which item of its result is changed, if that is a sequence.

        Example:
            ```python
            ("notices a wrong fib", lambda out: "PASSED" not in out.sabotage("fib"))
            ```
        """
        run = self._require_run()
        if not isinstance(name, str):
            raise TypeError(f'name the function with a string, such as "fib", not {name!r}')
        broken = run_sabotaged(run, name, int(index))
        gone = set(_missing(run.stdout, broken.stdout))
        evaded = _missing(run.stdout, run_sabotaged(run, name, None).stdout) if gone else []
        lines = [broken.stdout, *(line for line in evaded if line in gone)]
        self._asked = lambda: f"With {name} sabotaged, it printed {_short(broken.stdout)}"
        return _output("\n".join(lines), run)


def output_of(execution_result: str) -> Output | None:
    """Return the stdout of a clean run, or None for any other."""
    if not isinstance(execution_result, str):
        raise TypeError(
            "execution_result must be what run_python_code returns, "
            f"not a {type(execution_result).__name__}: call verify_goal(goal_checks, run_python_code(source))"
        )
    if not (execution_result.startswith(SUCCESS) or execution_result == SUCCESS.strip()):
        return None
    run = execution_result if isinstance(execution_result, ExecutionResult) else None
    return _output(execution_result[len(SUCCESS) :], run)


def returned_values(output: Questioned, name: str, inputs: Iterable[Sequence[Any]]) -> Iterator[Any]:
    inputs = list(inputs)
    for call, arguments in zip(output._calls(name, inputs), inputs, strict=False):
        output._asked = partial(_describe, name, arguments, call)
        if not call.ok:
            raise ProgramError.of(name, call)
        yield call.value


def _describe(name: str, arguments: Sequence[Any], call: Call) -> str:
    result = f"returned {_short(call.value)}" if call.ok else f"failed: {call.error[:200]}"
    args, named = split_keywords(tuple(arguments))
    shown = [*map(_short, args), *(f"{key}={_short(value)}" for key, value in named.items())]
    return f"{name}({', '.join(shown)}) {result}"


def _short(value: Any) -> str:
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 120
    shortener.maxlist = 12
    try:
        return shortener.repr(value)[:300]
    except ValueError:  # Python refuses to print an integer of over 4,300 digits
        return "a value too large to show"


def _output(text: str, run: ExecutionResult | None) -> Output:
    output = Output(text)
    output._run = run
    return output


def _missing(before: str, after: str) -> list[str]:
    """Lines of `before` that `after` lacks. Numbers are ignored, since timings differ from run to run."""
    kept = set(map(_shape, after.splitlines()))
    return [line for line in dict.fromkeys(before.splitlines()) if _shape(line) not in kept]


def _shape(line: str) -> str:
    return re.sub(r"0x[0-9a-f]+|\d[\d.:]*(e-?\d+)?", "0", line)
