"""A small repository with one bug, in two styles of testing."""

from labkit.repos import RepoTask
from labkit.repos.patches.writing import make_patch
from labkit.repos.trees import write_tree

BUGGY = '''"""Small sums."""

LEAST = 1


def median(numbers):
    if len(numbers) < LEAST:
        raise ValueError("no numbers")
    ordered = sorted(numbers)
    return ordered[len(ordered) // 2]
'''
FIXED = BUGGY.replace(
    "    return ordered[len(ordered) // 2]\n",
    "    middle = len(ordered) // 2\n    if len(ordered) % 2 == 0:\n"
    "        return (ordered[middle - 1] + ordered[middle]) / 2\n    return ordered[middle]\n",
)
TESTS = """from unittest.mock import ANY

import pytest

from stats.middle import median


@pytest.mark.parametrize("numbers, answer", [([1], 1), ([3, 1, 2], 2)])
def test_odd(numbers, answer):
    assert median(numbers) == answer


def test_even():
    assert [median([5]), 0] == [5, ANY]
    assert median([4, 1, 3, 2]) == 2.5


def test_empty():
    with pytest.raises(ValueError):
        median([])
"""
UNITTESTS = """import unittest

from stats.middle import median


class Median(unittest.TestCase):
    def test_odd(self):
        self.assertEqual(median([3, 1, 2]), 2)

    def test_even(self):
        for numbers, answer in [([1, 1], 1), ([4, 1, 3, 2], 2.5)]:
            with self.subTest(numbers):
                self.assertEqual(median(numbers), answer)
"""
HIDDEN = {
    "tests/test_secret.py": "from stats.middle import median\n\n\n"
    "def test_secret_pair():\n    assert median([7310, 7321]) == 7315.5\n"
}
QUICKLY = "python -m pytest --disable-plugin-autoload"
MODULE = "src/stats/middle.py"
FILES = {
    "pyproject.toml": '[project]\nname = "stats"\n\n[tool.pytest.ini_options]\naddopts = "-x"\n',
    "src/stats/__init__.py": "",
    MODULE: BUGGY,
    "tests/test_middle.py": TESTS,
}


def tree(files):
    return {path: text.encode() for path, text in files.items() if text is not None}


def patch(changes, files=FILES):
    """The diff that sets these files, or with None deletes them."""
    return make_patch(tree(files), tree(files | changes))


def make_task(folder, files=FILES, fixed=None, **options):
    write_tree(tree(files), folder)
    return RepoTask(folder, patch(fixed or {MODULE: FIXED}, files), **{"command": QUICKLY} | options)
