"""Stand-ins for the other process's objects and classes.

Each class over there has a mirror here, with its name, its bases and those of its special methods that we
forward. So `isinstance`, `except` and `callable` work as Python has them. Whatever an operator answers is
only the student's word, so each use is put to `Wire.allows` first.
"""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from numbers import Number
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from grading.engine.boundary.owner import Owner

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_BINARY = [f"__{side}{name}__" for name in _ARITHMETIC.split() for side in ("", "r", "i")] + [
    f"__{name}__" for name in ("lt", "le", "gt", "ge")
]
_PLAIN = """call getitem setitem delitem next reversed bool neg pos abs invert round trunc floor ceil
int float complex index bytes enter array"""
COPIED_BASES = (tuple, int, float, str, bytes, frozenset)  # an instance of a subclass arrives with its value
# NumPy, ctypes and pandas take such attributes as orders about raw memory, or as proof of a type.
_NEVER_ASKED = ("__array", "__cuda", "__dlpack", "__buffer", "_as_parameter_", "_typ", "__pandas")
_MAX_ITEMS = 10**7
_EXCEPTION_STATE = ("__traceback__", "__context__", "__cause__", "__suppress_context__")


class Unprotectable(TypeError):
    """A test asks for something that cannot be done across processes."""


class Remote(NamedTuple):
    owner: "Owner"
    number: int
    hash: int | None = None
    value: Any = None  # of an instance of one of COPIED_BASES
    real: type | None = None  # of a class: the same library's class on this side
    items: Any = None  # of an instance: a list, which holds the copy of its items once one is made


def remote(handle: Any) -> Remote:
    found: Remote = (
        object.__getattribute__(handle, "_remote") if is_instance(handle) else vars(handle)["_remote"]
    )
    return found


def is_instance(value: Any) -> bool:
    return type(type(value)) is Mirror


def is_handle(value: Any) -> bool:
    return type(value) is Mirror or is_instance(value)


def use(handle: Any, operation: str, *args: Any) -> Any:
    found = remote(handle)
    return found.owner.use(found.number, operation, args)


def _special(handle: Any, name: str, *args: Any, **kwargs: Any) -> Any:
    return use(handle, "special", name, args, tuple(kwargs.items()))


def _attribute(handle: Any, name: str) -> Any:
    if name.startswith(_NEVER_ASKED) and not name.startswith("_type"):
        raise AttributeError(name)
    return use(handle, "getattr", name)


