"""Goal checks, called as a trainer calls a reward."""

import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from labkit import behaves_like, prints_like
from labkit.checks import Pending, Question, Verdict, fresh_rng, seeded
from labkit.rewards import BrokenCheckError, as_reward
from labkit.sandbox import SandboxError, UnconfinedError

pytestmark = pytest.mark.confined

RIGHT, WRONG = "def double(x):\n    return x + x\n", "def double(x):\n    return x\n"
DOUBLES = [behaves_like("double", lambda x: 2 * x, [(1,), (5,)])]


def unsure(out):
    if out.call("double", -1) != -2:
        raise Pending(Question(f"Is double(-1) allowed? ({len(out.source)})", key="x is negative"))
    return True


CHECKS = {
    "double": DOUBLES,
    7: [prints_like(lambda text: text[::-1].strip(), ["abc\n"])],
    "unsure": [*DOUBLES, ("negatives", unsure)],
    "broken": [("has a typo", lambda out: out.cal("double", 1) == 2)],
}


@pytest.fixture(scope="module", params=[1, 2])
def reward(request):
    with closing(as_reward(CHECKS, timeout=1, workers=request.param)) as made:
        yield made


def said(content, role="assistant"):
    return {"role": role, "content": content}


def test_each_completion_is_judged_by_its_own_task(reward):
    batch = [
        ("double", f"Here:\n```python\n{RIGHT}```", 1),
        ("double", WRONG, 0),
        ("double", "I cannot.", 0),
        ("double", "", 0),
        ("double", "raise SystemExit(0)", 0),
        ("double", RIGHT + "if __name__ == '__main__':\n    print(double(int(input())))", 1),
        ("7", "print(input()[::-1])", 1),
        (7, RIGHT, 0),
        ("double", [said(RIGHT)], 1),
        ("double", [], 0),
        ("double", [said(WRONG), said("Failed.", "tool"), said(RIGHT), said("Done."), said(None)], 1),
        ("double", [said(RIGHT, "user"), said("That looks right."), said(RIGHT, "tool")], 0),
        ("double", [said([{"type": "text", "text": RIGHT}, {"type": "reasoning", "text": WRONG}])], 1),
        ("double", [SimpleNamespace(role="assistant", content=RIGHT)], 1),
    ]
    tasks, completions, wanted = map(list, zip(*batch, strict=True))
    scores = reward(prompts=[""] * len(batch), completions=completions, task_id=tasks, trainer_state=None)
    assert scores == wanted and {type(score) for score in scores} == {float}
    assert reward(completions=[], task_id=[]) == []


def test_pending_earns_nothing_and_is_counted_apart(reward):
    before, logged = reward.counts.copy(), []
    completions = [RIGHT, WRONG, "def double(x): return 2 * abs(x)", "def double(x): return abs(x + x) + 0"]
    scores = reward(completions, ["unsure"] * 4, log_metric=lambda *entry: logged.append(entry))
    assert scores == [1, 0, 0, 0]
    assert reward.counts - before == {"passed": 1, "failed": 1, "pending": 2}
    assert [question.key for question in reward.questions["unsure"]] == ["x is negative"]
    assert logged == [("rewards/goal_checks/pending", 0.5)]


def test_a_broken_check_raises_and_the_next_batch_is_judged(reward):
    with pytest.raises(BrokenCheckError, match=r"'has a typo' of task 'broken'.*AttributeError"):
        reward(completions=[RIGHT, RIGHT], task_id=["double", "broken"])
    assert reward(completions=[RIGHT], task_id=["double"]) == [1]


def test_threads_get_their_own_scores(reward):
    with ThreadPoolExecutor(4) as threads:
        scores = threads.map(lambda source: reward([source], ["double"]), [RIGHT, WRONG] * 4)
    assert list(scores) == [[1], [0]] * 4


@pytest.mark.parametrize(
    ("batch", "message"),
    [
        ({"completions": [RIGHT]}, "column named task_id"),
        ({"completions": RIGHT, "task_id": "double"}, "takes a batch"),
        ({"completions": [RIGHT] * 2, "task_id": ["double"]}, "2 completions but 1 task ids"),
        ({"completions": [RIGHT], "task_id": ["triple"]}, "no checks for task 'triple'"),
        ({"completions": [[101, 102]], "task_id": ["double"]}, "text, or a list of chat messages"),
        ({"completions": [None], "task_id": ["double"]}, "text, or a list of chat messages"),
    ],
)
def test_a_bad_batch_is_an_error_and_no_score(reward, batch, message):
    with pytest.raises((TypeError, ValueError, KeyError), match=message):
        reward(**batch)


@pytest.mark.parametrize(
    ("checks", "message"),
    [
        (DOUBLES, "takes a dict"),
        ({}, "is empty"),
        ({"a": []}, "task 'a'"),
        ({1: DOUBLES, "1": DOUBLES}, "two"),
    ],
)
def test_bad_checks_are_refused_before_any_training(checks, message):
    with pytest.raises((TypeError, ValueError), match=message):
        as_reward(checks)


def test_a_models_code_needs_confinement(monkeypatch):
    monkeypatch.setenv("LABKIT_SANDBOX", "off")
    monkeypatch.delenv("LABKIT_ALLOW_UNCONFINED", raising=False)
    with pytest.raises(UnconfinedError):
        as_reward(CHECKS)


class Reports:
    """A verifier of whole completions, whose reason says where and how it ran."""

    def verify_completion(self, completion, prompt):
        if completion == "exit":
            os._exit(0)
        return Verdict(completion == prompt, f"{os.getpid()} {fresh_rng().random()}")


def reports(reward, field):
    return [verdict.reason.split()[field] for verdict in reward.verdicts(["x"] * 6, ["task"] * 6)]


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked")
def test_workers_stay_warm_and_a_lost_one_is_replaced():
    with closing(as_reward({"task": Reports()}, workers=2)) as reward:
        first = set(reports(reward, 0))
        assert len(first) == 2 and str(os.getpid()) not in first and set(reports(reward, 0)) == first
        with pytest.raises(SandboxError):
            reward(["exit"], ["task"])
        assert first.isdisjoint(reports(reward, 0))


def test_a_seed_holds_inside_its_block_only():
    with closing(as_reward({"task": Reports()}, workers=2)) as reward:
        with seeded(1):
            draws = reports(reward, 1)
        with seeded(1):
            assert reports(as_reward({"task": Reports()}, workers=1), 1) == draws
        assert len({*draws, *reports(reward, 1)}) == 12


def test_a_reward_in_use_can_be_pickled_and_a_verifier_gets_the_prompt():
    with closing(as_reward({"task": Reports()}, workers=2)) as reward:
        reports(reward, 0)
        with closing(pickle.loads(pickle.dumps(reward))) as copy:
            assert copy(prompts=["a", "b"], completions=["a", "a"], task_id=["task"] * 2) == [1, 0]
