"""The rejection log: one JSON object a line, only ever appended to."""

import json
import os
import sys
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from labkit.files import append_line, check_version, decode_unicode, unix_lines
from labkit.loop.history import cut

VERSION = 1
LOG = Path(".labkit", "rejections.jsonl")
_KEPT = 20_000  # characters of a program, and of its output
_SHOWN = 50  # reasons
_said: set[str] = set()  # why the log could not be written, since it last could


@dataclass(frozen=True)
class Rejection:
    time: str
    iteration: int
    reason: str
    outcome: str
    source: str
    output: str


class ByReason(dict[str, list[Rejection]]):
    """Rejections grouped by reason, the most frequent first. It holds all, and shows the first fifty."""

    def __repr__(self) -> str:
        lines = [f"{len(rejections):>4}  {reason[:500]}" for reason, rejections in self._shown()]
        return "\n".join(filter(None, [*lines, self._rest()])) or "No rejections are logged yet."

    def _repr_html_(self) -> str:
        from labkit.markup import render

        return render("rejections", groups=self._shown(), rest=self._rest())

    def _shown(self) -> list[tuple[str, list[Rejection]]]:
        return list(islice(self.items(), _SHOWN))

    def _rest(self) -> str:
        rest = [len(rejections) for rejections in islice(self.values(), _SHOWN, None)]
        return f"Not shown: {len(rest):,} more reasons, with {sum(rest):,} rejections." if rest else ""


def log_rejection(iteration: int, reason: str, outcome: str, source: str, output: str) -> None:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    rejection = Rejection(now, iteration, reason, outcome, cut(source, _KEPT), cut(output, _KEPT))
    try:
        append_line(LOG, json.dumps({"version": VERSION, **asdict(rejection)}, default=str))
    except OSError as error:
        if str(error) not in _said:
            print(
                f"labkit: rejections are not logged here ({error}). Work in a folder that you can write to.",
                file=sys.stderr,
            )
        _said.add(str(error))
    else:
        _said.clear()


def read_rejections(path: str | os.PathLike[str] = LOG) -> list[Rejection]:
    """Return every logged rejection, oldest first. A damaged line is reported and left where it is.

    Args:
        path: The log. By default `.labkit/rejections.jsonl`, which `evaluate_iteration` writes.

    Example:
        ```python
        for rejection in read_rejections():
            print(rejection.iteration, rejection.reason)
        ```
    """
    path = Path(path)
    if path == LOG and not path.exists():
        return []
    rejections, damaged = [], []
    for number, line in enumerate(unix_lines(decode_unicode(path.read_bytes())).split("\n"), 1):
        if not line.strip():
            continue
        try:
            entry = json.loads(line)
            check_version(entry["version"], VERSION, path)
            rejections.append(Rejection(**{field.name: entry[field.name] for field in fields(Rejection)}))
        except (ValueError, LookupError, TypeError):
            damaged.append(number)
    if damaged:
        print(
            f"labkit: skipped {len(damaged)} damaged line(s) of {path}, first line {damaged[0]}.",
            file=sys.stderr,
        )
    return rejections


def rejections_by_reason(path: str | os.PathLike[str] = LOG) -> ByReason:
    """Group the logged rejections by their reason, the most common first.

    Args:
        path: The log. By default `.labkit/rejections.jsonl`, which `evaluate_iteration` writes.

    Example:
        ```python
        print(rejections_by_reason())
        ```
    """
    groups: dict[str, list[Rejection]] = {}
    for rejection in read_rejections(path):
        groups.setdefault(str(rejection.reason), []).append(rejection)
    return ByReason(sorted(groups.items(), key=lambda group: -len(group[1])))
