import gc
import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

import grading  # noqa: F401  (before nbformat, whose import it shortens)
from labkit.sandbox.backend import why_unconfined

pytest_plugins = ["tests.support.fixtures"]

# A shell's background job ignores Ctrl-C, and so would each process that a test means to interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
gc.set_threshold(50_000)  # the tests load many large libraries, which each collection walks again

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

if why_unconfined():  # the only notebooks that the tests grade are their own
    os.environ["LABKIT_ALLOW_UNCONFINED"] = "1"


@pytest.fixture(autouse=True, scope="session")
def _cache_of_our_own(tmp_path_factory):
    os.environ["LABKIT_CACHE"] = str(tmp_path_factory.mktemp("cache"))


def pytest_collection_finish():
    gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("confined") and (obstacle := why_unconfined()):
        is_owed = os.environ.get("CI") and sys.platform == "linux"
        (pytest.fail if is_owed else pytest.skip)(f"there is no confinement here: {obstacle}")
