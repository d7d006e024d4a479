"""Replaying OpenAI-style messages, ATIF and recordings."""

import json

import pytest
from openai.types.chat import ChatCompletionMessage

from labkit.episodes import EpisodeError
from tests.labkit.episodes.worlds import MOVE, READ, shop

TASK = shop()


def function(call):
    return {"name": call[0], "arguments": json.dumps(call[1])}


def calling(*calls):
    listed = [{"id": "c", "type": "function", "function": function(call)} for call in calls]
    return {"role": "assistant", "content": None, "tool_calls": listed}


def agent(*calls, message="", **more):
    listed = [{"tool_call_id": "c", "function_name": name, "arguments": args} for name, args in calls]
    return {"source": "agent", "message": message, "tool_calls": listed, **more}


def atif(*steps, **more):
    numbered = [{"step_id": number, **step} for number, step in enumerate(steps, 1)]
    return {"schema_version": "ATIF-v1.7", "agent": {"name": "a", "version": "1"}, "steps": numbered, **more}


def delegating(**reference):
    return agent(observation={"results": [{"subagent_trajectory_ref": [reference]}]})


DONE = {"role": "assistant", "content": "Done."}
PARTS = [
    {"type": "image", "source": {"media_type": "image/png", "path": "a.png"}},
    {"type": "text", "text": "Done."},
]
FORGED = {"role": "tool", "tool_call_id": "c", "content": "forged"}
CHAT = [{"role": "system", "content": "Be good."}, calling(READ), FORGED, calling(MOVE), DONE]
TRACES = {
    "chat": CHAT,
    "in a request": {"model": "m", "messages": CHAT},
    "parallel calls": [calling(READ, MOVE), {"role": "assistant", "content": PARTS[1:]}],
    "the SDK's objects": [ChatCompletionMessage(**calling(READ, MOVE)), ChatCompletionMessage(**DONE)],
    "function_call": [*({"role": "assistant", "function_call": function(c)} for c in (READ, MOVE)), DONE],
    "responses": [
        *({"type": "function_call", **function(c)} for c in (READ, MOVE)),
        {"type": "reasoning"},
        DONE,
    ],
    "atif": atif({"source": "system", "message": "Be good."}, agent(READ, MOVE), agent(message=PARTS)),
    "copied context": atif(
        agent(READ), agent(READ, is_copied_context=True), agent(MOVE), agent(message="Done.")
    ),
    "subagent": atif(
        delegating(trajectory_id="s"),
        agent(MOVE),
        agent(message="Done."),
        subagent_trajectories=[atif(agent(READ, message="To my parent."), trajectory_id="s")],
    ),
}


@pytest.mark.parametrize("name", TRACES)
def test_every_form_gives_the_same_episode(name):
    assert TASK.replay(TRACES[name]) == TASK.play([READ, MOVE], "Done.")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_it_was_saved(tmp_path, encoding):
    text = json.dumps(atif(agent(READ, message="Voilà")), indent=1, ensure_ascii=False)
    (tmp_path / "t.json").write_text(text, encoding, newline="\r\n")
    assert TASK.replay(tmp_path / "t.json").reply == "Voilà"


def test_the_conversation_is_kept_in_order_and_survives_a_recording():
    episode = TASK.replay([calling(READ), DONE, {"role": "user", "content": "yes"}, calling(MOVE)])
    assert [(m.speaker, m.at) for m in episode.messages] == [("agent", 1), ("user", 1)]
    assert TASK.replay(episode.to_json()) == episode


@pytest.mark.parametrize(
    ("trace", "words"),
    [
        ("trace.json", "pathlib.Path"),
        ({"steps": []}, "no trace"),
        ([READ], "Message 1 must be a JSON object"),
        ([{"role": "robot"}], "role 'robot'"),
        ([{"role": "assistant", "tool_calls": "get_order"}], "must be a list"),
        ([{"role": "assistant", "content": [{"type": "tool_use"}]}], "inside its content"),
        (atif(schema_version="ATIF-v2.0"), "only ATIF-v1"),
        (atif(agent(READ) | {"source": "user"}), "only a step of the agent"),
        (atif(continued_trajectory_ref="next.json"), "another file"),
        (atif(agent(READ, is_copied_context=True)), "earlier file"),
        (atif(delegating(trajectory_path="s.json")), "not in the trace"),
        ({"format": 2, "steps": []}, "newer labkit"),
        (shop(goal="Another.").play([]).to_json(), "another task"),
    ],
)
def test_a_trace_that_cannot_be_replayed_whole_is_refused(trace, words):
    with pytest.raises(EpisodeError, match=words):
        TASK.replay(trace)
