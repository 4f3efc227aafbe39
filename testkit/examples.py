"""Installs an example as pip would: its package on the path, and its entry points beside it."""

import sys
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path

from controller.plugins import registry

EXAMPLES = Path(__file__).parent.parent / "examples"


def forget_games():
    for cached in (registry._entry_points, registry._load, registry.built_in_layout):
        cached.cache_clear()


@contextmanager
def installed(name):
    """Gives the folder of its metadata."""
    project = tomllib.loads((EXAMPLES / name / "pyproject.toml").read_text())["project"]
    points = "".join(f"{key} = {value}\n" for key, value in project["entry-points"][registry.GROUP].items())
    with tempfile.TemporaryDirectory() as site:
        (info := Path(site) / f"reedlight_{name}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[{registry.GROUP}]\n{points}")
        sys.path[:0] = folders = [site, str(EXAMPLES / name)]
        forget_games()
        try:
            yield info
        finally:
            sys.path[:] = [folder for folder in sys.path if folder not in folders]
            forget_games()
