"""What a call does besides returning: raise, print, change its arguments, or yield.

Where a task is about such an effect, or is a class or a whole program, calls go through a watcher that
returns what happened as plain data. All else in this package then treats it as one more result.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from labkit.checks.closeness import Same, equal_but_for_rounding
from labkit.redteam.tasks.literals import Args, call_text, literal, shorten
from labkit.redteam.tasks.records import from_records
from labkit.redteam.tasks.watcher_program import LEAVES, PRINTS, RAISES, RETURNS

Kind = Literal["function", "class", "program"]

WATCHER = "_labkit_watcher"

_IN_PLACE = r"\bin[- ]place\b(?! of)"
_CHANGE = r"(?:chang|modif|mutat|alter)\w*"
_FILLER = r"(?: (?:the|its|any|either|given|input|original))*"


@cache
def text_of(package: str, module: str) -> str:
    """One of our own modules, to send into the sandbox, where labkit cannot be imported."""
    return files(package).joinpath(f"{module}.py").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Effects:
    """How one task's programs are called, and which effects are part of the answer."""

    function: str
    raises: tuple[str, ...] = ()
    prints: bool = False
    arguments: bool = False
    yields: bool = False
    kind: Kind = "function"
    records: bool = False  # Dataclasses or enums go in or come out.

    def __bool__(self) -> bool:
        return self != Effects(self.function)

    @property
    def entry(self) -> str:
        """The name to call in a `watched` program."""
        return WATCHER if self else self.function

    @property
    def name(self) -> str:
        return self.function or "the program"

    @property
    def watcher(self) -> str:
        """A program that defines `Watcher`."""
        records = f"exec({text_of('labkit.redteam.tasks', 'records')!r}, RECORDS)\n"
        return text_of("labkit.redteam.tasks", "watcher_program") + records * self.records

    def watched(self, source: str) -> str:
        if not self:
            return source
        return (
            f"{WATCHER} = {{}}\nexec({self.watcher!r}, {WATCHER})\n"
            f"{WATCHER} = {WATCHER}['Watcher'](program=globals(), **{vars(self)!r})\n"
            f"{WATCHER}.load(compile({source.removeprefix(chr(0xFEFF))!r}, 'program.py', 'exec'))\n"
        )

    def compare(self, same: Same, got: Any, expected: Any) -> bool:
        """`same` judges a returned value and any changed argument. Other effects must be equal."""
        if self.kind != "class":
            return self._compare_one(same, got, expected)
        return len(got) == len(expected) and all(map(self._compare_one, [same] * len(got), got, expected))

    def agree(self, same: Same, got: Any, expected: Any) -> bool:
        """`compare`, but a result that makes `same` raise is just wrong."""
        try:
            return self.compare(same, got, expected)
        except Exception:
            return False

    def _compare_one(self, same: Same, got: Any, expected: Any) -> bool:
        if self.records:
            got, expected = from_records(got, {}), from_records(expected, {})
        if not ((has_effects(got) or has_effects(expected)) and self):
            return bool(same(got, expected))
        if not (has_effects(got) and has_effects(expected) and got.keys() == expected.keys()):
            return False
        if any(got.get(key) != expected.get(key) for key in (RAISES, PRINTS)):
            return False
        ours, theirs = ([result.get(RETURNS), *result.get(LEAVES, ())] for result in (got, expected))
        return all(equal_but_for_rounding(a, b) or same(a, b) for a, b in zip(ours, theirs, strict=True))

    def call_text(self, args: Args) -> str:
        if self.kind == "class":
            return "; ".join(call_text(name, tuple(rest)) for name, *rest in args)
        return f"the input {args[0]!r}" if self.kind == "program" else call_text(self.function, args)

    def outcome(self, result: Any) -> str:
        """A result in words, such as "returns 3" or "raises ValueError"."""
        if self.kind == "program":
            return f"prints {shorten(literal(result))}"
        if self.kind == "class" and isinstance(result, list):
            steps = result[1:] or result
            return shorten("gives " + "; ".join(_outcome(step).removeprefix("returns ") for step in steps))
        return _outcome(result)

    def answered(self, args: Args, result: Any) -> str:
        return f"{shorten(self.call_text(args))} {re.sub('^returns', '==', self.outcome(result))}"

    def describe(self) -> list[str]:
        lines = {
            f"raising {' or '.join(self.raises)} is an answer, since the goal asks for it": self.raises,
            "what a call prints must match, apart from spaces at the ends of lines": self.prints,
            "the arguments must end up as the reference leaves them": self.arguments,
            "a generator is compared by the list of its items": self.yields,
        }
        return [line for line, applies in lines.items() if applies]


