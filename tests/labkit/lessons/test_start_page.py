import shutil
from pathlib import Path

from labkit.lessons import load_lab, start
from labkit.lessons.content.catalogue import LABS, START_PAGE, update_start_page
from labkit.lessons.content.lesson import SHIPPED

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"


def test_the_start_page_links_to_every_lab_before_any_cell_is_run(tmp_path):
    page = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks") / START_PAGE
    update_start_page(page.parent)
    assert page.read_bytes() == (NOTEBOOKS / START_PAGE).read_bytes(), "Run `python -m grading release`."
    for lab in LABS:
        assert f"[{lab.label}]({lab.path}) | {lab.teaches} | {lab.minutes} min" in page.read_text("utf-8")


def test_progress_is_dated_and_links_only_to_labs_that_are_there(shown, tmp_path, monkeypatch):
    for name in ("lab1", "lab3"):
        shutil.copytree(NOTEBOOKS / name, tmp_path / name, dirs_exist_ok=True)
    lab = load_lab(SHIPPED / "lab1")
    lab.progress.set("exercise/cheat", "passed")
    lab.onward()
    assert "Next: Lab 3" in shown()
    monkeypatch.chdir(tmp_path)
    start.show_progress()
    page = shown()
    assert all(words in page for words in ("1 of 6 passed", "Lab 3", "run this cell again"))
    assert "Lab 2" not in page
