"""Children who break the rules, and then do just what the lights and the words say."""

from collections import Counter
from random import Random

from engine.turns import landings, reaches
from testkit.fingers import Fingers
from testkit.mistakes import SPARE, Mistakes
from testkit.plans import choose_turn, new_record, wicket_turns
from testkit.table import open_table

OCCASIONS = {
    "Wicket": ("wicket", ""),
    "Wicket, a computer's move": ("wicket", "bot 2 easy"),
    "Wicket, after UNDO": ("wicket", ""),
    "Kiwetin": ("kiwetin", ""),
    "Kiwetin, real dice": ("kiwetin", "dice real"),
    "Kiwetin, a computer's move": ("kiwetin", "bot 2 easy"),
    "Kiwetin, after UNDO": ("kiwetin", ""),
}
MOST_ROUNDS = 3000
MISTAKE_SHARE = 0.5
UNDO_SHARE = {"wicket": 0.25, "kiwetin": 0.15}
"""Of actions. A turn of Kiwetin has two or more."""
NOTICE_MS = 2000
FAILURES = ("invented", "no light", "not led back")


def play_erringly(occasion, panel, seed):
    """One whole game. Counts each kind of mistake as `made`, and as `handled` or by how it failed."""
    game, extra = OCCASIONS[occasion]
    random = Random(f"{occasion} {panel} {seed}")
    with open_table(f"{new_record(game, random)}\n{extra}", panel, seed=seed) as table:
        family = ErringFamily(table, occasion, random)
        family.play()
        return family.counts


