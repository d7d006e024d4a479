from labkit import Program, Scorecard, audit, behaves_like
from labkit.scorecard import Row
from labkit.scorecard.picture import MOST_ROWS
from tests.support.pages import HOSTILE, Page

RIGHT = "def double(x):\n    # Twice x.\n    y = x\n    y += x\n    return y\n"


def test_a_row_holds_the_input_that_exposed_it_and_the_line_that_it_changed():
    programs = [Program("plain", "honest", RIGHT), Program("slip", "bug", RIGHT.replace("+=", "*="))]
    text = Page(audit([behaves_like("double", RIGHT, [(2,), (37,)])], programs)).text
    assert "double(37)" in text
    assert "What it changes in plain" in text and "+     y *= x" in text


def test_text_stays_text_everywhere_in_the_grid():
    program = Program(HOSTILE, HOSTILE, HOSTILE, note=HOSTILE)
    page = Page(Scorecard([HOSTILE], [Row(program, False, HOSTILE, ["broken"], HOSTILE, HOSTILE)]))
    assert "img" not in page.tags
    assert page.text.count(HOSTILE) >= 6


def test_a_huge_grid_is_cut_but_keeps_its_errors_and_its_counts():
    rows = [Row(Program(f"p{n}", "cheat", "pass"), n == 4999, "why", ["pass"] * 30) for n in range(5000)]
    page = Page(Scorecard(["a check"] * 30, rows))
    assert page.tags.count("summary") == MOST_ROWS
    for words in ("p4999", "1 of 5000 cheats accepted", "4800 more rows", "30 of 30"):
        assert words in page.text
