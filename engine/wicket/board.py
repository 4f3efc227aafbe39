"""The rocks, doors and outlines of a Wicket layout, checked so that everyone can win."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from engine.layout import cell_in, cells_in
from userfiles.tables import Table

EWOKS = ("wicket", "latara", "paploo", "kneesaa")
CARDS = ("wagon", "pony", "vine", "ox", "glider")
FOODS = ("berries", "nuts", "pears", "mushrooms", "honey")
MOST_STEPS_ON_OFFER = 30
"""From one rock, and for all five cards. The work of a turn grows as the cube of this."""


@dataclass(frozen=True, eq=False)
class WicketBoard:
    """Where Ewoks may walk and cards may ride, in one layout."""

    rings: tuple[tuple[str, ...], ...]
    trails: tuple[tuple[str, ...], ...]
    """The layout's `paths`: rows of rocks that, unlike rings, do not close."""
    doors: Mapping[str, str]
    """Ewok to door, clockwise round the table."""
    paths: Mapping[str, tuple[str, ...]]
    """From each rock, door and outline end, where an Ewok can step: onto an end only if the card is there."""
    outlines: Mapping[str, Mapping[str, tuple[str, ...]]]
    """Card to space to the spaces next to it."""
    middles: Mapping[str, str]
    card_area: Mapping[str, str]
    """Space to the card whose outline it lies in."""
    docks: Mapping[str, str]
    """Outline end to rock."""
    foods: Mapping[str, str]
    """Space to food."""
    spaces: tuple[str, ...]


