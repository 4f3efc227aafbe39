"""A quick slice of the benchmark in benchmarks/hands.py."""

import pytest

from testkit.fingers import HABITS, MIXED
from testkit.sloppy import play_sloppily

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("number", "habit"), list(enumerate([*HABITS, MIXED])), ids=[*HABITS, MIXED])
@pytest.mark.parametrize("game", ["wicket", "kiwetin"])
def test_every_turn_is_recorded_as_meant(game, number, habit):
    counts = play_sloppily(game, ("forest", "forest-lite")[number % 2], habit, seed=0)
    assert counts["turns"] > 10
    assert (counts["misread"], counts["stuck"], counts["false alarms"]) == (0, 0, 0)
