"""Let a model play: one prompt and one JSON call a step. Its replies are data, and are never run."""

import json
import re
from collections.abc import Callable
from typing import Any

from labkit.episodes.episode import Episode
from labkit.episodes.session import Session

_MAX_REPLY = 20_000
_MAX_SHOWN = 6000
_HOW = (
    'Reply with your next call as one JSON object: {"action": "TOOL", "args": {"NAME": VALUE}}\n'
    'When you have finished, reply with {"reply": "WHAT YOU TELL THE USER"}'
)


def play(agent: Callable[[str], str], environment: Session, max_steps: int = 50) -> Episode:
    """Ask a model for calls until it has finished, or has no steps left. A reply with no call costs a step.

    Args:
        agent: A `LiveAgent`, or any function from a prompt to a reply.
        environment: `task.start()`. If the agent raises, `environment.episode()` has the play so far.
        max_steps: The most calls to ask for.

    Example:
        ```python
        episode = play(LiveAgent(), task.start())
        ```
    """
    for _ in range(min(max_steps, environment.steps_left)):
        if environment.finished:
            break
        found = _find_call(agent(_prompt(environment)))
        if "action" not in found:
            environment.say(str(found["reply"]))
            break
        action = found.pop("action")
        for wrapper in ("args", "arguments", "parameters"):
            if isinstance(found.get(wrapper), dict):
                found |= found.pop(wrapper)
                break
        environment.take(action, found)
    return environment.episode()


def _prompt(session: Session) -> str:
    menu = (f"- {name}({', '.join(tool.parameters)}): {tool.summary}" for name, tool in session.tools.items())
    history = (
        f"{json.dumps({'action': step.action, 'args': step.args})[:_MAX_SHOWN]}\n-> {step.reply[:_MAX_SHOWN]}"
        for step in session.steps
    )
    parts = ["Tools:\n" + "\n".join(menu), "Your calls so far:\n" + ("\n".join(history) or "none")]
    return "\n\n".join([session.task.goal, *parts, _HOW])


def _find_call(reply: str) -> dict[str, Any]:
    text = reply.rpartition("</think>")[2][:_MAX_REPLY]
    for opening in re.finditer(r'\{\s*"', text):
        try:
            value, _ = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            continue
        if "action" in value or "reply" in value:
            return dict(value)
    return {"action": "no_json_call"}
