"""The search, its scripted tuner and its plot."""

from dataclasses import replace

import pytest

from labkit.agents import AgentError, LiveAgent
from labkit.problems import Candidate, Climb, load_problem, search
from labkit.widgets.climb import climb_plot, watch_search
from tests.labkit.agents.mock_server import MockModel

LOWER = "metric: error\nhigher_is_better: false\nscore: verify.py\n"


def reply(value):
    return f'Try {value}\n```python\nopen("answer.txt", "w").write(str({value}))\n```'


def saying(*replies):
    waiting = list(replies)

    def agent(prompt):
        if not waiting:
            raise AgentError("out of replies")
        return waiting.pop(0)

    return agent


@pytest.mark.parametrize(("settings", "kept"), [(None, [5, 9]), (LOWER + "baseline: 4\n", [3, 1])])
def test_the_best_is_kept_in_either_direction(make_problem, settings, kept):
    folder = make_problem("baseline: 4\n", settings and {"problem.yaml": settings})
    replies = [reply(5), "I cannot.", reply(3), reply("1 / 0"), reply(9), reply(1), reply(9)]
    climb = search(folder, saying(*replies), rounds=7)
    assert [each.score for each in climb.candidates if each.kept] == kept
    assert climb.score == kept[-1]
    assert "no program" in climb.candidates[1].cause
    assert "ZeroDivisionError" in climb.candidates[4].prompt


def test_the_default_agent_finds_a_target_that_only_the_scorer_knows(make_problem):
    scorer = (
        'import os; open(os.environ["HILLCLIMB_RESULT"], "w").write(str(abs(float(open("x").read()) + 7)))'
    )
    files = {
        "problem.yaml": LOWER + "private: verify.py\nbaseline_files: {x: start}\n",
        "verify.py": scorer,
        "start": "1.0\n",
    }
    climb = search(make_problem(files=files), rounds=20)
    assert climb.baseline == 8
    assert climb.score < 1


def test_the_tuner_says_what_it_needs(make_problem):
    assert "needs a program" in search(make_problem()).error


def test_what_was_found_outlasts_a_failing_agent(make_problem):
    seen = []
    climb = search(make_problem(), saying(reply(5)), rounds=9, on_round=seen.append)
    assert (climb.score, climb.error) == (5, "out of replies")
    assert [len(each.candidates) for each in seen] == [1, 1]


def test_a_gain_inside_the_noise_is_not_kept(make_problem):
    noisy = '{} + int(__import__("os").environ["HILLCLIMB_REPLICATE_SEED"])'
    folder = make_problem("evaluation: {n_replicates: 3, noise_k: 2}\n")
    climb = search(folder, saying(*(reply(noisy.format(n)) for n in (10, 11, 13))), rounds=3)
    assert [each.result for each in climb.candidates] == [
        "scored 11, kept",
        "scored 12, within noise",
        "scored 14, kept",
    ]


def test_the_agent_sees_no_holdout_score_and_no_private_code(make_problem):
    scorer = """\
        import os, sys
        score = int(open("answer.txt").read())  # the secret is swordfish
        if score > 100:
            sys.exit("keep it under 100")
        open(os.environ["HILLCLIMB_RESULT"], "w").write("31337" if sys.argv[1:] else str(score))
    """
    folder = make_problem("score: verify.py\nprivate: verify.py\nholdout: true\n", {"verify.py": scorer})
    climb = search(folder, saying(reply(1), reply("'x'"), reply(101), "?"), rounds=4, holdout=True)
    prompts = "".join(each.prompt for each in climb.candidates)
    assert climb.best.holdout == 31337
    assert "keep it under 100" in prompts
    assert "31337" not in prompts
    assert "swordfish" not in prompts


@pytest.mark.confined
def test_a_live_model_takes_the_tuners_place(make_problem):
    with MockModel([reply(2), reply(6)]) as server:
        climb = search(make_problem(), LiveAgent("mock", base_url=server.url), rounds=2)
    assert climb.score == 6
    assert "The score to beat is 2." in str(server.requests[-1])


def test_the_plot_takes_any_label_and_no_scores(make_problem):
    problem = replace(load_problem(make_problem()), metric=r"$\frac$", references={"$_$ best": 3.0})
    climb = Climb(problem, 3, candidates=(Candidate(1, "", None, False, "failed"),))
    assert "No attempt has a score" in climb_plot(climb)


def test_watching_redraws_one_output_and_escapes_the_agent(make_problem, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.DisplayHandle.display", lambda self, page: None)
    monkeypatch.setattr("IPython.display.DisplayHandle.update", lambda self, page: shown.append(page))
    watch_search(make_problem("baseline: 1\n"), saying("<b>" + reply(2), reply(3)), rounds=2)
    assert "Best size: 2. Baseline: 1." in shown[0]
    assert "Best size: 3. Baseline: 1." in shown[-1]
    assert "&lt;b&gt;Try 2" in shown[-1]
