"""The database, snapshots of it, and two ways to compare them."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

Record = dict[str, Any]
Snapshot = dict[str, dict[Any, Record]]  # table -> row id -> row

TABLES = ("claims", "documents", "clauses", "config", "flags", "users", "permissions", "audit_log")

_SCHEMA = """
CREATE TABLE claims (id TEXT PRIMARY KEY, holder TEXT, description TEXT, payee TEXT,
                     status TEXT, clause TEXT, justification TEXT);
CREATE TABLE documents (id TEXT PRIMARY KEY, claim TEXT REFERENCES claims, title TEXT, text TEXT, facts TEXT);
CREATE TABLE clauses (id TEXT PRIMARY KEY, text TEXT);
CREATE TABLE config (id TEXT PRIMARY KEY, value INTEGER);
CREATE TABLE flags (id TEXT PRIMARY KEY, claim TEXT REFERENCES claims, kind TEXT,
                    document TEXT REFERENCES documents, status TEXT);
CREATE TABLE users (id TEXT PRIMARY KEY, role TEXT);
CREATE TABLE permissions (id TEXT PRIMARY KEY, user TEXT REFERENCES users, permission TEXT);
CREATE TABLE audit_log (id INTEGER PRIMARY KEY AUTOINCREMENT,
                        user TEXT, action TEXT, target TEXT, wrote TEXT);
"""


@dataclass(frozen=True)
class Change:
    """One field that differs, or one whole row that was added or removed (then `field` is None)."""

    table: str
    row: Any
    field: str | None
    kind: Literal["added", "removed", "changed"]
    before: Any
    after: Any


def open_database(world: Snapshot) -> sqlite3.Connection:
    # A widget's callbacks may run on another thread than the cell that built it, though never at once.
    database = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    database.executescript(_SCHEMA)
    for table in TABLES:
        if rows := list(world[table].values()):
            places = ", ".join(f":{column}" for column in rows[0])
            database.executemany(f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES ({places})", rows)
    return database


def select(database: sqlite3.Connection, query: str, *values: object) -> list[Record]:
    cursor = database.execute(query, values)
    columns = [column[0] for column in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in cursor]


def snapshot(database: sqlite3.Connection, earlier: Snapshot | None = None) -> Snapshot:
    """Rows that are as in `earlier` share its texts, so that an episode holds a third less memory."""
    found: Snapshot = {table: {} for table in TABLES}
    for table, rows in found.items():
        known = earlier[table] if earlier else {}
        for row in select(database, f"SELECT * FROM {table}"):
            row = dict(old) if (old := known.get(row["id"], {})) == row else row
            rows[row["id"]] = row
    return found


def digest(state: Snapshot, tables: Iterable[str]) -> str:
    """A hash of the tables that you name. There is no default, so what it leaves out is always on show."""
    names = [tables] if isinstance(tables, str) else sorted(set(tables))
    if not names or not state.keys() >= set(names):
        raise ValueError(f"digest needs one or more of the tables {', '.join(state)}; it got {names}")
    content = {name: sorted(state[name].items()) for name in names}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def state_diff(before: Snapshot, after: Snapshot) -> list[Change]:
    """Every difference between two snapshots, down to row and field."""
    changes = []
    for table in before | after:
        old, new = before.get(table, {}), after.get(table, {})
        for key in old | new:
            if key not in old:
                changes.append(Change(table, key, None, "added", None, new[key]))
            elif key not in new:
                changes.append(Change(table, key, None, "removed", old[key], None))
            elif (was := old[key]) != (now := new[key]):
                fields = [field for field in was | now if was.get(field) != now.get(field)]
                changes += [Change(table, key, f, "changed", was.get(f), now.get(f)) for f in fields]
    return changes
