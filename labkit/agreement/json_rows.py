"""JSON Lines, and the logs of evaluation tools, as a table. A nested field is named by a path with dots."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from labkit.agreement.errors import AgreementError
from labkit.agreement.labels import column_key
from labkit.files import StrPath
from labkit.files.json_records import read_records
from labkit.files.tables import Row

_SUFFIXES = (".json", ".jsonl", ".ndjson", ".eval")
_MOST_FIELDS = 500
_ABSENT = object()

_key = lru_cache(maxsize=4096)(column_key)


def is_json(path: StrPath) -> bool:
    return Path(path).name.lower().removesuffix(".gz").endswith(_SUFFIXES)


def read_json_rows(path: StrPath, needed: Sequence[str], max_bytes: int) -> tuple[list[str], list[Row]]:
    """The header and the rows: each record's own fields, and the nested ones that are `needed`."""
    records = _numbered_records(Path(path), max_bytes)
    names = {_key(name): name for name in needed}
    for _, record in records:
        for name, value in record.items():
            if len(names) < _MOST_FIELDS and not isinstance(value, dict):
                names.setdefault(_key(name), name)
    header = list(names.values())
    values = [[_find(record, name) for name in header] for _, record in records]
    for column, name in enumerate(header[: len({*map(_key, needed)})]):
        found = next((row[column] for row in values if row[column] not in (_ABSENT, None)), _ABSENT)
        if isinstance(found, dict):
            inside = ", ".join(islice(_paths(found, f"{name}."), 30))
            raise AgreementError(f"In {Path(path).name}, {name!r} holds several fields. Name one: {inside}.")
        if all(row[column] is _ABSENT for row in values):
            raise AgreementError(f"{Path(path).name} has no field {name!r}. {_hint(records[0][1], name)}")
    rows = [
        Row(number, number, list(map(_cell, row))) for (number, _), row in zip(records, values, strict=True)
    ]
    return header, rows


def _numbered_records(path: Path, max_bytes: int) -> list[tuple[int, dict[str, Any]]]:
    """A record's number is its line, or its place in the array that holds it."""
    if path.suffix.lower() == ".eval":
        raise AgreementError(
            f"{path.name} is a packed Inspect log. Unpack it with: inspect log dump {path.name} > log.json"
        )
    advice = "Remove the fields with long text."
    records = read_records(path, max_bytes, advice=advice, error=AgreementError)
    for record in records:
        if not isinstance(record.value, dict):
            raise AgreementError(f"{path.name}, {record.place} is not a JSON object. Mend it, or remove it.")
    found = [(record.item or record.line, record.value) for record in records]
    if len(found) == 1 and {"eval", "status"} <= found[0][1].keys():  # Inspect's log: one object for a run
        samples = found[0][1].get("samples") or ()
        found = [(number, each) for number, each in enumerate(samples, 1) if isinstance(each, dict)]
    if not found:
        raise AgreementError(f"{path.name} holds no records. Save or export it again.")
    return found


def _find(value: Any, path: str) -> Any:
    """The value at `path`. A field's own name may hold a dot, and a number picks an item of a list."""
    if isinstance(value, dict) and path in value:
        return value[path]
    steps = path.split(".")
    for length in range(len(steps), 0, -1):
        step, rest = _key(".".join(steps[:length])), ".".join(steps[length:])
        for name, inner in _fields(value):
            if _key(name) == step and (found := _find(inner, rest) if rest else inner) is not _ABSENT:
                return found
    return _ABSENT


def _fields(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list):
        yield from ((str(number), item) for number, item in enumerate(value))


def _paths(value: Any, prefix: str = "") -> Iterator[str]:
    """The path of each plain value. Of a list, only the first item is shown."""
    for name, inner in islice(_fields(value), 1 if isinstance(value, list) else None):
        if not isinstance(inner, dict | list):
            yield prefix + name
        elif prefix.count(".") < 6:
            yield from _paths(inner, f"{prefix}{name}.")


def _hint(record: dict[str, Any], name: str) -> str:
    paths = sorted(islice(_paths(record), 5000), key=lambda path: path.count("."))
    steps = set(map(_key, name.split(".")))
    if near := [path for path in paths if any(step in _key(path) for step in steps if step)]:
        return f"Did you mean one of these? {', '.join(path[:80] for path in near[:12])}."
    return f"Its fields: {', '.join(path[:80] for path in paths[:40])}."


def _cell(value: Any) -> str:
    if value is _ABSENT or value is None:
        return ""
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