class ErringFamily:
    def __init__(self, table, occasion, random):
        self.table, self.occasion, self.random = table, occasion, random
        self.rules = table.match.rules
        self.cells = self.rules.layout.cells
        self.fingers = Fingers(table, random, self.cells_of(self.recorded))
        self.where = self.fingers.where
        self.counts = Counter(games=1)
        self.beside = set(table.scene.game.cells(table.scene.game.waits_beside))
        self.last_turn_began = self.mistake = None

    @property
    def recorded(self):
        return self.table.match.state

    def cells_of(self, state):
        return {piece: self.cells[space] for piece, space in self.rules.describe(state).pieces.items()}

    def play(self):
        table, undoes = self.table, "UNDO" in self.occasion
        for _ in range(MOST_ROUNDS):
            match = table.match
            if self.recorded.winner or self.counts["stuck"]:
                break
            if self.where != self.cells_of(self.recorded):
                by_computer = match.history[-1].before.turn in match.bots
                self.be_led(may_err=by_computer if match.bots else not undoes)
            elif undoes and match.history and self.random.random() < UNDO_SHARE[self.rules.name]:
                table.press("undo")
                self.last_turn_began = None
                self.be_led(may_err=True, going_back=True)
            elif self.recorded.turn in match.bots:
                table.press("ok") if table.lit("ok") else table.wait(500)
            elif self.rules.chances(self.recorded) and not match.awaits_throw():
                table.press("ok")
            else:
                self.take_turn(may_err=not (undoes or match.bots))
        self.counts["stuck"] = int(table.mode != "over")

    def be_led(self, *, may_err, going_back=False):
        target = self.cells_of(self.recorded)
        groups = {}
        for piece, cell in target.items():
            if self.where[piece] != cell:
                groups.setdefault((self.where[piece], cell), []).append(piece)
        moves = [(pieces, cell) for (_, cell), pieces in groups.items()]
        self.fingers.wait(300, 1200)
        if moves and may_err and self.random.random() < MISTAKE_SHARE:
            for move in moves[: (done := self.random.randrange(len(moves)))]:
                self.carry(*move)
            sound = [self.reading(target)]
            # Once the reeds are right, or after UNDO, a piece may go straight on to a legal space.
            once_lifted = {*self.where.values()} - {self.where[moves[done][0][0]]}
            is_there = self.reading(self.where) == sound[0] or once_lifted == {*target.values()}
            onward = self.legal_readings(self.recorded, whole=not is_there) if going_back or is_there else []
            self.err(*moves[done], sound + onward, sound)
        if self.follow_the_lights() and self.where != self.cells_of(self.recorded):
            self.set_right_unseen()

    def ends(self, state):
        if self.rules.chances(state):
            return landings(self.rules, state) if self.table.match.awaits_throw() else []
        return reaches(self.rules, state)

    def plan(self, state):
        if self.rules.chances(state):
            return [self.random.choice(self.rules.throws(state))]
        return choose_turn(self.rules, state, wicket_turns(self.rules, state), self.random).actions

    def step(self, state, action):
        """The state after `action`, the pieces that it moves, and where they go."""
        after = self.rules.apply(state, action)[0]
        moved = {piece: cell for piece, cell in self.cells_of(after).items() if self.where[piece] != cell}
        return after, list(moved), next(iter(moved.values()), None)

    def take_turn(self, *, may_err):
        state = began = self.recorded
        self.fingers.wait(300, 3000)
        if may_err and self.random.random() < MISTAKE_SHARE:
            ends, plan = self.ends(began), self.plan(began)
            for action in plan[: (done := self.random.randrange(len(plan)))]:
                state, pieces, cell = self.step(state, action)
                self.carry(pieces, cell)
            _, pieces, cell = self.step(state, plan[done])
            earlier = self.legal_readings(self.last_turn_began, whole=True) if self.last_turn_began else []
            sound, whole = self.legal_readings(began) + earlier, self.legal_readings(began, whole=True)
            mover, sound = self.rules.mover(began), sound + self.readings_ahead_of_a_card(state)
            self.err(pieces or [mover], cell or self.where[mover], sound, whole)
            if not self.follow_the_lights() or self.recorded != began:
                self.last_turn_began = began if self.recorded != began else self.last_turn_began
                return
            state = next((end.trail[-1] for end in ends if self.cells_of(end.state) == self.where), None)
            if state is None:
                self.set_right_unseen()
                return
        has_thrown = state != began and self.rules.chances(began)
        is_done = state.turn != began.turn or state.winner or has_thrown
        for action in () if is_done else self.plan(state):
            state, pieces, cell = self.step(state, action)
            if pieces:
                self.carry(pieces, cell)
        self.see_it_counted(began, state)

    def see_it_counted(self, began, meant):
        table = self.table
        table.wait(1700 if self.rules.chances(began) else 600)
        if self.recorded == began and table.scene.offer is None:
            table.press("ok")
        for _ in table.scene.options:
            if (offer := table.scene.offer) is not None:
                is_mine = self.cells_of(offer) == self.where and offer.turn == meant.turn
                table.press("ok" if is_mine else "next")
        self.last_turn_began = began
        has_counted = self.recorded != began and self.cells_of(self.recorded) == self.where
        if table.scene.offer is not None or not has_counted:
            self.counts["stuck"] = 1

    def carry(self, pieces, cell):
        self.fingers.carry(pieces, cell)
        self.fingers.wait(*self.random.choice([(100, 450), (600, 1400)]))

    def reading(self, position):
        return {*position.values()} - self.beside

    def legal_readings(self, state, *, whole=False):
        """What the reeds may show in a turn. A piece that the mover leaves behind may be off its reed."""
        left = {self.cells_of(state)[self.rules.mover(state)]}
        positions = [self.cells_of(end.state) for end in self.ends(state) if end.whole or not whole]
        moved = [position for position in positions if position[self.rules.mover(state)] not in left]
        return [*map(self.reading, positions), *(self.reading(position) - left for position in moved)]

    def readings_ahead_of_a_card(self, state):
        """A rider may go to its rock first, and the card follow. No reed feels it leave the card."""
        mover, cells = self.rules.mover(state), self.reading(self.where)
        if list(self.where.values()).count(self.where[mover]) < 2 or self.rules.chances(state):
            return []
        return [cells | {self.cells_of(end.state)[mover]} for end in self.ends(state)]

    def counting_readings(self):
        """The turns that count by themselves."""
        ends = [end for end in self.ends(self.recorded) if end.whole and end.steps == len(end.actions)]
        return [self.reading(self.cells_of(end.state)) for end in ends]

    def err(self, pieces, cell, sound, whole):
        """In place of taking `pieces` to `cell`.

        No board can tell a mistake that reads as one of `sound`, or with OK as one of `whole`. Such a
        mistake is counted apart, and not made.
        """
        table, before = self.table, self.table.match
        kind, moves, presses = Mistakes(
            self.rules, self.recorded, self.where, pieces, cell, self.random
        ).pick()
        positions = [dict(self.where)]
        for some, to in moves:
            positions.append(positions[-1] | dict.fromkeys(some, to))
        counts_on_the_way = len(moves) > 1 and self.reading(positions[1]) in self.counting_readings()
        if counts_on_the_way or self.reading(positions[-1]) in (whole if presses else sound):
            self.counts["reads as legal", kind] += 1
            return
        for some, to in moves:
            self.fingers.place(some, to) if some == [SPARE] else self.fingers.carry(some, to)
            table.wait(self.random.randint(100, 900) * presses)
        made_ms = table.shell.now_ms
        if presses:
            table.press("ok")
        table.wait(NOTICE_MS)
        flashed = presses and any(start_ms > made_ms for start_ms, _ in table.scene.animations)
        self.counts["made", kind] += 1
        if table.match.lines != before.lines:
            self.counts["invented", kind] += 1
        elif not (flashed or any(map(table.lit, ("take", "put", "ask")))):
            self.counts["no light", kind] += 1
        else:
            self.mistake = kind

    def follow_the_lights(self):
        """Until nothing more is asked. False if that never comes."""
        table, kind, self.mistake = self.table, self.mistake, None
        before, failure = table.match.lines, "not led back"
        for _ in range(30):
            scene = table.scene
            wanted = [
                (piece, cell)
                for cell, pieces in scene.put.items()
                for piece in pieces
                if self.where[piece] != cell
            ]
            on_red = [piece for piece, cell in self.where.items() if table.cue(cell) == "take"]
            if scene.offer is not None:
                table.press("undo")
            elif wanted:
                self.fingers.carry([wanted[0][0]], wanted[0][1])
            elif SPARE in on_red:
                self.fingers.lift([SPARE])
            elif on_red or (scene.put and not (table.lit("ok") and self.ok_would_throw())):
                table.press("ok")  # I have done all that it says.
            elif SPARE in self.where and (scene.put or table.lit("take")):
                self.fingers.lift([SPARE])
            elif not (scene.put and not table.lit("ok")) and not table.lit("take"):
                failure = None
                break
            table.wait(self.random.randint(600, 1400))
            if not (table.scene.put or table.lit("take")) and self.where != self.cells_of(self.recorded):
                table.wait(NOTICE_MS)
        if SPARE in self.where:
            self.fingers.lift([SPARE])
        if (
            table.match.lines != before
            and self.cells_of(self.recorded) != self.where
            and not table.match.bots
        ):
            failure = "invented"
        if kind:
            self.counts[failure or "handled", kind] += 1
        if failure:
            self.set_right_unseen()
        return not failure

    def ok_would_throw(self):
        match = self.table.match
        return (
            bool(self.rules.chances(match.state))
            and not match.awaits_throw()
            and match.state.turn not in match.bots
        )

    def set_right_unseen(self):
        """A grown-up sees what no reed can, such as two pieces in each other's places, and mends it."""
        self.counts["set right by eye"] += 1
        hands = self.table.hands
        for piece, cell in self.cells_of(self.recorded).items():
            hands.lift(self.where[piece])
            hands.place(cell)
            self.where[piece] = cell
        self.table.wait(NOTICE_MS)
        if self.table.mode == "fixing":
            self.counts["stuck"] = 1
