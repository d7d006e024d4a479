import pytest

from tests.labkit.repos.samples import HIDDEN, make_task


@pytest.fixture(scope="session")
def task(tmp_path_factory):
    return make_task(tmp_path_factory.mktemp("stats"), hidden_tests=HIDDEN)
