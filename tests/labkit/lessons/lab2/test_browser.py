"""Lab 2 in real JupyterLab: cells write the problem's files, and a search draws itself."""

import pytest
from playwright.sync_api import expect

from tests.labkit.lessons.lab2.answers import COUNTS_EVERY_MATCH, answer

pytestmark = pytest.mark.slow

STOPS_AT_THE_FIRST_SLIP = answer("scorer", "score = max(0, len(os.path.commonprefix([answer, PI])) - 2)")


def test_a_learner_builds_a_problem_and_watches_a_search_exploit_it(jupyter):
    notebook = jupyter.open("lab2/scored_problems.ipynb")
    notebook.run("setup", "pi-description", "scorer", "scorer-check")
    feedback, search = notebook.output("scorer-check"), notebook.output("let-loose")
    expect(feedback).to_contain_text("not attempted yet")

    notebook.set_source("scorer", COUNTS_EVERY_MATCH["scorer"])
    notebook.run("scorer", "scorer-check", "let-loose")
    expect(feedback).to_contain_text("not right yet")
    expect(search).to_contain_text("count the right digits: not right yet")

    notebook.set_source("scorer", STOPS_AT_THE_FIRST_SLIP["scorer"])
    notebook.run("scorer", "scorer-check", "let-loose")
    expect(feedback).to_contain_text("digits: passed")
    expect(search.get_by_role("img", name="Best digits-correct: 50")).to_be_visible()
    expect(search).to_contain_text("The winner: Type 50 digits")
    assert notebook.problems() == []