class Mirror(type):
    """The type of a mirrored class."""

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> "Mirror":
        if "_remote" not in members:
            raise Unprotectable(f"the test's class {name} extends a class of the notebook's")
        return super().__new__(cls, name, bases, members)

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        return _special(cls, "__call__", *args, **kwargs)

    def __getattr__(cls, name: str) -> Any:
        return _attribute(cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        use(cls, "setattr", name, value)

    def __delattr__(cls, name: str) -> None:
        use(cls, "delattr", name)

    def __dir__(cls) -> Any:
        return use(cls, "dir")

    def __eq__(cls, other: object) -> bool:
        return other is cls or (other is not None and other is remote(cls).real)

    def __hash__(cls) -> int:
        return type.__hash__(cls)  # not the real class's, or an ABC's cache would take one for the other

    def __bool__(cls) -> bool:
        return True

    def __iter__(cls) -> Any:  # these three are for enums
        return _special(cls, "__iter__")

    def __len__(cls) -> Any:
        return _special(cls, "__len__")

    def __getitem__(cls, key: Any) -> Any:
        return _special(cls, "__getitem__", key)


class Handle:
    """The base of every mirror."""

    def __getattr__(self, name: str) -> Any:
        found = _attribute(self, name)
        # An object that poses as data could answer `.equals(...)` or `.startswith(...)` as it pleased.
        if is_handle(found) and callable(found) and _data_has(name) and not remote(self).owner.allows(name):
            return getattr(_content(self), name)
        return found

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _EXCEPTION_STATE:
            object.__setattr__(self, name, value)
        else:
            use(self, "setattr", name, value)

    def __delattr__(self, name: str) -> None:
        use(self, "delattr", name)

    def __dir__(self) -> Any:
        return use(self, "dir")

    def __repr__(self) -> Any:
        return _special(self, "__repr__")

    def __str__(self) -> Any:
        return _special(self, "__str__")

    def __format__(self, spec: str) -> Any:
        return _special(self, "__format__", spec)

    def __eq__(self, other: object) -> Any:
        content = _content(self)
        return NotImplemented if content is None else content == other

    def __ne__(self, other: object) -> Any:
        same = self.__eq__(other)
        return same if same is NotImplemented else ~same if hasattr(type(same), "dtype") else not same

    def __hash__(self) -> int:
        if (found := remote(self).hash) is None:
            raise TypeError(f"unhashable type: {type(self).__name__!r}")
        return found

    def __copy__(self) -> Any:
        return use(self, "copy")

    def __deepcopy__(self, memo: Any) -> Any:
        return use(self, "deepcopy")

    @property
    def __dict__(self) -> Any:  # type: ignore[override]
        return use(self, "getattr", "__dict__")

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return (remote(self).owner.trusts_classes and remote(type(self)).real) or type(self)


class _Own:
    """A function's `__doc__` and `__module__` are its own, not those of its class."""

    def __init__(self, name: str, of_class: Any) -> None:
        self._name, self._of_class = name, of_class

    def __get__(self, handle: Any, kind: type | None = None) -> Any:
        return self._of_class if handle is None else use(handle, "getattr", self._name)


def _content(handle: Any) -> Any:
    """What an instance of a subclass of list, dict and the like holds, as plain data. Else None."""
    found = remote(handle)
    if found.value is not None or found.owner.is_decoding:
        return found.value
    content = use(handle, "content")
    return None if is_handle(content) else content


def _data_has(method: str) -> bool:
    kinds: list[type] = [str, list, dict, set, float]
    for module, names in (("numpy", ["ndarray"]), ("pandas", ["DataFrame", "Series"])):
        kinds += [getattr(sys.modules[module], name) for name in names if module in sys.modules]
    return any(hasattr(kind, method) for kind in kinds)


def _forwarded(name: str) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: _special(self, name, *args, **kwargs)


def _operator(name: str) -> Callable[..., Any]:
    def operate(self: Any, other: Any, *more: Any) -> Any:
        owner = remote(self).owner
        if not owner.is_decoding and owner.allows(name, is_handle(other)):
            with suppress(Unprotectable):  # as `pytest.approx` is, which then gets its turn
                return _special(self, name, other, *more)
        return NotImplemented

    return operate


def _equals(self: Any, other: Any) -> Any:
    if (answer := _operator("__eq__")(self, other)) is NotImplemented:
        return Handle.__eq__(self, other)
    if (answer is True or is_handle(answer)) and use(self, "equals", *_decoy(other)):
        raise AssertionError("an object claims to equal everything")
    return answer


def _decoy(expected: Any) -> tuple[Any, ...]:
    """A value of the same type that cannot be equal too. Without one, the other side tries a bare object."""
    if not is_handle(expected) and isinstance(expected, Number):
        return (abs(expected) * 2 + 1009,)  # type: ignore[arg-type]
    return (expected + "?" * 9,) if type(expected) is str else ()


def _contains(self: Any, item: Any) -> bool:
    if remote(self).owner.allows("__contains__", is_handle(item)):
        return bool(_special(self, "__contains__", item))
    content = _content(self)
    return item in (iter(self) if content is None else content)


def _length(self: Any) -> int:
    if (items := _items_unless_allowed(self, "__len__")) is not None:
        return len(items)
    return min(int(_special(self, "__len__")), _MAX_ITEMS)  # list() reserves this much before it reads any


def _iterate(self: Any) -> Any:
    items = _items_unless_allowed(self, "__iter__")
    return _special(self, "__iter__") if items is None else iter(items)


def _items_unless_allowed(handle: Any, name: str) -> Any:
    """One lasting copy of a container's items, so that it cannot have a length of 3 and yield nothing."""
    found, kind = remote(handle), type(handle)
    if not (_has(kind, "__len__") and _has(kind, "__iter__")) or found.owner.allows(name):
        return None
    if found.value is not None:
        return found.value
    if not found.items:
        found.items.append(list(islice(_special(handle, "__iter__"), _MAX_ITEMS)))
    return found.items[0]


def _has(kind: type, name: str) -> bool:
    return any(name in vars(base) for base in kind.__mro__)


def _exit(self: Any, kind: Any, error: Any, _traceback: Any) -> bool:
    swallows = _special(self, "__exit__", kind, error, None)
    return bool(error is not None and swallows and remote(self).owner.allows("__exit__", kind.__name__))


SPECIALS: dict[str, Callable[..., Any]] = {
    **{f"__{name}__": _forwarded(f"__{name}__") for name in _PLAIN.split()},
    **{name: _operator(name) for name in _BINARY},
    **{
        "__eq__": _equals,
        "__contains__": _contains,
        "__len__": _length,
        "__exit__": _exit,
        "__iter__": _iterate,
    },
}


def mirror(
    found: Remote,
    name: str,
    module: str,
    doc: str | None,
    bases: Iterable[Mirror],
    specials: Iterable[str],
    fields: Iterable[str],
) -> Mirror:
    members: dict[str, Any] = {special: SPECIALS[special] for special in specials}
    members |= {
        field: property(lambda self, at=at: remote(self).value[at])  # type: ignore[misc]
        for at, field in enumerate(fields)
        if not field.startswith("_")
    }
    members |= {"_remote": found, "__qualname__": name, "__module__": module}
    members |= {
        "__hash__": Handle.__hash__,
        "__doc__": _Own("__doc__", doc),
        "__dict__": vars(Handle)["__dict__"],
    }
    real = found.real
    native = [real] if real in COPIED_BASES or (real and issubclass(real, BaseException)) else []
    return Mirror(name.rpartition(".")[2], (*(tuple(bases) or [Handle]), *native), members)


def instance(kind: Any, found: Remote) -> Any:
    """`found.value` is the value of a copied base, or an exception's arguments."""
    native = next(base for base in kind.__mro__ if type(base) is type and base.__module__ == "builtins")
    if native in COPIED_BASES and type(found.value) is native:
        handle, found = native.__new__(kind, found.value), found._replace(hash=_hash(found.value))
    elif issubclass(native, BaseException) and type(found.value) is tuple:
        handle = native.__new__(kind)
        object.__setattr__(handle, "args", found.value)
        found = found._replace(value=None)
    else:
        handle, found = object.__new__(kind), found._replace(value=None)
    object.__setattr__(handle, "_remote", found._replace(items=[]))
    return handle


def _hash(value: Any) -> int | None:
    with suppress(TypeError):
        return hash(value)
    return None


def library_classes(kind: type) -> list[type]:
    return [real for base in kind.__mro__ if type(base) is Mirror and (real := remote(base).real)]


def is_an_instance(value: Any, kinds: Any) -> bool:
    """`isinstance` for a hidden test, where a student's model is an instance of its library's class."""
    if type(value) is Mirror or not is_instance(value):
        return isinstance(value, kinds)
    return is_a_subclass(type(value), kinds)


def is_a_subclass(kind: Any, kinds: Any) -> bool:
    return issubclass(kind, kinds) or any(issubclass(real, kinds) for real in library_classes(kind))
