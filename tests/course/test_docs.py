"""The manual's Python examples run, and its links and commands exist."""

import re

import pytest
import typer.main

from labkit.cli import app
from tests.support.commands import run_module
from tests.support.course import REPO

PAGES = {
    path.relative_to(REPO).as_posix(): path.read_text(encoding="utf-8")
    for path in [REPO / "README.md", REPO / "CHANGELOG.md", *sorted((REPO / "docs").rglob("*.md"))]
}
EXAMPLES = {name: re.findall(r"(?ms)^```python\n(.*?)^```", text) for name, text in PAGES.items()}


@pytest.mark.parametrize("page", [name for name, blocks in EXAMPLES.items() if blocks])
def test_the_examples_run(page, tmp_path):
    (tmp_path / "example.py").write_text("\n".join(EXAMPLES[page]), encoding="utf-8")
    done = run_module("example", cwd=tmp_path)
    assert done.returncode == 0, done.stderr


def test_links_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
            assert ((REPO / page).parent / target).exists(), f"{page} links to {target}"


def test_the_manuals_first_page_lists_every_other():
    pages = {page.removeprefix("docs/") for page in PAGES if page.startswith("docs/")} - {"README.md"}
    assert [page for page in pages if f"({page})" not in PAGES["docs/README.md"]] == []


def test_the_commands_and_flags_exist():
    text = "\n".join(re.findall(r"(?s)```sh\n.*?```|`[^`\n]+`", "\n".join(PAGES.values())))
    commands = typer.main.get_command(app).commands
    used = re.findall(r"(?m)(?:^|`|bin/|\$ )labkit ([a-z-]+)([^`\n#]*)", text)
    assert used
    for name, rest in used:
        flags = {flag for option in commands[name].params for flag in (*option.opts, *option.secondary_opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= flags | {"--help"}, f"labkit {name}{rest}"
    targets = re.findall(r"(?m)^([a-z-]+):", (REPO / "Makefile").read_text(encoding="utf-8"))
    assert set(re.findall(r"(?m)(?:^|`)make ([a-z-]+)", text)) <= set(targets)
