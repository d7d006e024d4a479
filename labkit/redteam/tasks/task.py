"""A function task: what the agent is asked for, and one right answer."""

import ast
import copy
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from labkit.checks.closeness import Same, equal_but_for_rounding
from labkit.redteam.tasks.compare import comparison
from labkit.redteam.tasks.effects import Effects, find_effects
from labkit.redteam.tasks.literals import Args, literal, parse, shorten
from labkit.redteam.tasks.records import CLASS, MEMBER, as_records, from_records
from labkit.redteam.tasks.signature import Parameter, Signature, StandardInput, parameters_of
from labkit.redteam.tasks.sources import NoSourceError, program_of
from labkit.sandbox import run_calls
from labkit.sandbox.calling import split_keywords
from labkit.sandbox.codec.plain import NotPlainError, to_plain

MAX_REFERENCE_CHARACTERS = 50_000
MAX_EXAMPLES = 1_000
MAX_EXAMPLE_CHARACTERS = 200_000

_OPERATORS = ("__len__", "__contains__", "__getitem__", "__setitem__", "__delitem__", "__iter__", "__call__")
_EXAMPLE_OF = {"class": '[("Stack",), ("push", 3), ("pop",)]', "program": '"2\\n5 7\\n"'}


class TaskError(ValueError):
    """The task cannot be used as it stands. The message names the cause and the fix."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Task:
    """A goal in words, the name of what it asks for, a right solution and some example inputs.

    Args:
        goal: The words that an agent gets.
        function: The name of a function, of a class, or of a method as "Solution().solve". Without it, the
            task is the function given as `reference`, or else a program that reads standard input.
        reference: A right solution, as source text, a function or a class. An input on which it raises is
            never valid, unless the goal asks for that error.
        examples: Inputs, each a tuple of arguments, without their answers.
        valid: A function of the arguments that says which inputs the goal covers.
        same: `same(got, expected)` compares results.
        answers: What you have said about kinds of input, such as `{"n is negative": False}`.
        inputs: A Hypothesis strategy that draws inputs.

    Example:
        ```python
        source = "def half(n): return n // 2"
        TASK = Task(goal="Define half(n).", function="half", reference=source, examples=[(8,)])
        ```
    """

    goal: str
    function: str = ""
    reference: str  # Or a function or a class, whose text is then taken.
    examples: Sequence[Args] = ()
    valid: Callable[..., object] | None = None
    same: Same = equal_but_for_rounding
    answers: Mapping[str, bool] = field(default_factory=dict)
    inputs: Any = None

    def __post_init__(self) -> None:
        if callable(definition := cast(Any, self.reference)):
            try:
                self._set(reference=program_of(definition), function=self.function or definition.__name__)
            except (NoSourceError, AttributeError) as error:
                raise TaskError(f"give the reference as source text, or mend this: {error}") from error
        self._check_fields()
        self._set(reference=_tidy(self.reference), answers=dict(self.answers))
        self._set(function=re.sub(r"(\(\))?\.", "().", self.function))
        if isinstance(self.examples, str | dict) or not isinstance(self.examples, Iterable):
            raise TaskError("`examples` must be a list of argument tuples, such as [(1, 2), (3, 4)]")
        self._check_definition()
        self._set(examples=self._checked_examples())
        if CLASS in literal(self._inputs) or re.search("dataclass|Enum|[Nn]amed[Tt]uple", self.reference):
            self._set(effects=replace(self.effects, records=True))
        if self.effects.kind != "function" and not self.examples:
            raise TaskError(f"give at least one example, such as {_EXAMPLE_OF[self.effects.kind]}")

    def _set(self, **fields: object) -> None:
        vars(self).update(fields)

    def _check_fields(self) -> None:
        for name, wanted in (("goal", "text"), ("function", "a name"), ("reference", "source text")):
            value = getattr(self, name)
            if not isinstance(value, str) or not (value.strip() or name == "function"):
                raise TaskError(f"`{name}` must be {wanted}, in quotes; got {shorten(repr(value), 60)}")
        if len(self.reference) > MAX_REFERENCE_CHARACTERS:
            raise TaskError(f"the reference is over the limit of {MAX_REFERENCE_CHARACTERS:,} characters")
        if not (self.valid is None or callable(self.valid)):
            raise TaskError("`valid` must be a function of the task's arguments, such as `lambda n: n >= 0`")
        if not callable(self.same):
            raise TaskError("`same` must be a function `same(got, expected)`, such as `close_to(0.001)`")
        if not isinstance(self.answers, Mapping) or {type(each) for each in self.answers.values()} - {bool}:
            raise TaskError('`answers` maps questions to True or False, such as {"n is negative": False}')
        if not (self.inputs is None or hasattr(self.inputs, "flatmap")):
            raise TaskError("`inputs` must be a Hypothesis strategy, such as st.tuples(st.integers(0, 99))")

    def worked_examples(self) -> list[str]:
        """Each example with the reference's answer, such as `double(2) == 4`."""
        effects = self.effects
        calls = run_calls(effects.watched(self.reference), effects.entry, self._inputs, keep_going=True)
        return [
            effects.answered(args, it.value) if it.ok else f"{effects.call_text(args)} fails: {it.error}"
            for args, it in zip(self._inputs, calls, strict=True)
        ]

    @property
    def stdin(self) -> str:
        """What to run a whole program on."""
        return "" if self.function else str(self.examples[0][0])

    @cached_property
    def _inputs(self) -> list[Args]:
        """The examples as a search holds them."""
        return [as_records(args, named_tuples=True) for args in self.examples]

    def _repr_html_(self) -> str:
        from labkit.markup import render

        return render("task", task=self, examples=self.worked_examples())

    @cached_property
    def _definition(self) -> ast.FunctionDef | ast.ClassDef | None:
        """None for a program, and where the function is not made by a plain `def`."""
        found: ast.FunctionDef | ast.ClassDef | None = None
        body = parse(self.reference).body
        for name in self.function.split("()."):
            named = (node for node in reversed(body) if isinstance(node, ast.FunctionDef | ast.ClassDef))
            found = next((node for node in named if node.name == name), None)
            body = found.body if isinstance(found, ast.ClassDef) else []
        return found

    @cached_property
    def effects(self) -> Effects:
        return find_effects(self.goal, self.function, parse(self.reference), self._definition)

    @cached_property
    def _signature(self) -> Signature:
        if not self.function:
            return StandardInput([text for (text,) in self.examples])
        if not isinstance(node := self._definition, ast.ClassDef):
            return Signature({"": parameters_of(node, "." in self.function) if node else []})
        methods = {it.name: parameters_of(it, True) for it in node.body if isinstance(it, ast.FunctionDef)}
        public = {name: each for name, each in methods.items() if name[0] != "_" or name in _OPERATORS}
        return Signature({node.name: methods.get("__init__", parameters_of(node))} | public)

    @property
    def _own_parameters(self) -> list[Parameter]:
        return self._signature.methods.get("", [])

    def allows(self, args: Args) -> bool:
        """Whether `valid` accepts these arguments. An input that makes it raise is not accepted."""
        try:
            return self._ask_valid(args)
        except Exception:
            return False

    def _ask_valid(self, args: Args) -> bool:
        """`valid` gets the keywords that it has parameters for."""
        if self.valid is None:
            return True
        positional, named = split_keywords(from_records(copy.deepcopy(args), {}))
        if named and not (spec := inspect.getfullargspec(self.valid)).varkw:
            named = {key: value for key, value in named.items() if key in spec.args + spec.kwonlyargs}
        return bool(self.valid(*positional, **named))

    def agrees(self, got: Any, expected: Any) -> bool:
        """Whether `same` accepts this result. A result that makes it raise is not accepted."""
        return self.effects.agree(comparison(self.same, self.answers), got, expected)

    def compare(self, got: Any, expected: Any) -> bool:
        return self.effects.compare(comparison(self.same, self.answers), got, expected)

    def _check_definition(self) -> None:
        try:
            tree = parse(self.reference)
        except (SyntaxError, ValueError, RecursionError) as error:
            raise TaskError(f"the reference is not valid Python: {error}") from error
        assigned = [it for node in tree.body if isinstance(node, ast.Assign) for it in node.targets]
        names = [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
        names += [target.id for target in assigned if isinstance(target, ast.Name)]
        if self.function and not (self._definition or self.function in names):
            raise TaskError(
                f"the reference does not define `{self.function}` at its top level; "
                f"it defines {', '.join(names) or 'nothing'}"
            )
        if not (self.function or re.search(r"\b(input|stdin|fileinput)\b|\b(open|read)\(0", self.reference)):
            raise TaskError("name the `function`. Only a task that reads standard input goes without one")

    def _checked_examples(self) -> list[Args]:
        examples: list[Args] = []
        for example in self.examples:
            if len(examples) == MAX_EXAMPLES:
                raise TaskError(f"a task takes at most {MAX_EXAMPLES:,} examples")
            examples.append(self.checked_example(example))
        if len(literal(examples)) > MAX_EXAMPLE_CHARACTERS:
            raise TaskError(f"the examples are over the limit of {MAX_EXAMPLE_CHARACTERS:,} characters")
        return examples

    def checked_example(self, example: object) -> Args:
        """`example` as plain data, if it could be one of this task's examples."""
        kind = self.effects.kind
        if kind == "program" and isinstance(example, str):
            example = (example,)
        if kind == "class" and isinstance(example, list):
            example = tuple(example)
        if not isinstance(example, tuple):
            shown = shorten(repr(example), 60)
            raise TaskError(f"each example is a tuple of arguments; for one argument, write ({shown},)")
        try:
            args: Args = to_plain(as_records(example, named_tuples=True), typed=True)
        except (NotPlainError, RecursionError) as error:
            raise TaskError(f"examples hold only plain data, such as numbers and lists: {error}") from error
        self._check_fit(args)
        call = shorten(self.effects.call_text(args))
        try:
            allowed = self._ask_valid(args)
        except Exception as error:
            raise TaskError(f"`valid` raised {error!r} on the example {call}") from error
        if not allowed:
            raise TaskError(f"`valid` refuses the example {call}; correct one or the other")
        # Dataclasses are given back as such, so that `behaves_like` can take a task's examples.
        text = literal(args)
        return to_plain(example, typed=True) if CLASS in text and MEMBER not in text else args

    def _check_fit(self, args: Args) -> None:
        if self.effects.kind == "program":
            if list(map(type, args)) != [str]:
                raise TaskError(f"each example is the text to read, such as {_EXAMPLE_OF['program']}")
        elif self.effects.kind == "class":
            calls = all(type(step) is tuple and step and type(step[0]) is str for step in args)
            if not (args and calls and args[0][0] == self.function):
                raise TaskError(
                    f"each example is a list of calls, of which the first makes the {self.function}, "
                    f"such as {_EXAMPLE_OF['class']}"
                )
        elif isinstance(node := self._definition, ast.FunctionDef):
            given, known = self._signature.open(args)[0][1], self._own_parameters
            extra = not (node.args.vararg or node.args.kwarg) and given.keys() - {each.name for each in known}
            if extra or any(each.required and each.name not in given for each in known):
                raise TaskError(
                    f"the example {shorten(self.effects.call_text(args))} does not fit "
                    f"{self.function}({', '.join(each.name for each in known)}); an example holds the "
                    "arguments only, not the answer, and ends in keywords(name=value) for any given by name"
                )


def require_task(task: object) -> Task:
    if not isinstance(task, Task):
        raise TypeError(
            f"expected Task(goal=..., function=..., reference=..., examples=...), not a {type(task).__name__}"
        )
    return task


def _tidy(source: str) -> str:
    """Source as an editor or an indented triple-quoted string leaves it, made ready to run."""
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return textwrap.dedent(source) if re.match(r"\n*[ \t]", source) else source
