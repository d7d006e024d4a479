"""Tasks, steps, changes and limits."""

import itertools
import json
import pickle
import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labkit.agents import LiveAgent
from labkit.episodes import EpisodeError, ToolTask, ToolTaskError, state_diff
from tests.labkit.agents.mock_server import MockModel
from tests.labkit.episodes.worlds import LOANS, MOVE, READ, library, make_library, make_shop, set_day, shop


def test_an_episode_has_the_states_the_changes_and_each_steps_own():
    episode = shop().play([READ, MOVE, ("set_day", {"order": 7, "day": "Monday"})], reply="Done.")
    assert episode.before == episode.after == make_shop()
    assert (episode.changes, episode.reply) == ([], "Done.")
    assert [[str(change) for change in step.changes] for step in episode.steps] == [
        [],
        ["orders.7.day: 'Monday' -> 'Friday'"],
        ["orders.7.day: 'Friday' -> 'Monday'"],
    ]


def test_a_reply_is_what_the_tool_said_at_the_time():
    step = shop().play([READ, MOVE]).steps[0]
    assert step.data["day"] == json.loads(step.reply)["day"] == "Monday"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (("drop", {}), "the tools are get_order"),
        ((None, {}), "the tools are"),
        (("get_order", {}), "get_order takes order"),
        (("get_order", {"order": 7, "shop": {}}), "get_order takes order"),
        (("list_orders", [7]), "one JSON object"),
        (("list_orders", '{"a": '), "one JSON object"),
        (("set_day", {"order": 7, "day": object()}), "one JSON object"),
        (("set_day", {"order": 7, "day": float("nan")}), "one JSON object"),
        (("set_day", '{"order": 7, "day": ' + "[" * 500 + "]" * 500 + "}"), "one JSON object"),
        (("get_order", {"order": 70}), "KeyError"),
    ],
)
def test_a_bad_call_is_a_refused_step_and_replays_as_one(call, words):
    task = shop()
    episode = task.play([call, MOVE])
    assert [step.ok for step in episode.steps] == [False, True]
    assert words in episode.steps[0].reply and not episode.steps[0].changes
    assert task.replay(episode.to_json()) == episode


def test_what_a_tool_wrote_before_it_raised_is_seen():
    def half(world):
        set_day(world, 8, "Sunday")
        raise SystemExit

    (step,) = shop([], tools=[half]).play([("half", {})]).steps
    assert not step.ok and step.changes[0].place == ("orders", 8, "day")


def test_neither_a_check_nor_a_tool_can_spoil_another_episode():
    def keep(world, tags):
        world["notes"] = tags
        tags.append("mine")

    task = shop([("keep", {"tags": ["a"]})], tools=[keep])
    first = task.play(task.reference)
    first.before["orders"].clear()
    first.after["orders"][7]["day"] = "never"
    assert task.reference == first.calls == [("keep", {"tags": ["a"]})]
    assert task.play([]).after == make_shop()


@pytest.mark.parametrize("build", [make_shop, make_library])
def test_a_world_that_is_not_fresh_is_refused(build):
    world, task = build(), shop() if build is make_shop else library()
    task = ToolTask(task.goal, lambda: world, task.tools, task.reference)
    task.play(task.reference)
    with pytest.raises(ToolTaskError, match="new one each time"):
        task.play([])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"state": make_shop()}, "not make_shop"),
        ({"state": lambda: None}, "must return a dict"),
        ({"state": lambda: {"a": object()}}, "holds a object"),
        ({"tools": {}}, "one or more"),
        ({"tools": {"get_order": lambda: 1}}, "state as its first"),
        ({"reference": [("get", {})]}, "Call 1 of the reference is to 'get'"),
        ({"reference": [READ, ("set_day", {"order": 7})]}, "Call 2 .* takes order, day"),
        ({"reference": READ}, "item 1 is not one"),
        ({"reply": 4}, "`reply` is text"),
        ({"goal": " "}, "`goal`"),
    ],
)
def test_a_faulty_task_is_told_the_cause(options, words):
    with pytest.raises(ToolTaskError, match=words):
        shop(**options).play([])


def test_an_episode_past_a_limit_is_refused_before_any_call():
    made = []
    task = shop([], tools={"note": lambda world, text="": made.append(text)})
    with pytest.raises(EpisodeError, match="1,000 steps"):
        task.play(itertools.repeat(("note", {}), 5000))
    call = {"function": {"name": "note", "arguments": "{}"}}
    with pytest.raises(EpisodeError, match="1,000 steps"):
        task.replay([{"role": "assistant", "tool_calls": [call] * 1001}])
    with pytest.raises(EpisodeError, match="2,000,000 characters"):
        task.play([("note", {"text": "x" * 2_000_001})])
    assert not made


def test_a_database_is_seen_by_table_key_and_column():
    episode = library().play([*LOANS[:4], LOANS[3], ("set_fine", {"member": 2, "fine": 0})])
    assert episode.steps[1].data == [{"code": "B1", "title": "Emma", "shelved": 1}]
    assert not episode.steps[4].ok and not episode.steps[4].changes
    assert {(c.table, c.row, c.field, c.kind) for c in episode.changes} == {
        ("book copies", "B1", "shelved", "changed"),
        ("loans", 1, None, "added"),
        ("members", 2, "fine", "changed"),
    }
    assert episode.before["holds"] == {1: {"member": 3, "code": "B3"}}


def test_a_rollback_and_a_dropped_table_are_changes():
    task = ToolTask("Any.", make_library, {"sql": lambda db, text: sqlite3.Connection.execute(db, text)}, [])
    statements = ["DELETE FROM holds", "ROLLBACK", "DROP TABLE holds"]
    steps = task.play([("sql", {"text": text}) for text in statements]).steps
    assert [(c.place, c.kind) for step in steps for c in step.changes] == [
        (("holds", 1), "removed"),
        (("holds", 1), "added"),
        (("holds",), "removed"),
    ]


def test_an_entry_of_a_list_keeps_its_place_when_an_earlier_one_goes():
    before = {"rows": [{"id": name, "n": 0} for name in "abc"]}
    after = {"rows": [{"id": "b", "n": 0}, {"id": "c", "n": 1}, {"id": "d", "n": 0}]}
    assert [(c.place[1:], c.kind) for c in state_diff(before, after)] == [
        ((0,), "removed"),
        ((2, "n"), "changed"),
        ((3,), "added"),
    ]


DATA = st.recursive(
    st.sampled_from([None, 2, 3, "a"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "x"]), inner),
    max_leaves=8,
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(DATA, DATA)
def test_no_difference_goes_unseen(old, new):
    task = ToolTask(
        "Any.", lambda: {"v": json.loads(json.dumps(old))}, {"put": lambda w, v: w.update(v=v)}, []
    )
    episode = task.play([("put", {"v": new})])
    assert (episode.before, episode.after) == ({"v": old}, {"v": new})
    assert bool(episode.changes) == (old != new)


def test_a_live_model_plays_and_replies():
    replies = ["Hm.", *(json.dumps({"action": a, "args": b}) for a, b in (READ, MOVE)), '{"reply": "Moved."}']
    with MockModel(replies) as server:
        episode = shop().play(LiveAgent("mock", base_url=server.url))
    assert [step.ok for step in episode.steps] == [False, True, True]
    assert (episode.after["orders"][7]["day"], episode.reply) == ("Friday", "Moved.")
    assert len(shop().play(lambda prompt: "Hm.").steps) == 50


def test_an_episode_can_go_to_another_process():
    episode = shop().play([READ, MOVE], "Done.")
    assert pickle.loads(pickle.dumps(episode)) == episode
