"""What a handle needs of the link to its object's process, and what that process then does."""

import copy
import inspect
import sys
from collections.abc import Callable, KeysView, Mapping, Set
from contextlib import suppress
from functools import reduce
from types import ModuleType
from typing import Any, Protocol


class Owner(Protocol):
    is_decoding: bool  # no request can be made in the middle of a message
    trusts_classes: bool  # whether a handle may pass for an instance of the library class that it names

    def use(self, number: int, operation: str, args: tuple[Any, ...]) -> Any: ...

    def allows(self, *claim: Any) -> bool: ...


def _special(target: Any, name: str, args: tuple[Any, ...], kwargs: Any) -> Any:
    if name == "__call__":
        return target(*args, **dict(kwargs))
    for kind in type(target).__mro__:
        if (method := vars(kind).get(name)) is not None:
            bind = getattr(type(method), "__get__", None)
            return (bind(method, target, type(target)) if bind else method)(*args, **dict(kwargs))
    raise TypeError(f"{type(target).__name__!r} object does not support {name}")


def _content(target: Any) -> Any:
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    kinds: list[tuple[Any, Any]] = [(list, list), (Mapping, dict), (Set | KeysView, set)]
    kinds += [(numpy.ndarray, numpy.array)] if numpy else []
    kinds += [(kind, kind) for kind in (pandas.DataFrame, pandas.Series)] if pandas else []
    return next((convert(target) for kind, convert in kinds if isinstance(target, kind)), None)


def _equals(target: Any, *decoy: Any) -> bool:
    try:
        return bool(target == (decoy[0] if decoy else object()))
    except Exception:
        return False


def is_mock(value: Any) -> bool:
    return any(base.__name__ == "NonCallableMock" for base in type(value).__mro__)


def library_name(value: Any) -> tuple[str, str] | None:
    """How the other process finds its own copy of a library's function, class or module."""
    if isinstance(value, ModuleType):
        return None if value.__name__.partition(".")[0] == "grading" else (value.__name__, "")
    if callable(value) and not is_mock(value):
        with suppress(AttributeError, KeyError, TypeError):
            module, name = value.__module__, getattr(value, "__qualname__", None) or value.__name__
            if (
                module.partition(".")[0] not in ("__main__", "grading")
                and reduce(getattr, name.split("."), sys.modules[module]) is value
            ):
                return module, name
    return None


OPERATIONS: dict[str, Callable[..., Any]] = {
    "special": _special,
    "getattr": getattr,
    "setattr": setattr,
    "delattr": delattr,
    "dir": dir,
    "content": _content,
    "equals": _equals,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "source": inspect.getsourcelines,
}
