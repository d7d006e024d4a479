"""The manual as a site, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.commands import run_module
from tests.support.course import REPO
from tests.support.site import serving, visitor


@pytest.mark.slow
def test_it_builds_without_the_teaching_plans_and_can_be_searched(tmp_path):
    built = run_module("mkdocs", "build", "--site-dir", str(tmp_path / "manual"), cwd=REPO)
    assert built.returncode == 0, built.stderr
    assert list((tmp_path / "manual/teach").glob("lab*")) == []
    with serving(tmp_path / "manual") as server, visitor(server, tmp_path / "profile") as reader:
        page = reader.page
        page.goto(server.url)
        page.get_by_role("textbox", name="Search").press_sequentially("behaves_like")
        page.locator(".md-search-result__link[href*='library.html'][href$='behaves_like']").click()
        expect(page.get_by_role("heading", name="behaves_like")).to_be_in_viewport()
        assert reader.asked_elsewhere() == [] and server.missing == []
