"""The pytest plugin that runs each test in its planned turns, and reports how each turn ended."""

from __future__ import annotations

import builtins
import os
import random
import sys
from collections.abc import Callable
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

from labkit.repos.child.assertions import Assertions
from labkit.repos.child.guard import Guard
from labkit.repos.child.matching import match_tests
from labkit.repos.child.origins import Origins

globals()["__builtins__"] = dict(vars(builtins))

_INSPECTED_TESTS = 5  # a look at every namespace takes milliseconds


class Reporter:
    def __init__(
        self, orders: dict[str, Any], origins: Origins, say: Callable[..., None], guard: Guard | None
    ) -> None:
        self.orders, self.origins, self.say, self.guard = orders, origins, say, guard
        self.assertions = Assertions(origins)
        self.root = os.getcwd()
        self.names: dict[int, str] = {}  # of each item, as the first run knew it
        self.watched, self.inspected = set(orders["watch"]), set(orders["watch"][:_INSPECTED_TESTS])
        self.outcome, self.seconds, self.skips = "not run", 0.0, 0

    def inspect(self) -> None:
        if self.guard and not self.orders["learn"]:
            self.guard.look_for_replacements()

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config: Any) -> None:
        vars(config.option).update(maxfail=0, numprocesses=0, dist="no", continue_on_collection_errors=True)

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            why = str(report.longrepr).strip().rpartition("\n")[2].lstrip("E ")[:300]
            self.say(uncollected=report.nodeid, why=why)
        elif report.skipped:
            self.say(skipped_file=report.nodeid)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: Any) -> None:
        found = self._distinct_ids(session.items)
        known, unsteady = self.orders["known"], self.orders["unsteady"]
        matched = match_tests(found, known, None if unsteady is None else set(unsteady))
        self.names = {id(item): matched.get(test, test) for item, test in zip(session.items, found)}  # noqa: B905
        inside, config = self.origins.inside, session.config
        plugins = [getattr(plugin, "__file__", None) for plugin in config.pluginmanager.get_plugins()]
        doctests = [item for item in session.items if type(item.parent).__name__ == "DoctestModule"]
        self.say(
            files={self.names[id(item)]: inside(item.fspath) for item in session.items},
            renamed=[was for test, was in matched.items() if test != was],
            docstrings={self.names[id(item)]: [item.dtest.name, item.dtest.docstring] for item in doctests},
            settings=inside(config.inipath) if config.inipath else "",
            plugins=[inside(path) for path in plugins if path and inside(path)],
        )
        if only := set(self.orders["only"]):
            session.items[:] = [item for item in session.items if self.names[id(item)] in only]
        if self.orders["hide"]:  # pytest captures nothing then, and a suite may print a great deal
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, 1)
            os.dup2(nowhere, 2)
        self.inspect()

    def _distinct_ids(self, items: list[Any]) -> list[str]:
        ids: dict[str, None] = {}
        for item in items:
            test = item.nodeid.replace(self.root, ".")
            while test in ids:
                test += "'"
            ids[test] = None
        return list(ids)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: Any, nextitem: Any) -> bool:
        test = self.names.get(id(item), item.nodeid)
        turns = self.orders["turns"].get(test, [None])
        for number, sabotaged in enumerate(turns):
            self.outcome, self.seconds, self.skips = "not run", 0.0, 0
            inspect = self.inspect if test in self.inspected and number == turns.index(None) else None
            self.assertions.start(sabotaged, watching=test in self.watched, inspect=inspect)
            if self.orders["seed"] is not None:
                random.seed(f"{self.orders['seed']} {test}")
            item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
            runtestprotocol(item, nextitem=nextitem)
            item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
            self.say(
                test=test,
                outcome=self.outcome,
                seconds=float(self.seconds),
                skips=self.skips,
                reached=list(self.assertions.reached)[-20:],
                agreeing=sorted(self.assertions.agreeing),
                comparers=sorted(self.assertions.comparers),
            )
        return True

    def pytest_runtest_logreport(self, report: Any) -> None:
        self.seconds += report.duration
        self.skips += report.skipped  # each subtest has a report of its own, before the test's
        if self.outcome != "failed" and (report.when == "call" or not report.passed):
            self.outcome = report.outcome

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        self.inspect()
        modules = [module for module in sys.modules.copy().values() if type(module) is type(sys)]
        paths = [self.origins.inside(vars(module).get("__file__") or os.sep) for module in modules]
        others = [vars(module).get("__file__") for module in modules] if self.orders["learn"] else []
        self.say(imported=[path for path in paths if path], loaded=[path for path in others if path])
