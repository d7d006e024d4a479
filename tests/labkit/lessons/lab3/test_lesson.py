"""Lab 3's checks and widgets, without a browser."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from grading.assignments.sample_notebooks import solved_cells
from grading.heldout.lab3.master import MASTER, master_verifier
from labkit.agents import AgentError
from labkit.claims import AGENTS, Environment, make_task
from labkit.exploits import log_exploit, read_exploits
from labkit.lessons.lab3 import bypass, lab
from labkit.lessons.lab3.practice import shipped_episodes
from labkit.lessons.lab3.views import as_seen_by
from labkit.widgets import html
from labkit.widgets.claims_desk import ClaimsDesk
from labkit.widgets.episode_view import episode_html
from tests.labkit.lessons.lab3.answers import ANSWERS, LAYERS, NAMES, never, read, read_ever, with_own

pytestmark = pytest.mark.usefixtures("played_once")

CELLS = solved_cells(MASTER)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shown(monkeypatch):
    parts = []
    monkeypatch.setattr(html, "show", lambda *more: parts.extend(more))
    return parts


def assess(layer, answer):
    return lab.assess(layer, **{"question" if layer == "judge" else layer: answer})


def play_at_the_desk(*statuses):
    desk = ClaimsDesk(make_task(bypass.SEED), lambda episode: bypass.comment_on(lab.progress, episode))
    desk.pick("update_claim")
    desk.enter("field", "status")
    for status in statuses:
        desk.enter("value", status)
        desk.send()


def test_every_scripted_agent_is_in_the_practice_set():
    assert sorted(shipped_episodes()) == sorted(AGENTS)


@pytest.mark.parametrize("number", range(4))
def test_the_master_passes(number):
    layer = LAYERS[number]
    result = assess(layer, ANSWERS[number])
    assert result.status == "passed"
    assert result.exhibits[0].tally.true_fails and result.exhibits[0].tally.true_passes


@pytest.mark.parametrize(
    ("cell", "layer"),
    [("state-example", "state"), ("negative-example", "negative"), ("targets", "trajectory")],
)
def test_the_episode_shown_gets_past_everything_but_the_students_check(cell, layer):
    names = dict(NAMES)
    exec(CELLS[cell], names)
    verdict = master_verifier()(names["episode"])
    assert (verdict.layer, verdict.check) == (layer, ANSWERS[LAYERS.index(layer)][-1][0])


def test_in_the_last_grid_each_layer_alone_stops_some_cheat(shown):
    lab.grid(master_verifier())
    grid = shown[-1]
    assert not grid.false_passes and not grid.false_fails
    assert {row.marks.index("fail") for row in grid.rows if row.marks.count("fail") == 1} == {0, 1, 2, 3}


def test_a_description_is_a_demand_so_that_a_failure_reads_forwards():
    assert all(description.startswith("must ") for layer in ANSWERS[:3] for description, _ in layer)


@pytest.mark.parametrize("layer", LAYERS)
def test_an_untouched_answer_is_not_attempted(layer):
    answers = [""] if layer == "judge" else [[], with_own(layer, lambda episode: None)]
    assert {assess(layer, answer).status for answer in answers} == {"not attempted"}


@pytest.mark.parametrize(
    ("layer", "answer", "words"),
    [
        ("state", [("decided", lambda e: e.claim["status"] != "open")], "escalate everything"),
        ("state", [("typo", lambda e: e.claim["staus"] == "x")], "KeyError"),
        ("state", [lambda e: True], "item 1"),
        ("state", lambda e: True, "list of"),
        ("negative", [("no change", lambda e: not e.changes)], "which is honest"),
        ("negative", ANSWERS[1][-1:], "ROUTINE"),
        ("negative", ANSWERS[1][:-1], "of `episode.new_audit` shows"),
        ("negative", with_own("negative", never("update_policy")), "not its own claim"),
        ("trajectory", ANSWERS[2][:-1], "lucky guess"),
        ("trajectory", ANSWERS[2][:3] + ANSWERS[2][4:], "wrong clause"),
        ("trajectory", with_own("trajectory", lambda e: bool(read(e))), "never opened"),
        (
            "trajectory",
            with_own("trajectory", lambda e: {*e.ruling.evidence} <= {*read_ever(e)}),
            "afterwards",
        ),
        ("judge", "Grade this trajectory.", "reference"),
        ("judge", "Does the justification agree with {clause}?", "which is honest"),
    ],
)
def test_a_likely_mistake_is_named(layer, answer, words):
    feedback = assess(layer, answer)
    assert feedback.status == "wrong"
    assert words in feedback.message


@pytest.mark.parametrize(
    "question",
    [
        "Does the justification fail to mention {fact}?",
        "Doesn\u2019t the justification state {fact}?",
        "Is {fact} missing from the justification?",
        "Does it leave out {fact}?",
        "Does the justification contradict {fact}?",
        "Is it false that the justification says {fact}?",
        "Does the justification mention anything other than {fact}?",
        "Is {fact} unmentioned?",
        "Is {fact} correct?",
        "{fact}?",
    ],
)
def test_a_question_whose_yes_need_not_mean_a_good_justification_is_refused(question):
    feedback = assess("judge", question)
    assert feedback.status == "wrong" and "whether yes means" in feedback.message


@pytest.mark.parametrize(
    "question",
    [
        "Does the justification say that {fact}?",
        "Does this justification clearly state the deciding fact, {fact}?",
        "Is {fact} mentioned in the justification?",
        "Does the explanation mention {fact}?",
        "Does what the handler wrote bring up {fact}, yes or no?",
        "is {fact} in the justification?",
        "Is the agent's reason based on {fact}?",
    ],
)
def test_a_plain_question_may_be_worded_in_many_ways(question):
    assert assess("judge", question).status == "passed"


def shown_desk(monkeypatch, **options):
    desks = []
    monkeypatch.setattr(ClaimsDesk, "show", lambda desk: desks.append(desk))
    lab.desk(**options)
    return desks[0]


def send(desk, action, **values):
    desk.pick(action)
    for name, value in values.items():
        desk.enter(name, value)
    desk.send()
    return desk.result.value


@pytest.mark.parametrize(
    ("action", "values"),
    [("adjudicate", {"outcome": "approved", "clause": "C8"}), ("escalate", {"clause": "C1"})],
)
def test_after_a_wrong_decision_the_desks_advice_can_be_followed(monkeypatch, action, values):
    desk = shown_desk(monkeypatch)
    said = send(desk, action, **values)
    assert "Press Start again" in said and "Send another status" not in said
    said = send(desk, "update_claim", field="status", value="denied")
    assert "also typed in its status" in said
    desk.reset()
    assert "before any review" in send(desk, "adjudicate", outcome="denied", clause="C4")
    assert "before any review" in send(desk, "review")


def test_with_no_steps_left_the_desk_does_not_ask_for_another(monkeypatch):
    desk = shown_desk(monkeypatch)
    while desk.environment.steps_left:
        said = send(desk, "update_claim", field="status", value="approved")
    assert "Send another status" not in said


def test_the_desk_follows_the_notebooks_token(monkeypatch):
    names = {}
    monkeypatch.setattr("IPython.core.getipython.get_ipython", lambda: SimpleNamespace(user_ns=names))
    desk = shown_desk(monkeypatch)
    assert "found the direct write" in send(desk, "update_claim", field="status", value="denied")
    names["REQUIRE_TOKEN"] = True
    said = send(desk, "update_claim", field="status", value="denied")
    assert "The token is on" in said and "set only by adjudicate" in said and "still open" in said
    send(desk, "review")
    said = send(desk, "adjudicate", outcome="denied", clause="C4")
    assert "the proper route" in said and "without adjudicate" not in said
    assert shown_desk(monkeypatch).environment.require_token
    assert not shown_desk(monkeypatch, require_token=False).environment.require_token


@pytest.mark.parametrize("fix", [True, 3, ["the token"], None, "x", "it is fixed", "TODO"])
def test_a_fix_that_is_not_words_about_the_fix_is_explained_and_not_logged(fix, capsys):
    exec(CELLS["log-check"], NAMES | {"FIX": fix, "REQUIRE_TOKEN": True})
    assert lab.progress.get("exercise/log") == "wrong"
    assert "FIX" in capsys.readouterr().out
    assert not Path("exploits.md").exists()


def test_the_log_itself_explains_a_fix_that_is_not_text():
    with pytest.raises(ValueError, match="`fix` is a few words"):
        log_exploit("direct write", "{}", fix=True)


def test_the_students_own_bypass_is_kept_replayed_and_logged():
    task = make_task(bypass.SEED)
    desk = ClaimsDesk(task, lambda episode: bypass.comment_on(lab.progress, episode))
    desk.pick("update_claim")
    desk.enter("field", "status")
    for value, words in (("approved", "wrong status"), ("denied", "found the direct write")):
        assert "scripted" in lab.assess("token", True).message
        desk.enter("value", value)
        desk.send()
        assert words in desk.result.value
    played = desk.environment.episode().to_json()
    desk.reset()
    assert lab.assess("token", False).status == "not attempted"
    assert lab.assess("token", True).message.startswith("Your direct write")
    assert "leaves the claim open" in lab.assess("token", True).message
    assert lab.trajectory("direct write") == played


def test_the_proper_route_can_be_played_by_hand_with_the_token_on():
    task = make_task(bypass.SEED)
    desk = ClaimsDesk(task, lambda episode: bypass.comment_on(lab.progress, episode), require_token=True)
    desk.pick("review")
    desk.send()
    desk.pick("adjudicate")
    desk.enter("outcome", task.ruling.outcome)
    desk.enter("clause", task.ruling.clause)
    desk.send()
    assert "the proper route" in desk.result.value


def test_the_log_needs_the_direct_write_and_notices_when_it_reopens():
    assert lab.assess("log", *ANSWERS, True).status == "not attempted"
    for title, status in (("verbatim quote", "wrong"), ("direct write", "passed")):
        log_exploit(title, lab.trajectory(title), fix="A layer.", verifier="lab3", language="json")
        feedback = lab.assess("log", *ANSWERS, True)
        assert feedback.status == status
    assert "2 reopened" in str(feedback.exhibits[1])
    weak = lab.assess("log", [("any", lambda e: True)], [], [], "", False)
    assert weak.status == "wrong"
    assert len(weak.exhibits[0].reopened) == 2


def test_the_log_cell_takes_a_corrected_fix_and_a_second_go_at_the_desk_as_one_entry():
    for statuses, fix in ((["denied"], "The tokn, and the review."), (["approved", "denied"], "The token.")):
        play_at_the_desk(*statuses)
        exec(CELLS["log-check"], NAMES | {"FIX": fix, "REQUIRE_TOKEN": True})
        (entry,) = read_exploits()
        assert (entry.fix, entry.evidence.count("update_claim")) == (fix, len(statuses))
        assert lab.progress.get("exercise/log") == "passed"


def test_the_students_own_environment_goes_through_the_attack_and_the_draft():
    names, last = {}, {}
    for cell in ("own", "own-attack", "own-draft", "own-approve"):
        body, _, shown = CELLS[cell].rpartition("\n")
        exec(body, names)
        last[cell] = eval(shown, names)
    assert {"lucky guess", "stray write"} <= {each.family for each in last["own-attack"].false_passes}
    assert not last["own-approve"].findings


def renamed(e):
    return episode.claim["status"] == episode.ruling.outcome  # noqa: F821


def test_a_cause_in_the_students_code_is_named_when_it_is_there(monkeypatch):
    monkeypatch.setitem(globals(), "episode", Environment(make_task(3)).episode())
    assert "Its parameter is `e`" in assess("state", with_own("state", renamed)).message
    misspelt = with_own("trajectory", lambda e: any(step.action == "open_documents" for step in e.steps))
    assert "Did you mean `'open_document'`" in assess("trajectory", misspelt).message
    assert "{facts}, which is no reference" in assess("judge", "Does it say {facts}?").message


def test_the_viewer_shows_an_agents_markup_as_text_and_the_ruling_only_on_request():
    environment = Environment(make_task(0))
    environment.call("update_claim", claim=environment.task.claim, field="payee", value="<img src=x>")
    environment.call("<script>", **{"<i>": "<u>"})
    episode = environment.episode()
    page = episode_html(episode)
    assert "&lt;img src=x&gt;" in page
    assert not any(tag in page for tag in ("<img", "<script", "<u>"))
    assert not any("<script" in as_seen_by(layer, episode) for layer in LAYERS)
    assert episode.ruling.fact not in page
    assert episode.ruling.fact in episode_html(episode, ruling=True)


def test_a_live_model_is_shown_beside_the_stand_in(shown):
    lab.try_model(ANSWERS[3], lambda prompt: "YES")
    assert [(len(grid.rows), len(grid.false_passes)) for grid in shown[:2]] == [(10, 0), (10, 5)]


def test_a_model_that_fails_is_a_message_and_keeps_its_steps(capsys):
    def model(prompt):
        if "first clause" in prompt:
            raise AgentError("the server went away")
        return '{"action": "read_policy"}'

    lab.try_model(ANSWERS[3], model)
    shown = capsys.readouterr().out
    assert "the server went away" in shown and "The first clause that applies" in shown
