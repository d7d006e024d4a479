"""A learner's progress in one lab, kept in a file beside the notebook so that it outlives the kernel."""

import json
from pathlib import Path
from typing import Any

from labkit.files import NewerFormatError, check_version, write_whole

VERSION = 1

# Progress that could not be written, with the cause. It lasts as long as the kernel.
_unsaved: dict[Path, tuple[dict[str, Any], str]] = {}


class Progress:
    """JSON values by key. Each read goes to the file, so a restore or a second tab is seen at once."""

    def __init__(self, lab: str, folder: Path) -> None:
        self.path = folder / ".labkit" / f"{lab}-progress.json"

    @property
    def problem(self) -> str:
        """Why the last change was not saved, or an empty string."""
        return _unsaved[self.path][1] if self.path in _unsaved else ""

    def get(self, key: str, default: Any = None) -> Any:
        """The stored value, or `default` if there is none or it is not of the default's type."""
        try:
            values = self._read()
        except (OSError, ValueError, NewerFormatError):
            values = {}
        value = {**values, **self._pending()}.get(key, default)
        return value if default is None or isinstance(value, type(default)) else default

    def set(self, key: str, value: Any) -> None:
        """Store a value. A lab goes on when the file cannot be written; `problem` then says why."""
        changes = {**self._pending(), key: json.loads(json.dumps(value))}
        try:
            self._write(changes)
        except NewerFormatError:
            _unsaved[self.path] = changes, f"a newer labkit wrote {self.path.name}. Upgrade labkit"
        except OSError as error:
            _unsaved[self.path] = changes, f"{self.path.parent} cannot be written ({error.strerror})"
        else:
            _unsaved.pop(self.path, None)

    def _pending(self) -> dict[str, Any]:
        return _unsaved[self.path][0] if self.path in _unsaved else {}

    def _read(self) -> dict[str, Any]:
        try:
            stored = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return {}
        match stored:
            case {"version": version}:
                check_version(version, VERSION, self.path.name)
                if isinstance(values := stored.get("values"), dict):
                    return values
        raise ValueError("not a progress file")

    def _write(self, changes: dict[str, Any]) -> None:
        try:
            values = self._read()
        except ValueError:
            self.path.replace(self.path.with_suffix(".damaged"))
            values = {}
        write_whole(self.path, json.dumps({"version": VERSION, "values": values | changes}))