class _Reader:
    """Builds a board from a layout file, and names the line of each mistake."""

    def __init__(self, data: Table) -> None:
        self.data = data
        self.parts: dict[str, str] = {}
        self.rocks: set[str] = set()
        self.paths: dict[str, list[str]] = {}

    def claim(self, table: Table, key: str, cells: list[str]) -> None:
        for cell in cells:
            if cell in self.parts:
                raise table.error(
                    key, f"{cell} is in {self.parts[cell]} already, so cannot be in {table.name(key)}."
                )
            self.parts[cell] = table.name(key)

    def link(self, one: str, other: str) -> None:
        for here, there in ((one, other), (other, one)):
            if there not in self.paths.setdefault(here, []):
                self.paths[here].append(there)

    def rock(self, table: Table, key: str, cell: str) -> str:
        if cell not in self.rocks:
            cause = f"{table.name(key)} must lead to a rock, and {cell} is in no ring or path."
            raise table.error(key, cause)
        return cell

    def rows(self, key: str, *, closed: bool) -> tuple[tuple[str, ...], ...]:
        """The rings, or the paths. Where two of them name the same rock, they meet."""
        table, rows = self.data.table(key, required=False), []
        for name in table:
            row = cells_in(table, name, once=closed)
            if len(row) < (2 if closed else 1):
                raise table.error(
                    name, f"{table.name(name)} needs {'two rocks' if closed else 'a rock'} at least."
                )
            self.claim(table, name, [cell for cell in dict.fromkeys(row) if cell not in self.rocks])
            self.rocks.update(row)
            for one, other in pairwise([*row, row[0]] if closed else row):
                if one == other:
                    raise table.error(
                        name, f"{table.name(name)} leads from {one} to itself. Name it once there."
                    )
                self.link(one, other)
            rows.append(tuple(row))
        return tuple(rows)

    def doors(self) -> dict[str, str]:
        table, doors = self.data.table("doors"), {}
        table.only(*EWOKS)
        for ewok in dict.fromkeys([*table, *EWOKS]):
            cells = cells_in(table, ewok)
            if len(cells) != 2:
                raise table.error(ewok, f"{table.name(ewok)} needs two cells: the door, then its rock.")
            self.claim(table, ewok, cells[:1])
            self.link(cells[0], self.rock(table, ewok, cells[1]))
            doors[ewok] = cells[0]
        return doors

    def outline(self, table: Table) -> tuple[str, dict[str, tuple[str, ...]], dict[str, str]]:
        """A row of `spaces`, or a `centre` with `arms`. Returns the middle, the links and the docks."""
        table.only("spaces", "centre", "arms", "docks")
        if "centre" in table:
            middle, ends = cell_in(table, "centre"), cells_in(table, "arms")
            self.claim(table, "arms", [middle, *ends])
            links = {middle: tuple(ends), **dict.fromkeys(ends, (middle,))}
        else:
            row = cells_in(table, "spaces")
            if len(row) < 3 or len(row) % 2 == 0:
                raise table.error("spaces", f"{table.name('spaces')} needs a middle: give 3, 5 or 7 spaces.")
            self.claim(table, "spaces", row)
            middle, ends = row[len(row) // 2], [row[0], row[-1]]
            links = {cell: (*row[max(n - 1, 0) : n], *row[n + 1 : n + 2]) for n, cell in enumerate(row)}
        rocks = [self.rock(table, "docks", cell) for cell in cells_in(table, "docks")]
        if len(rocks) != len(ends) or len(ends) < 2:
            raise table.error(
                "docks", f"{table.name('docks')} needs one rock for each end, and two ends at least."
            )
        for end, rock in zip(ends, rocks, strict=True):
            self.link(end, rock)
        return middle, links, dict(zip(ends, rocks, strict=True))

    def foods(self, doors: Mapping[str, str]) -> dict[str, str]:
        table = self.data.table("foods")
        table.only(*FOODS)
        foods: dict[str, str] = {}
        for food in FOODS:
            cell = cell_in(table, food)
            if cell not in self.parts or cell in doors.values() or cell in foods:
                raise table.error(
                    food, f"{food} cannot lie on {cell}. Give it a rock or outline space of its own."
                )
            foods[cell] = food
        return foods


@lru_cache(maxsize=8)
def read_board(data: Table) -> WicketBoard:
    reader = _Reader(data)
    rings, trails = reader.rows("rings", closed=True), reader.rows("paths", closed=False)
    if not reader.rocks:
        raise data.error(None, "this board has no rocks. List them under [paths] or [rings].")
    doors = reader.doors()
    cards = data.table("cards")
    cards.only(*CARDS)
    read = {card: reader.outline(cards.table(card)) for card in CARDS}
    board = WicketBoard(
        rings=rings,
        trails=trails,
        doors=doors,
        paths={space: tuple(onward) for space, onward in reader.paths.items()},
        outlines={card: links for card, (_, links, _) in read.items()},
        middles={card: middle for card, (middle, _, _) in read.items()},
        card_area={space: card for card, (_, links, _) in read.items() for space in links},
        docks={end: rock for _, _, docks in read.values() for end, rock in docks.items()},
        foods=reader.foods(doors),
        spaces=tuple(reader.parts),
    )
    _require_few_steps(board, data)
    _require_a_win(board, data)
    return board


def _require_few_steps(board: WicketBoard, data: Table) -> None:
    card_steps = sum(max(map(len, outline.values())) for outline in board.outlines.values())
    busiest = max(board.paths, key=lambda space: len(board.paths[space]))
    steps = len(board.paths[busiest]) + card_steps
    if steps > MOST_STEPS_ON_OFFER:
        cause = f"on {busiest} a player could have {steps} steps to choose from"
        advice = "Give the cards fewer arms, or that rock fewer paths and docks."
        key = "paths" if board.trails and steps > 2 * card_steps else "cards"
        raise data.error(key, f"{cause}; the limit is {MOST_STEPS_ON_OFFER}. {advice}")


def _require_a_win(board: WicketBoard, data: Table) -> None:
    """Every step can be retraced, so whoever can reach each food can also get home."""
    for ewok, door in board.doors.items():
        within = distances(board, door)
        if within.keys().isdisjoint(board.foods):
            cause = f"{ewok} can reach no food from the door on {door}, so could never win."
            raise data.table("doors").error(ewok, f"{cause} Add a path or a dock.")
        for space, food in board.foods.items():
            if space not in within:
                cause = f"{ewok} can never reach the {food} on {space}, so could never win."
                raise data.table("foods").error(food, f"{cause} Add a path or a dock.")


def distances(board: WicketBoard, start: str) -> dict[str, int]:
    """Steps from `start` to each space that can be reached, if every card were waiting where it is needed."""
    steps, queue = {start: 0}, [start]
    for space in queue:
        rides = board.outlines[board.card_area[space]][space] if space in board.card_area else ()
        for onward in (*board.paths.get(space, ()), *rides):
            if onward not in steps:
                steps[onward] = steps[space] + 1
                queue.append(onward)
    return steps
