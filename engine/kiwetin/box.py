"""What comes in a Kiwetin box, as a layout file gives it: the track, dice, tiles and Rünes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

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
RUNES = ("tailwind", "crosswind", "grip", "snare", "join", "swap", "trade")
AIMED_RUNES = ("crosswind", "snare", "join", "swap", "trade")
X = "x"
GRAB_FACES = ("1", "2", "3", "4", "5", "6", X)
HAND_SIZE = 3
MAX_FACES = 20
MAX_COPIES = 50
SHORTEST_TRACK = 8


@dataclass(frozen=True, eq=False)
class Box:
    flower: int
    move_die: tuple[int, ...]
    grab_dice: tuple[tuple[str, ...], tuple[str, ...]]
    tiles: Mapping[str, int]
    """Kind to copies."""
    quick_start: Mapping[int, str]
    runes: tuple[int, ...]
    """Copies of each of RUNES."""


def holds(dice: tuple[str, str], target: int) -> bool:
    """A red X spoils the grab, however high the other die."""
    return X not in dice and max(map(int, dice)) >= target


def _faces(dice: Table, die: str, known: tuple[str, ...]) -> tuple[str, ...]:
    faces = dice.words(die)
    if not 1 <= len(faces) <= MAX_FACES:
        raise dice.error(die, f"{dice.name(die)} needs 1 to {MAX_FACES} faces.")
    with dice.blame(die):
        return tuple(one_of("face", face, known) for face in faces)


def _copies(table: Table, kinds: tuple[str, ...]) -> dict[str, int]:
    table.accept(LONG_NAMES)
    table.only(*kinds)
    return {kind: table.integer(kind, 0, MAX_COPIES, 0) for kind in kinds}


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
    dice.only("move", "grab1", "grab2")
    box = Box(
        flower=flower,
        move_die=tuple(map(int, _faces(dice, "move", GRAB_FACES[:-1]))),
        grab_dice=(_faces(dice, "grab1", GRAB_FACES), _faces(dice, "grab2", GRAB_FACES)),
        tiles=_copies(data.table("tiles"), TILES),
        quick_start=_quick_start(data.table("quick-start", required=False), flower),
        runes=tuple(_copies(data.table("runes"), RUNES).values()),
    )
    # Only Headwind takes back more than the natural movement gave, and it takes one space.
    if max(box.move_die) == 1 and all(set(die) == {X} for die in box.grab_dice):
        raise dice.error(
            "grab1", "with these dice every move is blown back, so nobody could win. Add a number."
        )
    return box
