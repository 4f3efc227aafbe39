"""Watches a table, and holds it to the board's promises. It knows the rules, and nothing of the tracker."""

import sys
from collections import deque
from contextlib import contextmanager
from functools import lru_cache

from controller.plugins import cues
from controller.table.inputs import SwitchesChanged, Tick
from engine.turns import landings, reaches

MOST_CALLS = 1_000_000
"""In one pass of the loop. A computer player's thinking is not counted."""
NOTICE_MS = 2000


@lru_cache(maxsize=64)
def ways_on(rules, state):
    return landings(rules, state) if rules.chances(state) else reaches(rules, state)


class Promises:
    def __init__(self, table):
        self.table, self.shell = table, table.shell
        self._touched_ms = self.shell.now_ms
        self.cells = table.match.rules.layout.cells
        self._confirming, self._calls = False, 0
        self._reeds, self._strays = set(table.shell.board.panel.reeds), set()
        self._felt = deque([set()], maxlen=3)
        """The reeds that have closed in each of the last turns. The board may be that far behind."""

    def __enter__(self):
        self.shell.handle = self._watched(self.shell.handle)
        return self

    def __exit__(self, *_):
        del self.shell.handle

    @contextmanager
    def confirming(self):
        self._confirming = True
        yield
        self._confirming = False

    @property
    def closed(self):
        return set(self.shell.snapshot().closed)

    def occupied(self, state):
        return {self.cells[space] for space in self.table.match.rules.places(state)}

    def _count_call(self, frame, event, arg):
        self._calls += 1
        assert self._calls < MOST_CALLS, "it does not answer"

    def _watched(self, work):
        def watched(given):
            if not isinstance(given, SwitchesChanged | Tick):
                return work(given)
            if isinstance(given, SwitchesChanged):
                self._touched_ms = self.shell.now_ms
            played, tracer, self._calls = self.shell.snapshot().last_match.history, sys.gettrace(), 0
            sys.settrace(self._count_call)
            try:
                work(given)
            finally:
                sys.settrace(tracer)
            match = self.shell.snapshot().last_match
            self._felt[-1] |= self.closed
            self._strays &= self.closed
            kept = sum(old is new for old, new in zip(played, match.history, strict=False))
            self._check_recorded(match, match.history[kept:])
            if match.history[kept:]:
                self._felt.append(self.closed)
            return None

        return watched

    def _check_recorded(self, match, new):
        """It invents nothing, and a stray magnet is no evidence."""
        read = [p for p in new if p.before.turn not in match.bots and (p.thrown or p.action[0] == "step")]
        assert len({played.before.turn for played in read}) <= 1, "two turns ended at once"
        if not read or self._confirming:
            return
        before = read[0].before
        after = match.rules.apply(read[-1].before, read[-1].action)[0]
        landed = self.occupied(after) - self.occupied(before)
        assert landed, "no reed can have felt this turn"
        assert landed <= set().union(*self._felt) - self._strays, "it ends where no piece was felt to land"
        same = [way for way in ways_on(match.rules, before) if way.places == match.rules.places(after)]
        assert same[0].steps == len(read), "it has steps that no reed felt"

    def is_wicket_at_rest(self):
        """A person is to move in Wicket, each piece stands where it should, and every reed is trusted."""
        table, match = self.table, self.table.match
        if table.mode != "playing" or match.rules.name != "wicket" or match.bots or not self.closed:
            return False
        standing = sorted(cell for cell, count in table.hands.magnets.items() for _ in range(count))
        is_right = standing == sorted(match.rules.places(match.state)) and self.closed == set(standing)
        is_quiet = table.lit("legal") and not (table.scene.put or table.scene.notices or table.lit("ok"))
        return is_right and bool(is_quiet) and match.state.steps_left == 3

    def _still_ms(self):
        return self.shell.now_ms - self._touched_ms

    def check_scene(self):
        table, match = self.table, self.table.match
        prompt = table.scene.prompt()
        assert prompt and "  " not in prompt and "{" not in prompt, "the words name nothing"
        if table.mode == "fixing" and len(red := table.lit("take")) == 1:
            self._strays |= red
        if table.mode == "over" or self.closed != self._reeds & set(table.hands.magnets):
            return
        self._check_green(match)
        if self._still_ms() >= NOTICE_MS and not table.scene.options:
            self._check_noticed(match)

    def green(self):
        """The lit spaces that are for the mover's own piece."""
        shades = {cues.LEGAL.look.colours[0], cues.LEGAL_ON_THE_WAY.look.colours[0]}
        lit = self.table.scene.cues
        return {cell for cell in self.table.lit("legal") if shades & set(lit[cell].look.colours)}

    def _check_green(self, match):
        """No light promises what will be refused."""
        rules, green = match.rules, self.green()
        ways = ways_on(rules, match.state) if green else ()
        own = {self.cells[rules.describe(way.state).pieces[rules.mover(match.state)]] for way in ways}
        assert green <= own, "a green light is out of the mover's reach"

    def _check_noticed(self, match):
        """Every mistake gets a light."""
        table = self.table
        if not self.closed - self.occupied(match.state) or any(map(table.lit, ("take", "put", "ask"))):
            return
        assert table.lit("legal") or table.lit("ok"), "the pieces are out of place, and nothing says so"
        ways = ways_on(match.rules, match.state)
        if match.rules.name == "wicket":
            assert any(self.closed <= self.occupied(way.state) for way in ways), "no turn leads here"
