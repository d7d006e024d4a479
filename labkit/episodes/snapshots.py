"""Snapshots of a live state. They are never changed, so each shares what it can with the one before."""

import datetime
import sqlite3
from collections import deque
from decimal import Decimal
from typing import Any

from labkit.episodes.errors import ToolTaskError

_COMMON = frozenset((str, int, float, bool, type(None)))
_VALUES = (str, int, float, bytes, Decimal, datetime.date, datetime.time, datetime.timedelta, frozenset)
_ROW_ID = "_rowid_"

_recent: deque[Any] = deque(maxlen=2)  # Many tasks start from one large world, and need only one copy of it.


def copied(value: Any) -> Any:
    """A deep copy of JSON-like data."""
    if type(value) in _COMMON:
        return value
    if isinstance(value, dict):
        return {key: each if type(each) in _COMMON else copied(each) for key, each in value.items()}
    if isinstance(value, list | deque):
        return [copied(each) for each in value]
    if isinstance(value, tuple):
        return tuple(copied(each) for each in value)
    if isinstance(value, set):
        return set(value)
    if isinstance(value, _VALUES):
        return value
    raise ToolTaskError(
        f"The state holds a {type(value).__name__}, whose changes cannot be seen. A state is a SQLite "
        "connection, or dicts and lists of text, numbers and dates. Convert it, as with dataclasses.asdict()."
    )


class DataWatcher:
    """Follows JSON-like data. A look costs one comparison of the whole, and copies only what changed."""

    def __init__(self, live: Any, start: Any = None) -> None:
        self._live = live
        if start is None:
            start = next((known for known in tuple(_recent) if known == live), None)
        if start is None:
            try:
                start = copied(live)
            except RecursionError:
                raise ToolTaskError("The state holds itself. Refer to a record by its id instead.") from None
            _recent.append(start)
        self._last = self.start = start

    def look(self) -> Any:
        """The state now. It is the very same object as last time if nothing has changed."""
        self._last = _refreshed(self._last, self._live)
        return self._last


def _refreshed(old: Any, live: Any) -> Any:
    if old == live:
        return old
    if isinstance(old, dict) and isinstance(live, dict):
        return {key: _refreshed(old[key], each) if key in old else copied(each) for key, each in live.items()}
    if isinstance(old, list) and isinstance(live, list):
        return [*map(_refreshed, old, live), *map(copied, live[len(old) :])]
    return copied(live)


class SqliteWatcher:
    """Follows a database as table -> primary key -> row. It reads the tables again only after a write.

    Indexes, views and triggers that differ from the start are listed under `sqlite_master`, by name.
    """

    def __init__(self, live: sqlite3.Connection) -> None:
        self._live = live
        self._stamp: object = None
        self._rows: dict[str, tuple[list[Any], list[Any]]] = {}
        self._last: dict[str, dict[Any, dict[str, Any]]] = {}
        self._first_objects: dict[str, str] | None = None
        self.start = self.look()

    def look(self) -> Any:
        """The state now. It is the very same object as last time if nothing has been written."""
        try:
            versions = self._select("SELECT * FROM pragma_schema_version, pragma_data_version")
            versions += self._select("PRAGMA temp.schema_version")
            # A rollback counts as no change, so an open transaction is always read again.
            stamp = None if self._live.in_transaction else (self._live.total_changes, versions)
            if stamp is None or stamp != self._stamp:
                query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
                self._last = {name: self._table(name) for (name,) in self._select(query)}
                if changed := self._changed_objects():
                    self._last["sqlite_master"] = changed
        except sqlite3.Error as error:
            raise ToolTaskError(
                f"The database cannot be read: {str(error).rstrip('.')}. `state` must open a new connection "
                "each time, and the tools must leave it open."
            ) from None
        self._stamp = stamp
        return self._last

    def _changed_objects(self) -> dict[Any, dict[str, Any]]:
        query = "SELECT name, sql FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL"
        now = dict(self._select(f"{query} UNION ALL {query.replace('sqlite_master', 'sqlite_temp_master')}"))
        if (first := self._first_objects) is None:
            first = self._first_objects = now
        return {name: {"sql": now.get(name)} for name in first | now if now.get(name) != first.get(name)}

    def _table(self, name: str) -> dict[Any, dict[str, Any]]:
        columns = self._select("SELECT name, pk FROM pragma_table_info(?)", name)
        names = [column for column, _ in columns]
        keys = [column for column, rank in sorted(columns, key=lambda each: each[1]) if rank] or [_ROW_ID]
        rows = self._select(f"SELECT {', '.join(map(_quoted, keys + names))} FROM {_quoted(name)}")
        if name in self._last and self._rows[name] == (names, rows):
            return self._last[name]
        self._rows[name] = names, rows
        table: dict[Any, dict[str, Any]] = {}
        for row in rows:
            key = row[0] if len(keys) == 1 else row[: len(keys)]
            if key in table:  # SQLite lets a primary key be NULL in many rows
                key = (key, len(table))
            table[key] = dict(zip(names, row[len(keys) :], strict=True))
        return table

    def _select(self, query: str, *values: object) -> list[Any]:
        cursor = self._live.cursor()
        cursor.row_factory = None
        return cursor.execute(query, values).fetchall()


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def watch(live: Any) -> DataWatcher | SqliteWatcher:
    if isinstance(live, sqlite3.Connection):
        return SqliteWatcher(live)
    if isinstance(live, dict | list):
        return DataWatcher(live)
    raise ToolTaskError(
        f"`state` must return a dict, a list or a SQLite connection, and it returned {live!r:.60}."
    )
