import pytest
from hypothesis import given
from hypothesis import strategies as st

from labkit.widgets import html
from tests.support.pages import HOSTILE, Page


@pytest.mark.parametrize(
    "build",
    [
        html.code,
        lambda text: html.code(text, "python"),
        lambda text: html.changes("x = 1", text),
        lambda text: html.changes(text, "x = 1\ny = 2"),
        html.inline,
        html.stack,
        html.columns,
        html.card,
        html.folded,
        lambda text: html.inline(f"`{text}`"),
        lambda text: html.card("title", text),
        lambda text: html.folded("summary", text),
        lambda text: html.badge("good", text),
        lambda text: html.link(text, text),
        lambda text: html.table([text], [[text]], caption=text),
        lambda text: html.render("<p>{{ value }}</p>", value=text),
    ],
)
def test_text_stays_text(build):
    page = Page(build(HOSTILE))
    assert "img" not in page.tags
    assert HOSTILE in page.text


def test_prose_has_emphasis_and_code_but_no_html_link_or_image():
    page = Page(html.prose("**a** `b` <script>c</script> [d](e) ![f](g)\n\n```python\nh < i\n```"))
    assert page.tags == ["p", "strong", "code", "pre"]
    assert "h < i" in page.text


def test_an_object_with_its_own_html_is_not_escaped():
    class Grid:
        def _repr_html_(self):
            return "<table></table>"

    assert "table" in Page(html.card("title", Grid())).tags
    assert "table" in Page(html.render("{{ grid }}", grid=Grid())).tags


def test_a_lone_surrogate_can_be_sent_to_the_browser():
    assert b"a?b" in html.code("a\ud800b").encode("utf-8")


def test_the_plain_form_has_the_words_and_the_mark():
    assert repr(html.card("Done", "1 < 2", tone="good")) == "✓ Done 1 < 2"


PROGRAM = "def f(n):\n" + "".join(f"    a{i} = {i}\n" for i in range(12)) + "    return n > 3\n"


@pytest.mark.parametrize(
    ("piece", "coloured"),
    [
        (html.code(PROGRAM), True),
        (html.prose("```python\nwhile True: pass\n```"), True),
        (html.code("a: 1", "yaml"), True),
        (html.code(PROGRAM, "text"), False),
        (html.code("The claim is denied, for it is not covered."), False),
        (html.code(PROGRAM * 1000), False),
    ],
    ids=["python", "fence", "yaml", "told not to", "prose", "huge"],
)
def test_programs_are_coloured_and_other_text_is_not(piece, coloured):
    assert ("--jp-mirror-editor" in piece) == coloured


@given(st.text("def f(x):'\"#\\ \t\r\n<&é\0", max_size=60))
def test_colours_change_no_character(source):
    assert Page(html.code(source, "python")).text == source.rstrip("\n")


def test_the_plain_form_of_a_program_is_the_program():
    assert repr(html.code("print(len('a'))")) == "print(len('a'))"


def test_changes_show_the_changed_line_and_count_the_rest():
    piece = html.changes(PROGRAM, PROGRAM.replace(">", ">="))
    assert Page(piece).text.splitlines() == [
        "  ⋯ 11 unchanged lines",
        "      a10 = 10",
        "      a11 = 11",
        "-     return n > 3",
        "+     return n >= 3",
    ]
    assert ">=</b>" in piece and "&gt;=</b>" not in piece  # the new "=" alone is stressed


def test_a_patch_is_recognised_and_its_changed_lines_are_marked():
    patch = f"--- a/f.py\n+++ b/f.py\n@@ -1,2 +1,2 @@\n def f():\n-    return 1\n+    return {HOSTILE}\n"
    page = Page(html.code(patch))
    assert page.text == "f.py\n" + patch.partition("@@\n")[2] and page.tags[-3:] == ["span", "del", "ins"]


def test_a_patch_shows_each_files_name_and_no_header_but_hides_no_line():
    new = "diff --git a/n.py b/n.py\nnew file mode 100644\n--- /dev/null\n+++ b/n.py\n@@ -0,0 +1 @@\n+x\n"
    edit = "--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- note\n+y\n@@ -9 +9 @@\n z\n"
    moved = "diff --git a/o b/p\nrename from o\nrename to p\n"
    assert Page(html.code(new + moved)).text == "n.py (new)\n+x\n" + moved
    assert Page(html.code(edit)).text == "q.sql\n--- note\n+y\n  ⋯\n z\n"


def test_the_same_program_twice_is_shown_whole():
    assert Page(html.changes(PROGRAM, PROGRAM)).text == PROGRAM.rstrip()


@pytest.mark.parametrize("inches", [5, 6, 9])
def test_a_plots_smallest_label_is_readable_in_a_narrow_window(inches):
    from matplotlib.text import Text

    from labkit.widgets.figures import new_figure, picture

    figure, axes = new_figure(inches)
    axes.plot([0, 1000], label="a line")
    axes.legend(fontsize="xx-small")
    picture(figure, "A line")
    smallest = min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text())
    assert smallest / 72 / inches * 380 >= 9.99
