import ipywidgets
import pytest

from labkit.agreement import Item, Study, draw_sample
from labkit.widgets.rating import Rating


@pytest.fixture
def sheet(tmp_path):
    items = [Item(str(i), f"<img src=x> work {i}", True) for i in range(3)]
    return Study.create(tmp_path, draw_sample(items), causes=["guess"]).sheet("ana")


def parts(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [part for child in getattr(widget, "children", ()) for part in parts(child, kind)]


def press(rating, *labels):
    for label in labels:
        next(b for b in parts(rating.widget, ipywidgets.Button) if label in b.description).click()


def page(rating):
    return "".join(part.value for part in parts(rating.widget, ipywidgets.HTML))


def saved(sheet):
    return [(entry.acceptable, entry.cause) for entry in sheet.entries()]


def test_a_skipped_item_comes_back_and_undo_returns_to_the_item(sheet):
    rating = Rating(sheet)
    press(rating, "Skip", "guess", "Acceptable")
    assert "Item 1 of 3 (2 rated)" in page(rating)
    press(rating, "Undo")
    assert "Item 3 of 3 (1 rated)" in page(rating)
    parts(rating.widget, ipywidgets.Text)[0].value = "<b>rude</b>"
    press(rating, "Not acceptable")
    assert "<b>" not in page(rating) and "<img" not in page(rating) and "&lt;img" in rating.static
    press(rating, "Acceptable", "guess")
    assert saved(sheet) == [(True, ""), (False, "guess"), (False, "<b>rude</b>")]
    assert "All 3 rated" in page(rating)


def test_a_file_that_cannot_be_used_is_explained_and_the_item_stays(sheet):
    rating = Rating(sheet)
    good = sheet.path.read_bytes()
    sheet.path.write_bytes(good.replace(b",,,ana", b",perhaps,,ana", 1))
    press(rating, "Acceptable")
    assert "row 2" in page(rating) and "Item 1 of 3" in page(rating)
    sheet.path.write_bytes(good)
    press(rating, "Acceptable")
    assert saved(sheet)[0] == (True, "")


@pytest.mark.parametrize("where", ["in the widget", "in the file"])
def test_a_tie_break_lets_go_of_an_item_once_the_raters_agree(sheet, tmp_path, where):
    study, mine = Study(tmp_path), Rating(sheet)
    press(mine, "Acceptable", "Acceptable", "guess")
    press(Rating(study.sheet("ben")), "Acceptable", "Acceptable", "Acceptable")
    ties = Rating(study.tie_break("cy"))
    assert "Item 1 of 1" in page(ties)
    if where == "in the widget":
        press(mine, "Undo", "Acceptable")
    else:
        sheet.rate(sheet.undo(), True)
        press(ties, "guess")
        assert "Not saved" in page(ties)
    assert "Nothing to rate" in page(ties) and "Saved" not in page(ties)
