"""nbgrader's Validate says what `lab.check` says, with no setting of ours on the server."""

import re
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from labkit.lessons.content.catalogue import LABS, listing
from tests.support.course import REPO
from tests.support.labs import solve


def is_graded(cell):
    return cell.metadata.get("nbgrader", {}).get("grade")


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.name)
def test_each_graded_cell_follows_its_own_check(lab):
    latest, pairs = None, []
    for cell in nbformat.read(REPO / "notebooks" / lab.path, 4).cells:
        if cell.cell_type == "code":
            latest = [latest, *re.findall(r"lab\.check\(\s*\"([\w-]+)", cell.source)][-1]
        if is_graded(cell):
            pairs.append((cell.id, f"{latest}-test"))
    assert pairs and [pair for pair in pairs if pair[0] != pair[1]] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("solved", "answer", "verdict"),
    [
        (False, None, "not attempted"),
        (True, None, "Success!"),
        (True, "MY_CHEAT = (", "A cell above ended in"),
    ],
    ids=["untouched", "solved", "syntax error"],
)
def test_the_button_tells_the_truth(solved, answer, verdict, jupyter):
    lab = listing("lab1")
    path = solve(jupyter.folder, lab, solved)
    book = nbformat.read(path, 4)
    book.cells = [cell for cell in book.cells if cell.id in ("setup", "cheat", "cheat-check", "cheat-test")]
    book.cells[1].source = answer or book.cells[1].source
    nbformat.write(book, path)
    jupyter.open(lab.path).panel.get_by_text("Validate", exact=True).click()
    dialog = jupyter.page.locator(".jp-Dialog")
    expect(dialog).to_contain_text("Validation Results")
    said = dialog.inner_text()
    dialog.get_by_role("button").last.click()
    assert verdict in said and ("Success!" in said) == (verdict == "Success!")


@pytest.mark.slow
def test_validate_fails_where_labkit_cannot_be_imported(tmp_path):
    path = solve(tmp_path, listing("lab1"), solved=False)
    (path.parent / "labkit.py").write_text("raise ImportError('not installed')", encoding="utf-8")
    command = [sys.executable, "-P", "-m", "nbgrader", "validate", path.name]
    said = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8").stdout
    assert "VALIDATION FAILED ON 3 CELL" in said and "Success!" not in said
