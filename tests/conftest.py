import tomllib
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from controller.cli import main
from controller.plugins import registry
from tests.table import open_table

EXAMPLE = Path(__file__).parent.parent / "examples/snakes"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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


def forget_games():
    for cached in (registry._entry_points, registry._load, registry.built_in_layout):
        cached.cache_clear()


@pytest.fixture
def snakes(tmp_path_factory, monkeypatch):
    """Installs the example as pip would: the package on the path, and its entry points beside it."""
    points = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"][
        "reedlight.games"
    ]
    (info := tmp_path_factory.mktemp("site") / "reedlight_snakes-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: reedlight-snakes\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[reedlight.games]\n" + "".join(f"{k} = {v}\n" for k, v in points.items())
    )
    for folder in (EXAMPLE, info.parent):
        monkeypatch.syspath_prepend(folder)
    forget_games()
    yield info
    forget_games()
