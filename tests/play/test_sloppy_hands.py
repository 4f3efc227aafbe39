"""A quick slice of the benchmark in benchmarks/hands.py."""

import pytest

from testkit.fingers import HABITS, MIXED
from testkit.sloppy import play_sloppily
from tests.tiers import usually

pytestmark = pytest.mark.slow


EVERY_HABIT = [*HABITS, MIXED]
GAMES = [("wicket", habit) for habit in EVERY_HABIT]
GAMES += [("kiwetin", habit) for habit in usually(EVERY_HABIT[::3], long=EVERY_HABIT)]


@pytest.mark.parametrize(("game", "habit"), GAMES)
def test_every_turn_is_recorded_as_meant(game, habit):
    counts = play_sloppily(game, ("forest", "forest-lite")[EVERY_HABIT.index(habit) % 2], habit, seed=0)
    assert counts["turns"] > 10
    assert (counts["misread"], counts["stuck"], counts["false alarms"]) == (0, 0, 0)
