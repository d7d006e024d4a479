"""The messages between the grader and a student's process: the codec, plus shared values and handles.

A message is `sharing` or not. One that is not carries plain copies, as a program's results do.
"""

import builtins
import sys
from collections import defaultdict
from contextlib import suppress
from functools import reduce
from typing import Any

from grading.engine.boundary import handles
from grading.engine.boundary.handles import COPIED_BASES, SPECIALS, Mirror, Remote
from grading.engine.boundary.sharing import Shared, Tail, is_mutable
from labkit.sandbox.codec import arrays, plain, values

_SIMPLE = frozenset({type(None), bool, int, float, str, bytes})
_HARMLESS_TYPES = plain.BUILT_IN | {object}
_COMPARED_AS_DATA: tuple[type, ...] = (
    list,
    dict,
    set,
    type({}.keys()),
    type({}.items()),
    type(type.__dict__),
)
# Raising one of these would be an order to the grader, or to a test runner.
_NO_EXCEPTIONS_OF = ("grading", "labkit", "unittest", "_pytest", "builtins.KeyboardInterrupt")


class Exact(plain.Codec):
    """Copies a value only if it will arrive with the very same type."""

    def tag(self, value: Any) -> Any:
        if type(value) in plain.BUILT_IN:
            return super().tag(value)
        parts = self.parts_of(value)
        return self.tag_parts(parts) if parts else self.tag_other(value)

    def tag_other(self, value: Any) -> Any:
        raise plain.NotPlainError(f"a {type(value).__name__} cannot be copied")

    def parts_of(self, value: Any) -> values.Parts | None:
        kind, numpy = type(value), sys.modules.get("numpy")
        if taker := values.WHEN_TYPED.get(values.name_of(kind)):
            return taker(value)
        if kind is defaultdict:
            return values.default_parts(value)
        if numpy and issubclass(kind, numpy.generic):
            return arrays.scalar_parts(value)
        return arrays.dtype_parts(value) if numpy and issubclass(kind, numpy.dtype) else None


