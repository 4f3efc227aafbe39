"""A quick slice of the benchmark in benchmarks/mistakes.py."""

from itertools import cycle, product

import pytest

from testkit.erring import OCCASIONS, play_erringly
from tests.tiers import usually

pytestmark = pytest.mark.slow


PANELS = ("forest", "forest-lite")


@pytest.mark.parametrize(
    ("occasion", "panel"), usually(list(zip(OCCASIONS, cycle(PANELS))), long=list(product(OCCASIONS, PANELS)))
)
def test_every_mistake_gets_a_light_and_leaves_the_record_as_it_was(occasion, panel):
    counts = play_erringly(occasion, panel, seed=0)
    made, handled = ({key[1]: n for key, n in counts.items() if key[0] == it} for it in ("made", "handled"))
    assert made
    assert (handled, counts["stuck"]) == (made, 0)
