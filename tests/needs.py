"""Programs that some tests need. Without one they are skipped, except in CI, where that is a failure."""

import os
import shutil

import pytest


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        if os.environ.get("CI"):
            pytest.fail(f"CI must install {names[0]}")
        pytest.skip(f"{names[0]} is not on PATH")
    return found