class Wire(Exact):
    trusts_classes = False

    def __init__(self, first_number: int) -> None:
        super().__init__()
        self.shared = Shared(first_number)
        self.sharing = self.is_decoding = False
        self._objects: list[Any] = []  # ours, of which the other side has a handle
        self._numbers: dict[int, int] = {}  # by id
        self._handles: dict[int, Any] = {}  # theirs

    def use(self, number: int, operation: str, args: tuple[Any, ...]) -> Any:
        raise NotImplementedError

    def allows(self, *claim: Any) -> bool:
        return True

    def own(self, number: int) -> Any:
        return self._objects[number]

    def pack(self, message: tuple[Any, ...], sharing: bool) -> bytes:
        self.sharing, known, first_new = sharing, len(self._objects), self.shared.next_number
        try:
            body = self.tag(message)
            changed = [self._tag_change(*entry) for entry in self.shared.changed()] if sharing else []
        except BaseException as error:  # the other side will never hear of what this message introduced
            for number in range(first_new, self.shared.next_number, 2):
                self.shared.drop(number)
            while len(self._objects) > known:
                del self._numbers[id(self._objects.pop())]
            if isinstance(error, RecursionError):
                raise plain.NotPlainError("the value is nested too deeply") from None
            raise
        return plain.as_line([sharing, body, changed, self.shared.drop_unused() if sharing else []]) + b"\n"

    def unpack(self, line: bytes, may_share: bool) -> tuple[Any, bool]:
        """The message, and whether it is sharing. Changes to shared values are made on the way."""
        self.sharing, self.is_decoding = may_share, True
        try:
            found = self.decode(line)
        finally:
            self.is_decoding = False
        match found:
            case [bool(sharing), tuple(message), list(), list(dropped)] if set(map(type, dropped)) <= {int}:
                for number in dropped:
                    self.shared.drop(number)
                return message, sharing
        raise plain.NotPlainError("the bytes received are not a message")

    def tag(self, value: Any) -> Any:
        kind = type(value)
        if kind in _SIMPLE or kind is tuple:
            return plain.Codec.tag(self, value)
        if handles.is_handle(value):
            return {"yours": self.number_of_handle(handles.remote(value))}
        if not self.sharing:
            return plain.Codec.tag(self, value)
        if not is_mutable(kind):
            return super().tag(value)
        if (number := self.shared.number_of(value)) is not None:
            self.shared.name(number)
            return {"same": [number, kind.__name__]}
        parts = None if kind in plain.BUILT_IN else self.parts_of(value)
        if parts is None and kind not in plain.BUILT_IN:
            return self.tag_other(value)
        return self._tag_content(self.shared.add(value), value, parts)

    def number_of_handle(self, found: Remote) -> int:
        return found.number

    def _tag_change(self, number: int, change: Any) -> Any:
        if type(change) is Tail:
            return {"tail": [number, change.kept, self.tag_items(change.items)]}
        return self._tag_content(number, change)

    def _tag_content(self, number: int, value: Any, parts: values.Parts | None = None) -> Any:
        return {"shared": [number, self.tag_parts(parts) if parts else super().tag(value)]}

    def tag_other(self, value: Any) -> Any:
        kind = type(value)
        if value is NotImplemented:
            return {"declined": 0}
        if issubclass(kind, type):
            return {"type": [self._describe(value)]}
        if issubclass(kind, BaseException) and getattr(builtins, kind.__name__, None) is kind:
            return {"error": [kind.__name__, self.tag_arguments(value.__reduce__()[1])]}
        described, content, number = self._describe(kind), None, self._number(value)
        if issubclass(kind, BaseException):
            content = self.tag_arguments(value.args)
        elif issubclass(kind, COPIED_BASES):
            content = plain.Codec.tag(self, value) if issubclass(kind, int | float | str | bytes) else None
            base = tuple if issubclass(kind, tuple) else frozenset
            content = self.tag(base(base.__iter__(value))) if content is None else content
        hashed = None
        with suppress(Exception):
            hashed = hash(value)
        return {"mine": [number, described, hashed, content]}

    def tag_arguments(self, arguments: tuple[Any, ...]) -> Any:
        return self.tag(arguments)

    def _number(self, value: Any) -> int:
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._objects)
            self._objects.append(value)
        return self._numbers[id(value)]

    def _describe(self, kind: type) -> Any:
        if type(kind) is Mirror:
            return self.tag(kind)
        if id(kind) in self._numbers:
            return {"class": [self._numbers[id(kind)]]}
        bases = [self._describe(base) for base in kind.__bases__ if base is not object]
        own = {} if kind in (*COPIED_BASES, object) else vars(kind)
        specials = [name for name in own if name in SPECIALS and own[name] is not None]
        specials = [name for name in specials if name != "__eq__" or kind not in _COMPARED_AS_DATA]
        fields = own.get("_fields", ()) if issubclass(kind, tuple) else ()
        doc = own.get("__doc__") if type(own.get("__doc__")) is str else None
        about = [kind.__qualname__, str(kind.__module__), doc and doc[:5000], bases, specials, list(fields)]
        return {"class": [self._number(kind), *about]}

    def untag(self, tag: str, body: Any) -> Any:
        if tag not in _TAGS:
            return super().untag(tag, body)
        match tag, body:
            case "yours", int(number):
                return self.own(number)
            case "declined", _:
                return NotImplemented
            case "shared", [int(number), content] if self.sharing:
                return self.shared.receive(number, content)
            case "same", [int(number), str(kind)] if self.sharing:
                if (found := self.shared.get(number)) is None:  # it contains itself, and its content follows
                    return self.shared.receive(number, {"list": [], "dict": {}}[kind])
                self.shared.name(number)
                return found
            case "tail", [int(number), int(kept), list(items)] if self.sharing:
                return self.shared.receive_tail(number, Tail(kept, items))
            case "error", [str(name), tuple(args)] if _is_exception(kind := getattr(builtins, name)):
                return kind(*args)
            case "error", [str(name), tuple()]:
                return RuntimeError(name)
            case "class", [int(number)] if type(self._handles[number]) is Mirror:
                return self._handles[number]
            case "class", [
                int(number),
                str(name),
                str(module),
                str() | None as doc,
                list(bases),
                specials,
                fields,
            ]:
                if number not in self._handles and all(type(base) is Mirror for base in bases):
                    found = Remote(self, number, real=_loaded_class(module, name))
                    self._handles[number] = handles.mirror(found, name, module, doc, bases, specials, fields)
                    return self._handles[number]
            case "type", [Mirror() as kind]:
                real = handles.remote(kind).real
                return real if real in _HARMLESS_TYPES or _is_exception(real) else kind
            case "type", [type() as kind] if self.trusts_classes or id(kind) in self._numbers:
                return kind
            case "mine", [int(number), Mirror() as kind, int() | None as hashed, content]:
                if number not in self._handles:
                    self._handles[number] = handles.instance(kind, Remote(self, number, hashed, content))
                return self._handles[number]
        raise ValueError(tag)


_TAGS = frozenset({"yours", "declined", "shared", "same", "tail", "error", "class", "type", "mine"})


def _is_exception(kind: Any) -> bool:
    if type(kind) is not type or not issubclass(kind, BaseException):
        return False
    return not any(values.name_of(base).startswith(_NO_EXCEPTIONS_OF) for base in kind.__mro__)


def _loaded_class(module: str, name: str) -> type | None:
    """The class of that name in a library that this process has loaded anyway. Nothing is imported."""
    if module == "__main__":
        return None
    found: Any = None
    with suppress(KeyError, TypeError):
        found = reduce(lambda holder, part: vars(holder)[part], name.split("."), sys.modules[module])
    if module == "builtins" and found is None:  # functions, generators and the like
        kinds = vars(sys.modules["types"]).values()
        found = next((kind for kind in kinds if type(kind) is type and kind.__name__ == name), None)
    if not issubclass(type(found), type) or type(found) is Mirror:
        return None
    return found if _is_exception(found) or not issubclass(found, BaseException) else None
