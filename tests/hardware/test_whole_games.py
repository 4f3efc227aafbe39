"""Whole games, by the lights alone, through each kind of chip on a Pi and on a Pico."""

from itertools import product

import pytest

from hardware.panel import load_panel
from hardware.pico.protocol import HEARTBEAT_MS
from testkit.by_lights import child_at
from tests.hardware.rigs import PiRig
from tests.pico.rig import PicoRig
from tests.tiers import usually

pytestmark = pytest.mark.slow

STILL_MS, SELDOM_MS = 50, 1000


class Sparing:
    """Leaves out most of the time in which nobody touches the board, and the frames that nobody looks at."""

    def __init__(self, panel):
        super().__init__(panel)
        self._frame = self._touched = self._raw = None
        self._scanned = self._own_ms = 0
        self._scan, self._show = self.scan, self.show
        self.scan, self.show = self._scan_if_due, lambda *frame: setattr(self, "_frame", frame)

    def _update(self, switch):
        super()._update(switch)
        self._touched = None

    def _scan_if_due(self, now_ms):
        if self._touched is None:
            self._touched = now_ms
        if now_ms - self._touched < STILL_MS or now_ms - self._scanned >= SELDOM_MS:
            self._own_ms += min(now_ms - self._scanned, HEARTBEAT_MS)
            self._scanned, self._raw = now_ms, self._scan(self._own_ms)
        return self._raw

    def glow(self):
        self._show(*self._frame)
        return super().glow()


class OnAPi(Sparing, PiRig):
    pass


class OnAPico(Sparing, PicoRig):
    pass


def meddle(rig, how):
    if isinstance(rig, PicoRig):
        rig.meddle(f"expanders[0x20].{how}")
    else:
        exec(f"chip.{how}", {"chip": rig.circuit.expanders[0x20]})


EVERY_WAY = list(product(["forest-mcp23017", "open-chess"], [OnAPi, OnAPico], ["wicket", "kiwetin"]))
EVERY_PAIR = [EVERY_WAY[number] for number in (0, 3, 5, 6)]
"""Each panel, rig and game meets each of the others once."""


@pytest.mark.parametrize(("panel", "make_rig", "game"), usually(EVERY_PAIR, long=EVERY_WAY))
def test_to_a_winner_and_a_chip_that_loses_its_power_makes_no_move(sit, panel, make_rig, game):
    rig, turns = make_rig(load_panel(panel)), []
    child = child_at(table := sit(board=rig), game)

    def cut_a_chips_power_once():
        turns.append(None)
        if len(turns) == 3 and panel == "forest-mcp23017":
            before = table.state
            meddle(rig, "is_connected = False")
            table.wait(3000)
            assert "0x20" in str(table.scene.notices)
            meddle(rig, "reset()")
            meddle(rig, "is_connected = True")
            child.look()
            assert table.state == before

    child.each_turn = cut_a_chips_power_once
    celebrated, state = child.play_from_the_menu(), table.state
    assert (table.mode, state["players"][state["winner"] - 1]["piece"]) == ("over", celebrated)
    assert len(turns) > 3 and not table.scene.notices
