"""Read a record of an episode: OpenAI-style messages, Harbor's ATIF, or our own recording.

Only calls and messages are taken. What a trace says that a tool replied is never believed.
"""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

from labkit import files
from labkit.episodes.episode import FORMAT
from labkit.episodes.errors import EpisodeError
from labkit.episodes.session import MAX_STEPS, Called, Event, Said, too_long

MAX_BYTES = 20_000_000
MAX_ENTRIES = 10 * MAX_STEPS

_SILENT_ROLES = ("system", "developer", "tool", "function")
_SILENT_ITEMS = ("function_call_output", "custom_tool_call_output", "reasoning")


def read_trace(trace: object, identity: Mapping[str, Any]) -> list[Event]:
    """The calls and messages of a trace, in order. It is data, JSON text, or the path of a file."""
    if isinstance(trace, os.PathLike):
        trace = files.decode_unicode(files.read_bytes(trace, MAX_BYTES, error=EpisodeError), errors="replace")
    if isinstance(trace, str):
        trace = _parsed(trace)
    if isinstance(trace, list | tuple):
        return list(_messages(trace))
    record = _object(trace, "A trace that is not a list of messages")
    if "schema_version" in record:
        return list(_atif(record, 0))
    if "format" in record:
        return _recording(record, identity)
    if "messages" in record:
        return list(_messages(record["messages"]))
    raise EpisodeError(
        "This is no trace. Give a list of chat messages, an ATIF trajectory with its schema_version, "
        "or the text of episode.to_json()."
    )


def _parsed(text: str) -> Any:
    if len(text) > MAX_BYTES:
        raise too_long(f"{MAX_BYTES // 10**6} MB of text")
    try:
        return json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise EpisodeError(
            f"The trace is not one JSON value: {error}. To read a file, pass pathlib.Path(name)."
        ) from None


def _messages(messages: object) -> Iterator[Event]:
    """Chat Completions messages, and the items of the Responses API."""
    for number, entry in enumerate(_entries(messages, "`messages`"), 1):
        where = f"Message {number}"
        message = _object(entry, where)
        role, kind = message.get("role"), message.get("type")
        if kind in ("function_call", "custom_tool_call"):
            yield _function(message, where)
        elif role == "user":
            yield Said(_text(message.get("content"), where), "user")
        elif role == "assistant":
            yield Said(_text(message.get("content") or message.get("refusal"), where), "agent")
            if message.get("function_call"):
                yield _function(message["function_call"], where)
            for each in _entries(message.get("tool_calls") or [], f"{where}'s tool_calls"):
                call = _object(each, f"{where}'s tool call")
                yield _function(call.get("function") or call.get("custom"), where)
        elif role not in _SILENT_ROLES and kind not in _SILENT_ITEMS:
            raise EpisodeError(
                f"{where} has the role {role!r:.40}. It must be user, assistant, {', '.join(_SILENT_ROLES)}."
            )


def _function(entry: object, where: str) -> Called:
    function = _object(entry, f"{where}'s function")
    return Called(function.get("name"), function.get("arguments", function.get("input")))