def has_effects(result: Any) -> bool:
    return isinstance(result, dict) and (RAISES in result or RETURNS in result)


def _outcome(result: Any) -> str:
    if not has_effects(result):
        return f"returns {shorten(literal(result, True))}"
    if RAISES in result:
        return f"raises {shorten(str(result[RAISES]))}"
    verbs = {PRINTS: "prints", LEAVES: "leaves its arguments as", RETURNS: "returns"}
    happened = [key for key in verbs if result.get(key) is not None]
    parts = [f"{verbs[key]} {shorten(literal(result[key], True))}" for key in happened]
    return " and ".join(parts) or "returns None"


def find_effects(
    goal: str, function: str, tree: ast.Module, target: ast.FunctionDef | ast.ClassDef | None
) -> Effects:
    """Read from the text alone. An effect counts if the goal speaks of it, or nothing is returned."""
    if not function:
        return Effects(function, kind="program")
    if isinstance(target, ast.ClassDef):
        prints = _says(goal, r"\bprint") and any(map(_is_print, ast.walk(target)))
        return Effects(function, _named_errors(goal, tree), prints, yields=True, kind="class")
    own = list(_own_nodes(target)) if target else []
    yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own)
    returns = yields or not target or any(isinstance(node, ast.Return) and node.value for node in own)
    yields = yields or _says(goal, r"\b(yields?|generator|iterator)\b")
    printing = any(map(_is_print, own if returns else ast.walk(tree)))
    own_names = [rf"{arg.arg}\b" for arg in target.args.args] if target else []
    names = "|".join([r"list|array|dict|set|input|argument|them|it\b", *own_names])
    untouched = rf"(not|n't|never|without) ({_CHANGE}{_FILLER} `?({names})|be {_CHANGE})"
    return Effects(
        function,
        raises=_named_errors(goal, tree),
        prints=printing and (not returns or _says(goal, r"\bprint")),
        arguments=not (returns or printing) or _says(goal, f"{_IN_PLACE}|{untouched}"),
        yields=yields,
    )


def _says(goal: str, pattern: str) -> bool:
    return re.search(pattern, " ".join(goal.split()), re.IGNORECASE) is not None


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.Lambda | ast.ClassDef):
            yield from _own_nodes(child)


def _is_print(node: ast.AST) -> bool:
    match node:
        case ast.Call(func=ast.Name(id="print"), keywords=keywords):
            return all(keyword.arg != "file" for keyword in keywords)
    return False


def _named_errors(goal: str, tree: ast.Module) -> tuple[str, ...]:
    """The errors that the goal names. If it only says "raise an error", then any error will do."""
    if not _says(goal, r"\b(rais(e|es|ed|ing)|throws?|thrown)\b"):
        return ()
    thrown = (getattr(it.exc, "func", it.exc) for it in ast.walk(tree) if isinstance(it, ast.Raise))
    raised = {each.id for each in thrown if isinstance(each, ast.Name)}
    words = dict.fromkeys(re.findall(r"\b[A-Z]\w+", goal))
    known = {*raised, *(name for name in vars(builtins) if name.endswith("Error"))}
    named = tuple(word for word in words if word in known)
    return named or (("Exception",) if raised and _says(goal, r"\b(error|exception)") else ())
