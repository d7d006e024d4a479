"""Which global names a cell binds and uses, found without running it."""

import re
import symtable
import warnings
from dataclasses import dataclass
from functools import lru_cache

_MAX_SOURCE = 100_000
_WRITES_FILE = re.compile(r"\s*%%(?:writefile|file)\s+(?:-a\s+)?(\S+)")
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:%%?time(?:it)?[ \t]+(?!-)|(?:%%?[a-z]|![\w./]).*)")


@dataclass(frozen=True)
class Names:
    binds: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()  # those of `binds` that an import binds
    uses_now: frozenset[str] = frozenset()  # read as the cell runs
    uses_later: frozenset[str] = frozenset()  # read when a function that it defines is called

    @property
    def uses(self) -> frozenset[str]:
        return self.uses_now | self.uses_later

    @property
    def defines(self) -> frozenset[str]:
        return self.binds - self.imports


def names_in(source: str) -> Names:
    """Text that is not Python binds and uses nothing. A file that a cell writes counts as a name."""
    return _names_in(source) if len(source) <= _MAX_SOURCE else Names()


@lru_cache(maxsize=256)
def _names_in(source: str) -> Names:
    if written := _WRITES_FILE.match(source):
        return Names(binds=frozenset({f"file:{written.group(1)}"}))
    table = _symbols(source) or _symbols(_MAGIC.sub(r"\1pass;", source))
    if table is None:
        return Names()
    top = table.get_symbols()
    later: set[str] = set()
    scopes = table.get_children()
    while scopes:
        scope = scopes.pop()
        later |= {
            name.get_name() for name in scope.get_symbols() if name.is_global() and name.is_referenced()
        }
        scopes += scope.get_children()
    return Names(
        frozenset(name.get_name() for name in top if name.is_assigned() or name.is_imported()),
        frozenset(name.get_name() for name in top if name.is_imported()),
        frozenset(name.get_name() for name in top if name.is_referenced()),
        frozenset(later),
    )


def _symbols(source: str) -> symtable.SymbolTable | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return symtable.symtable(source, "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
