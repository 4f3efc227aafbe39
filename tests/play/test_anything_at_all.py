"""Arbitrary lifts, places, presses and waits, with the promises of docs/architecture.md checked all along."""

import subprocess
import sys
from contextlib import ExitStack
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from controller.plugins.registry import parse_match
from engine.record import format_record
from engine.wicket.board import CARDS
from hardware.signals import BUTTONS
from testkit.table import KIWETIN, WICKET, open_table
from tests.play.promises import NOTICE_MS, Promises
from tests.tiers import usually

RECORDS = [
    WICKET,
    WICKET + "player paploo;at wagon d2;at wicket d2;at latara c2;at paploo c2",
    WICKET + "at wicket b1;at wagon d2;at latara d6;at glider d6",
    WICKET + "at wicket a1;has wicket berries nuts pears mushrooms honey;bot 2 easy",
    KIWETIN + "tile 3 mush;tile 4 rune;tile 5 whirlwind;tile 6 squall;hand 1 ? ?;hand 2 ? ?",
    KIWETIN + "dice real;at red 33;at blue 34;tile 36 breeze;tile 38 rune;hand 1 swap grip",
    KIWETIN + "bot 1 easy;hand 1 join crosswind;hand 2 trade",
]
picks = st.integers(0, 200)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.tables, self.table = ExitStack(), None

    @initialize(
        record=st.sampled_from(RECORDS), panel=st.sampled_from(["forest", "forest", "forest-buttons"])
    )
    def sit_down(self, record, panel):
        self.table = self.tables.enter_context(open_table(record, panel))
        self.promises = self.tables.enter_context(Promises(self.table))
        self.spaces = sorted(self.table.shell.board.panel.pushes)

    def cell(self, pick):
        """Mostly where a light is, since that is where things happen."""
        lit = [cell for cell in self.spaces if self.table.cue(cell) in ("legal", "put", "ask", "mover")]
        cells = lit if lit and pick % 4 else self.spaces
        return cells[pick // 4 % len(cells)]

    @rule(pick=picks)
    def lift(self, pick):
        if cells := sorted(self.table.hands.magnets):
            self.table.hands.lift(cells[pick % len(cells)])

    @rule(pick=picks)
    def place(self, pick):
        self.table.hands.place(self.cell(pick))

    @rule(pick=picks, rest_ms=st.sampled_from([30, 200, 700, 2500]))
    def move_the_mover(self, pick, rest_ms):
        end = self.cell(pick)
        for start in sorted(self.table.lit("mover") & set(self.table.hands.magnets))[:1]:
            self.table.move(start, end, rest_ms=rest_ms)

    @rule(pick=picks)
    def push(self, pick):
        with self.promises.confirming():
            self.table.push(self.cell(pick))

    @rule(
        button=st.sampled_from([*BUTTONS, "ok", "ok", "ok"]),
        ms=st.sampled_from([5, 100, 100, 100, 1200, 1600]),
    )
    def press(self, button, ms):
        with self.promises.confirming():
            self.table.press(button, ms)

    @rule(
        request=st.sampled_from(
            ["bot 2 off", "bot 1 easy", "bot 1 off", "dice real", "dice board", "name 1 A"]
        )
    )
    def ask_from_the_page(self, request):
        self.table.do(f"page {request}")

    @rule(request=st.sampled_from(["leave", "join", "hand-over"]), pick=picks)
    def someone_comes_or_goes(self, request, pick):
        match = self.table.match
        if match.state.winner is not None:
            return
        seat, free = match.seats[pick % len(match.seats)], match.rules.newcomers(match.state)
        if request == "join" and free:
            self.table.do(f"page join {' '.join(free[pick % len(free)])}")
        elif request == "leave" and len(match.seats) > 2:
            self.table.do(f"page leave {seat}")
        else:
            self.table.do(f"page hand-over {seat} {'easy' if pick % 2 else 'off'}")

    @rule(ms=st.sampled_from([5, 20, 100, 600, 2500, 30_000]))
    def wait(self, ms):
        self.table.wait(ms)

    @precondition(lambda self: self.promises.is_wicket_at_rest())
    @rule(picks=st.tuples(picks, picks, picks), rest_ms=st.sampled_from([200, 700, 2500]))
    def what_was_seen_is_the_route(self, picks, rest_ms):
        """The mover walks three rocks that nobody stands on, and presses OK if the lamp asks."""
        self.table.wait(NOTICE_MS)
        table, match = self.table, self.table.match.copy()
        rules, state, route, taken = match.rules, match.state, [], set(table.hands.magnets)
        for pick in picks:
            steps = [(a, s) for a, s in rules.successors(state) if a[1] == rules.mover(match.state)]
            if not (steps := [(a, s) for a, s in steps if a[2] not in taken]):
                return
            action, state = steps[pick % len(steps)]
            route.append(action)
        for step in route:
            table.move(match.as_json()["pieces"][step[1]], step[2], rest_ms=rest_ms)
            match.play(step)
        table.wait(600)
        if table.lit("ok") and len(table.match.history) < len(match.history):
            self.press("ok", 100)
        assert table.scene.offer is not None or table.match.lines[: len(match.lines)] == match.lines

    @precondition(lambda self: self.promises.is_wicket_at_rest())
    @rule(seed=picks)
    def a_lit_space_is_accepted(self, seed):
        random = Random(seed + self.table.shell.now_ms)
        for _ in range(6):
            self.table.wait(NOTICE_MS)
            if self.promises.is_wicket_at_rest():
                self.go_to_lit_spaces(random)

    def go_to_lit_spaces(self, random):
        """For as long as any is lit, bringing whatever the board asks for."""
        table, played = self.table, len(self.table.match.history)
        where, mover = dict(table.state["pieces"]), table.match.rules.mover(table.match.state)
        card_on = table.scene.game.carriers()

        def carry(piece, cell):
            load = [other for other in where if where[other] == where[piece]] if piece in CARDS else [piece]
            table.move(where[piece], cell, len(load), rest_ms=2500)
            where.update(dict.fromkeys(load, cell))

        for _ in range(5):
            if not (lit := sorted(table.lit("legal"))) or len(table.match.history) != played:
                return
            cell = random.choice(random.choice([sorted(self.promises.green()) or lit, lit]))
            is_a_ride = cell in card_on and where[card_on[cell]] == where[mover]
            carry(mover if cell in self.promises.green() and not is_a_ride else card_on[cell], cell)
            for end, pieces in table.scene.put.items():
                for piece in (piece for piece in pieces if where[piece] != end):
                    carry(piece, end)
            assert (table.mode, table.lit("take")) in (("playing", set()), ("over", set())), table.show()
            if table.lit("ok") and not table.lit("legal"):
                self.press("ok", 100)

    @precondition(
        lambda self: self.promises.is_wicket_at_rest() and max(self.table.hands.magnets.values()) == 1
    )
    @rule(pick=picks)
    def a_spare_magnet_gets_a_light_and_is_no_landing(self, pick):
        """Where pieces share a space, a new magnet may well be one of them."""
        self.table.wait(NOTICE_MS)
        table, lines = self.table, self.table.match.lines
        (start,) = table.lit("mover")
        ends = sorted(table.lit("legal") - set(table.hands.magnets))
        table.do(f"place {(end := ends[pick % len(ends)])}; wait 2000")
        assert table.cue(end) in ("take", "ask") or table.lit("put") or table.lit("ask")
        if table.mode == "fixing":
            table.do(f"lift {start}; wait 2000")
        assert table.match.lines == lines

    @invariant()
    def the_record_replays_to_the_state(self):
        assert parse_match(format_record(self.table.match)).state == self.table.match.state

    @invariant()
    def the_lights_and_the_words_keep_their_promises(self):
        self.promises.check_scene()

    def teardown(self):
        with self.tables:
            if self.table:
                self.follow_the_lights()

    def follow_the_lights(self):
        table = self.table
        table.do(";".join(f"page bot {seat} off" for seat in table.match.bots))
        for _ in range(12):
            table.wait(2500)
            take, put = table.lit("take"), table.lit("put") - set(table.hands.magnets)
            if table.scene.options:
                self.press("undo", 100)
            elif table.mode == "over" or (table.mode == "playing" and not take and not put):
                return
            for cell in take:
                table.do(f"lift {cell};" * table.hands.magnets[cell])
            for cell in put:
                table.hands.place(cell)
        raise AssertionError(f"the lights do not lead back to play: {table.show()}")


@pytest.mark.slow
def test_every_evening_keeps_the_promises(request):
    """In its own process: hypothesis draws on the loaded modules, so earlier tests would reseed it."""
    command = [sys.executable, "-m", "tests.play.test_anything_at_all"]
    assert subprocess.run(command, cwd=request.config.rootpath, check=False).returncode == 0


if __name__ == "__main__":
    evenings = settings(
        max_examples=usually(25, long=400),
        stateful_step_count=40,
        report_multiple_bugs=False,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Evening, settings=evenings)
