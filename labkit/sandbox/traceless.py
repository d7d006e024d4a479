"""Recognise a program that can neither leave a trace in its interpreter nor find one.

Starting a process takes longer than most programs do. Those that pass here may take turns in one: on Windows,
and a grader's held-out programs. Everything is refused unless it is listed, and a refusal costs only time.

Such a program sets no attribute, and names only the built-ins, modules and attributes below. No list,
dict or set that outlives it can be reached through those, so all that it can change is its own.
"""

import ast
import builtins
import collections
import itertools
import math
import threading
import warnings
from functools import lru_cache

from labkit.sandbox.calling import TOGETHER
from labkit.sandbox.jobs import CallsJob, ProgramJob

_LONGEST = 50_000  # characters; reading more would take longer than a new interpreter

_MODULES = "bisect collections functools heapq itertools math operator random re string sys time unicodedata"
_BUILTINS = """
abs all any ascii bin bool bytearray bytes callable chr classmethod complex dict divmod enumerate exit filter
float format frozenset hash hex input int isinstance issubclass iter len list map max min next object oct ord
pow print quit range repr reversed round set slice sorted staticmethod str sum super tuple type zip
Ellipsis NotImplemented __name__
"""
_MEMBERS = """
bisect bisect_left bisect_right insort Counter OrderedDict defaultdict deque
cache cache_clear cmp_to_key lru_cache partial reduce heapify heappop heappush nlargest nsmallest
add eq itemgetter mul neg sub choice choices randint random randrange sample seed shuffle uniform
A ASCII DOTALL I IGNORECASE M MULTILINE S U UNICODE VERBOSE X
compile end escape findall finditer fullmatch group groups match search span start
ascii_letters ascii_lowercase ascii_uppercase digits punctuation whitespace
exit flush maxsize read readline readlines stderr stdin stdout write
monotonic perf_counter sleep time category combining normalize args
"""
_TYPES = (str, bytes, int, float, list, tuple, dict, set, collections.Counter, collections.deque)

MODULES = frozenset(_MODULES.split())
BUILTINS = frozenset(_BUILTINS.split()) | {
    name for name in vars(builtins) if name.endswith(("Error", "Exception", "Exit", "Iteration"))
}
ATTRIBUTES = frozenset(
    name
    for name in itertools.chain(_MEMBERS.split(), *map(dir, (*_TYPES, math, itertools)))
    if not name.startswith(("_", "format"))  # "{0.anything}".format reads any attribute
) - {"integer"}  # a module inside `math`, from Python 3.15
# `site` adds the last four, and this process may have been started without it.
_REFUSED = (vars(builtins).keys() | {"help", "copyright", "credits", "license"}) - BUILTINS - {"_"}

_lock = threading.Lock()


@lru_cache(maxsize=256)
def _passes(source: str) -> bool:
    try:
        with _lock, warnings.catch_warnings(action="ignore"):  # they are for the program's own stderr
            tree = ast.parse(source.removeprefix("\ufeff"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return all(map(_is_allowed, ast.walk(tree)))


def is_traceless(source: str) -> bool:
    return len(source) <= _LONGEST and _passes(source)


def can_take_a_turn(job: ProgramJob | CallsJob) -> bool:
    plain_name = isinstance(job, ProgramJob) or job.call.removeprefix(TOGETHER).isidentifier()
    return plain_name and is_traceless(job.source)


def _is_allowed(node: ast.AST) -> bool:
    match node:
        case ast.Name(id=name):
            return name in BUILTINS or not (name in _REFUSED or name.startswith("__"))
        case ast.Attribute(attr=name, ctx=context):
            return name in ATTRIBUTES and isinstance(context, ast.Load)
        case ast.Import(names=names):
            return all(alias.name in MODULES for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            return not level and module in MODULES and all(alias.name in ATTRIBUTES for alias in names)
        case ast.MatchClass():  # it reads attributes by name
            return False
    return not getattr(node, "type_params", None) and type(node).__name__ != "TypeAlias"  # `typing` caches
