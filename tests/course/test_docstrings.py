"""What a student reads with Shift+Tab: each public function explains its arguments and shows a call."""

import ast
import inspect
import re
import textwrap
from importlib import import_module

import pytest

from tests.support.course import REPO

REFERENCE = "".join(
    (REPO / "docs/reference" / page).read_text(encoding="utf-8") for page in ("library.md", "packages.md")
)
PACKAGES = re.findall(r"(?m)^::: (\S+)", REFERENCE)


def public_functions(package):
    module = import_module(package)
    found = ((name, getattr(module, name)) for name in module.__all__)
    return {name: each for name, each in found if inspect.isfunction(inspect.unwrap(each))}


def lacks(function):
    text = inspect.getdoc(function) or ""
    for name in inspect.signature(function).parameters:
        if not re.search(rf"(?m)^ +\**{name}:", text):
            yield f"the argument {name}"
    examples = re.findall(r"(?s)Example:\n +```\w*\n(.*?) +```", text)
    if not any(isinstance(n, ast.Call) for e in examples for n in ast.walk(ast.parse(textwrap.dedent(e)))):
        yield "a call"


@pytest.mark.parametrize("package", PACKAGES)
def test_each_public_function_explains_its_arguments_and_shows_a_call(package):
    missing = {name: list(lacks(function)) for name, function in public_functions(package).items()}
    assert {name: parts for name, parts in missing.items() if parts} == {}


def test_a_bare_docstring_is_found_wanting():
    def double(x):
        """Twice x."""

    assert list(lacks(double)) == ["the argument x", "a call"]
