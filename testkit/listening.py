"""A child who knows no rule, and makes mistakes. They have the printed board, the LEDs and `said`."""

import re
from collections import Counter
from random import Random

from controller.plugins import cues
from engine.wicket.board import distances
from testkit.by_lights import Child, WicketChild

MOST_DEEDS = 1500
MISTAKES = ("wrong space", "wrong piece", "off the reed", "undo", "hint", "rune", "next", "hesitates")
PLAY_GOES_ON = "press ok to (roll|grab)|take three steps|to the (purple|bright|blinking)"
"""The board may not mind a piece that is askew, as on a space that has been shared."""


class Listening:
    """`transcript` has each line that was said, and in brackets what the child did."""

    stares_ms = 3000

    def __init__(self, table, game, pieces, seed=0, mistakes=0.0):
        super().__init__(table, game, pieces)
        self.random, self.mistakes = Random(seed), mistakes
        self.transcript, self.heard, self.last_heard, self.made = [], "", "", Counter()
        self.unfelt = None

    def listen(self):
        said = self.table.show()["said"]
        self.transcript += said
        self.heard = " ".join([self.heard, *said]).lower()
        self.last_heard = said[-1].lower() if said else self.last_heard

    def look(self):
        super().look()
        self.listen()

    def note(self, deed):
        self.listen()
        self.transcript.append(f"[{deed}]")
        self.heard = self.last_heard = ""

    def press(self, button):
        self.note(f"presses {button.upper()}")
        self.table.press(button)

    def put(self, piece, cell):
        self.note(f"puts {piece} on {cell}")
        self.take_up([piece])
        super().put(piece, cell)

    def take_up(self, pieces):
        """One that was askew is lifted like any other."""
        if self.unfelt in pieces:
            self.table.hands.place(self.where[self.unfelt])
            self.unfelt = None

    def was_told(self, pattern):
        return re.search(pattern, self.heard)

    def play_from_a_new_board(self):
        """Returns the piece whose colour the board celebrates in."""
        self.look()
        while not self.was_told(f"how about {self.game.display_title.lower()}"):
            self.press("next")
            self.look()
        self.press("ok")
        self.look()
        assert self.was_told("stand your"), self.transcript
        for piece in self.pieces:
            self.put(piece, *self.doing("blinking", self.game.colour_of(piece)))
        for _ in range(MOST_DEEDS):
            self.look()
            if winner := self.celebrated():
                return winner
            if self.unfelt and not self.was_told(PLAY_GOES_ON):
                self.wait_to_be_told()
            elif self.was_told("to stop, press undo"):
                self.press("undo")
            elif not self.obey():
                self.err() if self.is_under_way() and self.random.random() < self.mistakes else self.go_on()
        raise AssertionError("\n".join(["the board never led to a winner:", *self.transcript[-40:]]))

    def obey(self):
        """A piece that is left in the hand goes back on the light that breathes in its colour."""
        has_obeyed = super().obey()
        for piece in [piece for piece in self.pieces if piece not in self.where]:
            self.look()
            colour = self.game.colour_of(piece)
            self.put(piece, (self.doing("blinking", colour) or self.doing("waving", colour) or [None])[0])
        return has_obeyed

    def go_on(self):
        """Where nothing invites them, they wait."""
        if self.lamp("ok") == "blinking" or "press ok" in self.last_heard:
            self.press("ok")

    def err(self):
        kind, piece = self.random.choice(MISTAKES), self.random.choice(self.pieces)
        self.made[kind] += 1
        alone = list(self.where.values()).count(self.where.get(piece)) == 1
        if kind == "hesitates":
            self.note("looks out of the window")
            self.table.wait(15_000)
        elif kind == "off the reed" and alone and not self.unfelt:
            self.note(f"lifts {piece}, and sets it down askew")
            self.table.hands.lift(self.where[piece])
            self.unfelt = piece
        elif kind.startswith("wrong") and alone:
            dark = [cell for cell in self.layout.cells.values() if cell not in self.seen]
            self.put(piece, self.random.choice([cell for cell in dark if cell not in self.where.values()]))
        elif kind in ("undo", "hint", "rune", "next"):
            self.press(kind)

    def wait_to_be_told(self):
        if self.was_told("wiggle|where the light blinks|down on a light"):
            self.note(f"wiggles {self.unfelt}")
            self.take_up([self.unfelt])
        elif self.was_told("all wrong, press undo"):
            self.press("undo")


class KiwetinListener(Listening, Child):
    pass


class WicketListener(Listening, WicketChild):
    """One step at a time towards something that twinkles, for as long as there are green lights."""

    def carry(self, pieces, cell):
        self.note(f"moves {' and '.join(pieces)} to {cell}")
        self.take_up(pieces)
        super().carry(pieces, cell)

    def go_on(self):
        movers = [piece for piece in self.pieces if self.lamp(piece) == "waving"]
        if self.was_told("purple light"):
            self.press("hint")  # They have seen enough of it.
        elif asked := self.doing("see-saw", cues.WHITE):
            self.press("ok" if any(cell in asked for cell in self.where.values()) else "next")
        elif not (movers and self.may_go()) or "press ok" in self.last_heard:
            super().go_on()
        else:
            self.step_on(*movers)

    def step_on(self, me):
        board, here = self.game.board, self.where[me]
        goals = [cell for cell in self.doing("twinkling") if cell != here] or [board.doors[me]]
        far = distances(board, min(goals, key=lambda goal: (distances(board, here)[goal], goal)))
        try:
            self.step(me, far, self.may_go())
        except AssertionError:  # The way is not lit.
            super().go_on()


def listener_at(table, name, pieces=None, **options):
    game = next(game for game in table.shell.snapshot().games if game.rules.name == name)
    kind = WicketListener if name == "wicket" else KiwetinListener
    return kind(table, game, pieces or game.rules.pieces[:2], **options)
