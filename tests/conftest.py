import gc
import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from controller.cli import main
from testkit.examples import installed
from testkit.table import open_table
from tests.needs import library

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Many containers set this, and each process that a test starts would then compile the whole program again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """The collector would spend a sixth of the run on walking all that has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _own_state_folder(tmp_path_factory, monkeypatch):
    """No test may touch the saved games of whoever runs it."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state"))


@pytest.fixture
def sit():
    """Sit down at a table: `sit(WICKET)`."""
    with ExitStack() as tables:
        yield lambda *args, **options: tables.enter_context(open_table(*args, **options))


@pytest.fixture
def cli(capsys):
    """Run the command in this process. Returns its exit status, stdout and stderr."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def snakes():
    with installed("snakes") as info:
        yield info


@pytest.fixture
def ludo():
    with installed("ludo"):
        yield


@pytest.fixture
def chess():
    library("chess")
    with installed("chess"):
        yield