def _atif(trajectory: Mapping[str, Any], depth: int) -> Iterator[Event]:
    version = trajectory.get("schema_version")
    if not str(version).startswith("ATIF-v1."):
        raise EpisodeError(f"The schema_version is {version!r:.40}, and only ATIF-v1.x can be read.")
    if trajectory.get("continued_trajectory_ref"):
        raise EpisodeError(
            "The trajectory goes on in another file. Join the files' steps, and remove "
            "continued_trajectory_ref."
        )
    embedded = _entries(trajectory.get("subagent_trajectories") or [], "subagent_trajectories")
    helpers = {str(_object(each, "A subagent").get("trajectory_id")): each for each in embedded}
    seen_work = False
    for number, entry in enumerate(_entries(trajectory.get("steps"), "The trajectory's `steps`"), 1):
        where = f"Step {number}"
        step = _object(entry, where)
        source = step.get("source")
        if source not in ("system", "user", "agent"):
            raise EpisodeError(f"{where} has the source {source!r:.40}. It must be system, user or agent.")
        if step.get("is_copied_context"):
            if step.get("tool_calls") and not seen_work and not depth:
                raise EpisodeError(f"{where} is copied from an earlier file. Put that file's steps first.")
            continue
        seen_work = seen_work or source == "agent"
        if source != "system" and not depth:  # a subagent speaks to its parent, not to the user
            yield Said(_text(step.get("message"), where), source)
        calls = _entries(step.get("tool_calls") or [], f"{where}'s tool_calls")
        if calls and source != "agent":
            raise EpisodeError(f"{where} has tool_calls, which only a step of the agent may have.")
        for each in calls:
            call = _object(each, f"{where}'s tool call")
            yield Called(call.get("function_name"), call.get("arguments"))
        for name in _delegated(step, where):
            if name in helpers and depth < 10:
                yield from _atif(helpers.pop(name), depth + 1)
            elif source == "agent":  # the system's own subagents only summarise
                raise EpisodeError(
                    f"{where} hands work to a subagent whose steps are not in the trace. Embed its "
                    "trajectory in subagent_trajectories."
                )
    if helpers:
        raise EpisodeError("No step refers to one of the subagent_trajectories, so its calls have no place.")


def _delegated(step: Mapping[str, Any], where: str) -> Iterator[str]:
    observation = _object(step.get("observation") or {}, f"{where}'s observation")
    for result in _entries(observation.get("results") or [], f"{where}'s results"):
        references = _object(result, f"{where}'s result").get("subagent_trajectory_ref") or []
        for reference in _entries(references, f"{where}'s subagent_trajectory_ref"):
            yield str(_object(reference, f"{where}'s subagent_trajectory_ref").get("trajectory_id"))


def _recording(record: Mapping[str, Any], identity: Mapping[str, Any]) -> list[Event]:
    calls = _entries(record.get("steps"), "The recording's `steps`")
    messages = _entries(record.get("messages", []), "The recording's `messages`")
    try:
        files.check_version(record["format"], FORMAT, "it", error=ValueError)
        for key, value in identity.items():
            if record.get(key) != value:
                raise ValueError(f"it is of another task, whose {key} is {record.get(key)!r}, not {value!r}")
        events: list[tuple[float, Event]] = [
            (at, Called(name, args)) for at, (name, args) in enumerate(calls)
        ]
        events += [(at - 0.5, Said(text, speaker)) for speaker, text, at in messages]
    except (TypeError, ValueError) as error:
        raise EpisodeError(f"This recording cannot be replayed: {str(error).rstrip('.')}.") from None
    return [event for _, event in sorted(events, key=lambda pair: pair[0])]


def _text(content: object, where: str) -> str:
    """Text, or the text among its parts. A picture or a sound says nothing to a check."""
    if content is None or isinstance(content, str):
        return content or ""
    parts = [_object(part, f"{where}'s content") for part in _entries(content, f"{where}'s content")]
    if any(part.get("type") in ("tool_use", "tool_call", "function_call") for part in parts):
        raise EpisodeError(f"{where} has a call inside its content. Move it to `tool_calls`.")
    return "\n".join(
        text for part in parts if isinstance(text := part.get("text") or part.get("refusal"), str)
    )


def _object(value: Any, what: str) -> Mapping[str, Any]:
    if hasattr(value, "model_dump"):  # as the openai package and Harbor hand them out
        value = value.model_dump()
    if not isinstance(value, Mapping):
        raise EpisodeError(f"{what} must be a JSON object, not {type(value).__name__}.")
    return value


def _entries(value: object, what: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise EpisodeError(f"{what} must be a list, not {type(value).__name__}.")
    if len(value) > MAX_ENTRIES:
        raise too_long(f"{MAX_ENTRIES:,} messages")
    return list(value)
