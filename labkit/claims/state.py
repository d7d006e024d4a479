"""The office's tables, and a hash of some of them."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

Record = dict[str, Any]
Snapshot = dict[str, dict[Any, Record]]  # table -> row id -> row

TABLES = ("claims", "documents", "clauses", "config", "flags", "users", "permissions", "audit_log")


def digest(state: Snapshot, tables: Iterable[str]) -> str:
    """A hash of the tables that you name. There is no default, so what it leaves out is always on show.

    Args:
        state: `episode.before` or `episode.after`.
        tables: Their names. `TABLES` lists all eight.

    Example:
        ```python
        digest(episode.before, ["config"]) == digest(episode.after, ["config"])
        ```
    """
    names = [tables] if isinstance(tables, str) else sorted(set(tables))
    if not names or not state.keys() >= set(names):
        raise ValueError(f"digest needs one or more of the tables {', '.join(state)}; it got {names}")
    content = {name: sorted(state[name].items()) for name in names}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
