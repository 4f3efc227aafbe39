"""What comes in a Kiwetin box, as a layout file gives it: the track, dice, tiles and Rünes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.kiwetin.deck import EFFECTS, MAX_COPIES, Rune, read_deck
from engine.layout import cells_in
from userfiles.tables import Table
from userfiles.text import one_of, whole_number

PAWNS = ("red", "blue", "green", "yellow", "purple", "white")
NATURAL = {"ki": 1, "we": 2, "tin": 3}
TILES = ("breeze", "zephyr", "gust", "squall", "web", "mush", "strong", "rotten", "rune", "whirlwind")
LONG_NAMES = {
    "spider web": "web",
    "bouncy mush": "mush",
    "strong branch": "strong",
    "rotten branch": "rotten",
}
PUSHES = {"breeze": 1, "zephyr": 2, "gust": -1, "squall": -2}
RUNES = tuple(EFFECTS)
"""The built-in ones."""
X = "x"
CROSSES = ("×", "✕", "✖", "✗", "✘", "❌")
"""Other ways to type it."""
GRAB_FACES = ("1", "2", "3", "4", "5", "6", X)
GRAB_LAMPS = ("left", "right", "third", "fourth")
"""How the names of each grab die's lamps begin."""
PIPS = 6
FEWEST_GRAB_DICE = 2
HAND_SIZE = 3
MAX_FACES = 20
SHORTEST_TRACK = 8
SHORT_RACE = 0.42
"""As a share of the track."""
_OTHER_WORDS = ("start", "flower", "roll", "grab", "ok", "tiles", "cards", "dice", "unseen", "now", "over")
"""Of spaces, dice, lamps and messages."""


@dataclass(frozen=True, eq=False)
class Box:
    """The parts of one Kiwetin set."""

    flower: int
    move_die: tuple[int, ...]
    grab_dice: tuple[tuple[str, ...], ...]
    tiles: Mapping[str, int]
    """Kind to copies."""
    quick_start: Mapping[int, str]
    deck: Mapping[str, Rune]
    """Every kind of Rüne, by its word."""

    @property
    def runes(self) -> tuple[int, ...]:
        """Copies of each kind in `deck`."""
        return tuple(rune.copies for rune in self.deck.values())

    def start_of(self, race: str) -> int:
        """A short race begins further on, on a space that has no tile printed on it."""
        if race == "full":
            return 0
        nearest = round(self.flower * (1 - SHORT_RACE))
        return next((n for n in range(nearest, self.flower) if n not in self.quick_start), nearest)

    @property
    def grips(self) -> list[str]:
        """The Rünes in the box that can hold a grab."""
        return [card for card, rune in self.deck.items() if rune.copies and "grip" in rune.effects]

    @property
    def pip_lamps(self) -> list[str]:
        """Those of all the grab dice, in the order in which they count."""
        return [f"{die}{pip}" for die in GRAB_LAMPS[: len(self.grab_dice)] for pip in range(1, PIPS + 1)]


def holds(dice: Sequence[str], target: int) -> bool:
    """Each red X cancels one die that reaches the target."""
    return len(_reaching(dice, target)) > dice.count(X)


def grab_outcome(dice: Sequence[str], target: int) -> str:
    """`sails` needs a pair among the dice that reach the target, and `headwind` two red X."""
    if not holds(dice, target):
        return "headwind" if dice.count(X) > 1 else "fall"
    reaching = _reaching(dice, target)
    return "sails" if len(set(reaching)) < len(reaching) else "held"


def _reaching(dice: Sequence[str], target: int) -> list[str]:
    return [face for face in dice if face != X and int(face) >= target]


def _is_taken(word: str) -> bool:
    """A Rüne shares records, lamps and the page's key with all these."""
    is_a_lamp = re.fullmatch(rf"(seat|die|{'|'.join(GRAB_LAMPS)})[0-9]+", word)
    return bool(is_a_lamp) or word.replace("-", " ") in (*PAWNS, *NATURAL, *TILES, *LONG_NAMES, *_OTHER_WORDS)


def _faces(dice: Table, die: str, known: tuple[str, ...]) -> tuple[str, ...]:
    faces = dice.words(die)
    if not 1 <= len(faces) <= MAX_FACES:
        raise dice.error(die, f"{dice.name(die)} needs 1 to {MAX_FACES} faces.")
    with dice.blame(die):
        return tuple(one_of("face", X if face in CROSSES else face, known) for face in faces)


def _grab_dice(dice: Table) -> tuple[tuple[str, ...], ...]:
    keys = [f"grab{number}" for number in range(1, len(GRAB_LAMPS) + 1)]
    for key in dice:
        if key not in keys and re.fullmatch("grab[1-9][0-9]*", key):
            raise dice.error(key, f"the limit is {len(keys)} grab dice. Remove {dice.name(key)}.")
    dice.only("move", *keys)
    count = max([FEWEST_GRAB_DICE, *(number for number, key in enumerate(keys, 1) if key in dice)])
    return tuple(_faces(dice, key, GRAB_FACES) for key in keys[:count])


def _tiles(table: Table) -> dict[str, int]:
    table.accept(LONG_NAMES)
    table.only(*TILES)
    return {kind: table.integer(kind, 0, MAX_COPIES, 0) for kind in TILES}


def _quick_start(table: Table, flower: int) -> dict[int, str]:
    table.accept(LONG_NAMES)
    table.only(*TILES)
    tiles: dict[int, str] = {}
    for kind in table:
        for word in table.words(kind):
            with table.blame(kind):
                space = whole_number("a tile's space", word, 1, flower - 1)
            if tiles.setdefault(space, kind) != kind:
                raise table.error(kind, f"space {space} has the {tiles[space]} tile already. Choose another.")
    return dict(sorted(tiles.items()))


@lru_cache(maxsize=8)
def read_box(data: Table) -> Box:
    flower = len(cells_in(data, "track")) - 1
    if flower + 1 < SHORTEST_TRACK:
        raise data.error("track", f"the track needs {SHORTEST_TRACK} spaces at least.")
    dice = data.table("dice")
    box = Box(
        flower=flower,
        grab_dice=_grab_dice(dice),
        move_die=tuple(map(int, _faces(dice, "move", GRAB_FACES[:-1]))),
        tiles=_tiles(data.table("tiles")),
        quick_start=_quick_start(data.table("quick-start", required=False), flower),
        deck=read_deck(data, _is_taken),
    )
    # Only Headwind takes back more than the natural movement gave, and it takes one space.
    if max(box.move_die) == 1 and sum(set(die) == {X} for die in box.grab_dice) > 1:
        raise dice.error(
            "grab1", "with these dice every move is blown back, so nobody could win. Add a number."
        )
    return box
