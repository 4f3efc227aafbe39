"""Ways of getting pieces from here to there, through magnets alone."""

from userfiles.cells import cell_at, coordinates

HABITS = (
    "straight",
    "tapping",
    "sliding",
    "any order",
    "both hands",
    "putting back",
    "changing mind",
    "holding a minute",
    "starting at once",
    "rider apart",
    "shared reads empty",
    "knocking over",
    "bouncing",
    "overlapping",
    "pausing",
)
MIXED = "all mixed"
NEVER_OK = "at once, and ignoring the OK lamp"


def cells_between(start, end):
    (x0, y0), (x1, y1) = coordinates(start), coordinates(end)
    steps = max(abs(x1 - x0), abs(y1 - y0))
    return [
        cell_at(round(x0 + (x1 - x0) * n / steps), round(y0 + (y1 - y0) * n / steps)) for n in range(1, steps)
    ]


class Fingers:
    """Knows where each piece really is, which the board does not."""

    def __init__(self, table, random, where):
        self.table, self.random, self.where = table, random, dict(where)
        self.habits = set()
        self.saw_fixing = False
        self._off_reed = set()
        self._landing = None
        """With overlapping hands, the latest landing is held back until it is known what comes next."""
        self.next_hand_is_early = False

    def _land(self):
        landing, self._landing, self.next_hand_is_early = self._landing, None, False
        if landing:
            self._set_down(*landing)

    def wait(self, least, most=None):
        self._land()
        self.table.wait(self.random.randint(least, most or least))
        self.saw_fixing |= self.table.mode == "fixing"

    def _touch(self, cell):
        """A piece that comes or goes may nudge the others off their reed, or back onto it."""
        hands = self.table.hands
        if cell in self._off_reed:
            self._off_reed.discard(cell)
            hands.stick(cell, "free")

    def _nudge(self, cell):
        if "shared reads empty" in self.habits and self.random.random() < 0.5:
            self._off_reed.add(cell)
            self.table.hands.stick(cell, "open")

    def _bounce(self, cell, first, second):
        for _ in range(self.random.randint(1, 3) if "bouncing" in self.habits else 0):
            self.wait(1, 40)
            first(cell)
            self.wait(1, 40)
            second(cell)

    def lift(self, pieces):
        hands, cell, late = self.table.hands, self.where[pieces[0]], None
        if self.next_hand_is_early and self._landing:
            if self._landing[1] == cell:  # Nobody takes a piece out of another's hand.
                self.wait(100, 400)
            late, self._landing = self._landing, None
        self._land()
        for piece in pieces:
            hands.lift(self.where.pop(piece))
        if cell not in self.where.values():
            self._touch(cell)
        elif cell not in self._off_reed:
            self._nudge(cell)
        self._bounce(cell, hands.place, hands.lift)
        if late:
            self.wait(30, 400)
            self._set_down(*late)

    def place(self, pieces, cell, *, for_good=True):
        self._land()
        self._landing = pieces, cell, for_good and cell in self.where.values()
        self.where.update(dict.fromkeys(pieces, cell))
        if "overlapping" not in self.habits:
            self._land()

    def _set_down(self, pieces, cell, joins):
        hands = self.table.hands
        self._touch(cell)
        for _ in pieces:
            hands.place(cell)
        if joins:
            self._nudge(cell)
        self._bounce(cell, hands.lift, hands.place)

    def carry(self, pieces, cell):
        start = self.where[pieces[0]]
        self.lift(pieces)
        way = cells_between(start, cell)
        free = [passed for passed in way if passed not in self.where.values()]
        pause = self.random.choice(free) if free and "pausing" in self.habits else None
        for passed in way if "sliding" in self.habits else filter(None, [pause]):
            self.wait(10, 80)
            self.table.hands.place(passed)
            self.wait(*((550, 1500) if passed == pause else (20, 300)))
            self.table.hands.lift(passed)
        if "holding a minute" in self.habits and self.random.random() < 0.5:
            self.wait(60_000)
        self.wait(150, 700)
        self.place(pieces, cell)

    def fidget(self, own):
        """Pick up one of `own` and put it back, or knock anything over and stand it up."""
        if "putting back" in self.habits:
            piece = self.random.choice(own)
            cell = self.where[piece]
            self.lift([piece])
            self.wait(200, 5000)
            self.place([piece], cell, for_good=False)
            self.wait(200, 3000)
        if "knocking over" in self.habits and self.random.random() < 0.5:
            piece = self.random.choice(sorted(self.where))
            cell = self.where[piece]
            self.lift([piece])
            self.wait(500, 6000)
            self.place([piece], cell, for_good=False)
            self.wait(200, 1000)

    def go_to(self, target, *, together=True):
        """Move every piece that is not where `target` says, straight there."""
        groups = {}
        for piece, cell in target.items():
            if self.where[piece] != cell:
                groups.setdefault((self.where[piece], cell, together or piece), []).append(piece)
        moves = [(pieces, key[1]) for key, pieces in groups.items()]
        if self.habits & {"any order", "rider apart", "both hands"}:
            self.random.shuffle(moves)
        while moves:
            if "both hands" in self.habits and len(moves) > 1:
                pair, moves = moves[:2], moves[2:]
                for pieces, _ in pair:
                    self.lift(pieces)
                    self.wait(0, 60)
                self.wait(200, 700)
                for pieces, cell in self.random.sample(pair, 2):
                    self.place(pieces, cell)
                    self.wait(0, 60)
            else:
                self.carry(*moves.pop(0))
            if moves:
                self.wait(*((2500, 6000) if "rider apart" in self.habits else (200, 1500)))

    def nudge_back(self, cells):
        """The lights ask for a piece that is there already, so wiggle whatever may be off its reed."""
        for cell in sorted(self._off_reed) if cells else ():
            self._touch(cell)
            self.wait(700)

    def obey_lights(self, target):
        """Stand every piece squarely where it belongs."""
        habits, self.habits = self.habits, set()
        for cell in list(self._off_reed):
            self._touch(cell)
        self.go_to(target)
        self.habits = habits
        self.wait(700)
