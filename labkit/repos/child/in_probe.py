"""Runs in the sandbox: notes what the fixed functions are asked by the tests, and tries inputs nearby."""

from __future__ import annotations

import builtins
import copy
import functools
import inspect
import os
import re
import signal
import threading
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import islice
from typing import Any

SEARCH_MODULE = "_labkit_nearby"  # the one input search, copied beside this file

_MOST_NEARBY = 40
_MOST_CALLS = 200
_MOST_VARIED = 25
_SECONDS_FOR_A_CALL = 0.5

_noted: set[str] = set()
_busy: list[bool] = []


class _TooSlow(BaseException):
    pass


def recorded(name: str, hook: str) -> Callable[[Any], Any]:
    def decorate(function: Any) -> Any:
        @functools.wraps(function)
        def watched(*args: Any, **kwargs: Any) -> Any:
            if not _busy and len(_noted) < _MOST_CALLS:
                _busy.append(True)
                try:
                    _note(name, function, args, kwargs, getattr(builtins, hook).say)
                except Exception:  # an argument that cannot be copied or shown
                    pass
                finally:
                    _busy.pop()
            return function(*args, **kwargs)

        return watched

    return decorate


def _note(name: str, function: Any, args: Any, kwargs: Any, say: Callable[..., None]) -> None:
    bound = inspect.signature(function).bind(*args, **kwargs)
    bound.apply_defaults()
    given = dict(bound.arguments)
    if (key := name + _shown(given)) in _noted:
        return
    _noted.add(key)
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" (")[0]
    nearby = (
        import_module(SEARCH_MODULE).nearby_calls(given, _MOST_NEARBY) if len(_noted) <= _MOST_VARIED else []
    )
    for arguments in [given, *nearby]:
        bound.arguments.update(copy.deepcopy(arguments))
        result, statement = _try(function, bound)
        shown = {each: _shown(value) for each, value in arguments.items()}
        say(
            call=name,
            arguments=shown,
            result=result,
            statement=statement,
            asked_by=test if arguments is given else "",
        )


def _start_timer() -> Callable[[], object]:
    """Raise _TooSlow here once a call's time is up. Return what stops that."""

    def expire(*_: object) -> None:
        raise _TooSlow

    if hasattr(signal, "setitimer"):
        signal.signal(signal.SIGVTALRM, expire)
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_FOR_A_CALL)
        return lambda: signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    # Windows has only a wall clock, which also runs while other programs do.
    timer = threading.Timer(_SECONDS_FOR_A_CALL * 4, signal.raise_signal, [signal.SIGTERM])
    signal.signal(signal.SIGTERM, expire)
    timer.start()
    return timer.cancel


def _try(function: Any, bound: inspect.BoundArguments) -> tuple[str, str]:
    """What happened, and a statement that would make it happen again, if there is one."""
    stop_timer = _start_timer()
    try:
        value = function(*bound.args, **bound.kwargs)
        lazy = isinstance(value, Iterator)
        value = list(islice(value, 100)) if lazy else value
    except _TooSlow:
        return "never returns", ""
    except Exception as error:
        kind = type(error).__name__
        return f"raises {kind}", f"raise {kind}({str(error)!r})" if _rebuilds(
            kind, type(error), function
        ) else ""
    finally:
        stop_timer()
    if value is None and function.__name__ == "__init__":
        return f"sets {_shown(getattr(bound.args[0], '__dict__', None))}", ""
    text = _shown(value)
    if not _rebuilds(text, value, function):
        return f"returns {text}", ""
    if inspect.isgeneratorfunction(function):
        return f"yields {text}", f"yield from {text}; return"
    return f"returns {text}", f"return iter({text})" if lazy else f"return {text}"


def _rebuilds(text: str, value: Any, function: Any) -> bool:
    try:
        return bool(eval(text, dict(function.__globals__)) == value)
    except Exception:
        return False


def _shown(value: Any) -> str:
    return re.sub(r" at 0x[0-9a-f]+", "", repr(value))[:2000]
