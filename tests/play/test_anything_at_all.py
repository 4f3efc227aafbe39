"""Arbitrary lifts, places, presses and waits."""

from contextlib import ExitStack

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from controller.plugins.registry import parse_match
from engine.record import format_record
from hardware.signals import BUTTONS
from tests.table import KIWETIN, WICKET, open_table

RECORDS = [
    WICKET,
    WICKET + "player paploo;at wagon d2;at wicket d2;at latara c2;at paploo c2",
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
        self.table.push(self.cell(pick))

    @rule(button=st.sampled_from([*BUTTONS, "ok", "ok", "ok"]), ms=st.sampled_from([5, 100, 100, 100, 1200]))
    def press(self, button, ms):
        self.table.press(button, ms)

    @rule(
        request=st.sampled_from(
            ["bot 2 off", "bot 1 easy", "bot 1 off", "dice real", "dice board", "name 1 A"]
        )
    )
    def ask_from_the_page(self, request):
        self.table.do(f"page {request}")

    @rule(ms=st.sampled_from([5, 20, 100, 600, 2500, 30_000]))
    def wait(self, ms):
        self.table.wait(ms)

    @invariant()
    def the_record_replays_to_the_state(self):
        assert parse_match(format_record(self.table.match)).state == self.table.match.state
        assert self.table.scene.prompt()

    def teardown(self):
        with self.tables:
            if self.table:
                self.follow_the_lights()

    def follow_the_lights(self):
        table = self.table
        table.do("page bot 1 off; page bot 2 off")
        for _ in range(12):
            table.wait(2500)
            take, put = table.lit("take"), table.lit("put") - set(table.hands.magnets)
            if table.scene.options:
                table.press("undo")
            elif table.mode == "over" or (table.mode == "playing" and not take and not put):
                return
            for cell in take:
                table.do(f"lift {cell};" * table.hands.magnets[cell])
            for cell in put:
                table.hands.place(cell)
        raise AssertionError(f"the lights do not lead back to play: {table.show()}")


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=150, stateful_step_count=40)
