import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from grading.site.needs import obstacle
from tests.support.course import REPO


def notebook(*cells):
    return {"a.ipynb": nbformat.writes(new_notebook(cells=[*map(new_code_cell, cells)])).encode()}


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (notebook("import json, labkit", "def stub(:", "%%writefile a.py\nimport torch"), ""),
        (notebook("import helper") | {"helper.py": b"import re", "cheats/a.py": b"import ctypes_x"}, ""),
        (notebook("%time 1\nimport pandas as pd"), "It needs pandas, which this site does not have."),
        (notebook("import helper") | {"helper.py": b"from numpy import eye"}, "It needs numpy, which"),
        (notebook("from labkit import repos"), "It runs commands"),
    ],
)
def test_an_assignment_runs_unless_it_imports_what_a_browser_lacks(files, said):
    why = obstacle(files, {"labkit"})
    assert why.startswith(said) and bool(why) == bool(said)


def test_labs_1_3_and_5_run():
    labs = {path.parent.name: {path.name: path.read_bytes()} for path in REPO.glob("notebooks/lab*/*.ipynb")}
    runs = {name for name in labs if not obstacle(labs[name], {"labkit", "hypothesis"})}
    assert runs == {"lab1", "lab3", "lab5"}
