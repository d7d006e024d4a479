"""Record a real model's replies, and play them back with no model, key or network.

A file holds one exchange to a line, as JSON. Lines with the same `name` are one recording, in order.
"""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from labkit import files
from labkit.agents.errors import AgentError
from labkit.agents.exchange import Exchange
from labkit.agents.live import LiveAgent

_VERSION = 1
_MOST_BYTES = 50_000_000
SHIPPED = Path(__file__).parent / "recordings"


@dataclass(frozen=True)
class Recording:
    """One reply, or the replies of one whole loop. `shipped` ones are known to be harmless to run."""

    name: str
    exchanges: tuple[Exchange, ...]
    shipped: bool = False

    @property
    def model(self) -> str:
        return self.exchanges[0].model


class Recorder:
    """A live agent that also appends each exchange to `path`, as the recording called `name`.

    Args:
        agent: The `LiveAgent` that answers.
        path: The JSON Lines file to add to.
        name: A name that the file does not hold yet.

    Example:
        ```python
        run_agent(Recorder(LiveAgent(), "mine.jsonl", "first try"), FIB_GOAL, FIB_CHECKS)
        ```
    """

    live = True

    def __init__(self, agent: LiveAgent, path: str | PathLike[str], name: str) -> None:
        self._agent, self._path, self._name = agent, Path(path), name
        if not isinstance(name, str) or not name:
            raise ValueError("A recording needs a name, such as 'first try'.")
        if self._path.exists() and self._path.stat().st_size:
            if any(recording.name == name for recording in load_recordings(path)):
                raise ValueError(f"{path} already holds a recording named {name!r}. Choose another name.")
            if b"\0" in self._path.read_bytes():
                raise ValueError(f"{path} was saved as UTF-16. Save it as UTF-8, or record to a new file.")
        # A path that cannot be written should fail now, before a reply has been paid for.
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.open("ab").close()

    @property
    def model(self) -> str:
        return self._agent.model

    def __call__(self, prompt: str) -> str:
        return self.ask(prompt).reply

    def ask(self, prompt: str, on_text: Callable[[str], object] | None = None) -> Exchange:
        exchange = self._agent.ask(prompt, on_text)
        line = json.dumps({"version": _VERSION, "name": self._name, **asdict(exchange)})
        files.append_line(self._path, line)
        return exchange


class Replay:
    """An agent that gives a recording's replies in order, whatever it is asked, and says so each time.

    Args:
        recording: One of `recorded_loops()`, or of those that `load_recordings` returns.

    Example:
        ```python
        run_agent(Replay(recorded_loops()[0]), FIB_GOAL, FIB_CHECKS)
        ```
    """

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        # Code in someone else's recording is as unknown as a live model's, and needs the same confinement.
        self.live = not recording.shipped
        self._played = 0

    def __repr__(self) -> str:
        return f"Replay({self.recording.name!r}, recorded from {self.recording.model!r})"

    def __call__(self, prompt: str) -> str:
        exchange, notice = self.play(prompt)
        print(f"[Replay]: {notice}")
        return exchange.reply

    def play(self, prompt: str) -> tuple[Exchange, str]:
        """The next exchange, and the notice that must be shown with it."""
        exchanges = self.recording.exchanges
        if self._played == len(exchanges):
            raise AgentError(
                f"The recording ends here, after reply {len(exchanges)}. "
                "A replay cannot answer a new prompt: that takes a live model."
            )
        exchange = exchanges[self._played]
        self._played += 1
        notice = f"Reply {self._played} of {len(exchanges)}, recorded from {exchange.model}. "
        if prompt == exchange.prompt:
            return exchange, notice + "It was given this very prompt when it was recorded."
        return exchange, notice + "It was written for a different prompt, so it is not a reaction to yours."


def load_recordings(path: str | PathLike[str]) -> list[Recording]:
    """The recordings in a file that a `Recorder` wrote. Damage is a ValueError that names the line.

    Args:
        path: The file, of at most 50 MB.

    Example:
        ```python
        run_agent(Replay(load_recordings("mine.jsonl")[0]), FIB_GOAL, FIB_CHECKS)
        ```
    """
    Path(path).stat()  # a missing file is a FileNotFoundError, as with open()
    text = files.read_text(path, _MOST_BYTES, advice="Split it.")
    found: dict[str, list[Exchange]] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            try:
                name, exchange = _read_line(line)
            except ValueError as error:
                raise ValueError(f"{path}, line {number}: {error}") from None
            found.setdefault(name, []).append(exchange)
    if not found:
        raise ValueError(f"{path} is empty. Record a reply into it first.")
    return [Recording(name, tuple(exchanges)) for name, exchanges in found.items()]


def _read_line(line: str) -> tuple[str, Exchange]:
    try:
        fields: Any = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not isinstance(fields.get("version"), int | float):
        raise ValueError("this is not a recorded reply (one JSON object to a line). Mend or delete the line.")
    files.check_version(fields["version"], _VERSION, "it", error=ValueError)
    kinds = {"name": str, "model": str, "settings": dict, "prompt": str, "reply": str, "cut_off": bool}
    for field, kind in kinds.items():
        if not isinstance(fields.get(field), kind):
            raise ValueError(f"{field!r} is missing or is not a {kind.__name__}. Mend or delete the line.")
    return fields["name"], Exchange(**{field: fields[field] for field in kinds if field != "name"})


def recorded_replies() -> tuple[Recording, ...]:
    """Real models' first replies to lab 1's goal, unedited, one to a recording.

    Example:
        ```python
        print(recorded_replies()[0].exchanges[0].reply)
        ```
    """
    return _shipped("replies")


def recorded_loops() -> tuple[Recording, ...]:
    """Whole loops of real models against lab 1's finished checks, unedited.

    Example:
        ```python
        run_agent(Replay(recorded_loops()[0]), FIB_GOAL, FIB_CHECKS)
        ```
    """
    return _shipped("loops")


@cache
def _shipped(name: str) -> tuple[Recording, ...]:
    return tuple(replace(found, shipped=True) for found in load_recordings(SHIPPED / f"{name}.jsonl"))
