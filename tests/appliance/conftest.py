import sys
from functools import partial

import pytest

from tests.appliance.computer import Computer


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """Makes a Pi of the model named, or else a PC."""
    if sys.platform != "linux":
        pytest.skip("the installer is for Linux")
    return partial(Computer, tmp_path / "root", monkeypatch)
