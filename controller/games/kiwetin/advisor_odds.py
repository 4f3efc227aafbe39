"""How long each Kiwetin pawn still needs, worked out from the rules, the dice and the tiles on the table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from engine.kiwetin.box import NATURAL, grab_outcome, read_box
from engine.kiwetin.race import KiwetinState
from engine.kiwetin.rules import KiwetinRules, shuffled_tiles
from reedlight import Action, Layout, Player

SWEEPS = 12
WHIRLED = -0.5
"""What a Whirlwind leaves of a lead: between two players it turns it round, among more it scatters it."""
MOST_SHUFFLES = 20

Tiles = tuple[str | None, ...]
Outcomes = Iterator[tuple[KiwetinState, float]]


class Pace(NamedTuple):
    """For each space, from a roll there."""

    turns: list[float]
    """The turns that the pawn can expect to need."""
    keeps: list[float]
    """How much of a lead stays with the pawn's holder, given the Whirlwinds on its way."""
    furthest: list[int]
    """The furthest space that the move may end on."""


@lru_cache(maxsize=32)
def _throws(layout: Layout, target: int) -> list[tuple[Action, float]]:
    """The grabs for a target, or with none the rolls. Throws that act alike count as one."""
    rules = KiwetinRules.sample(layout)
    alike: dict[object, tuple[Action, float]] = {}
    for action, odds in rules.chances(rules.start()._replace(grabs_due=bool(target))).items():
        effect = grab_outcome(action[1:], target) if target else action
        example, so_far = alike.get(effect, (action, 0.0))
        alike[effect] = example, so_far + float(odds)
    return list(alike.values())


def after_grabs(rules: KiwetinRules, state: KiwetinState, odds: float = 1) -> Outcomes:
    """Where the grabs that are due may lead."""
    if not state.grabs_due:
        yield state, odds
        return
    for action, chance in _throws(rules.layout, state.target):
        yield from after_grabs(rules, rules.play(state, action)[0], odds * chance)


def after_move(rules: KiwetinRules, state: KiwetinState) -> Outcomes:
    """Where a roll and its grabs may lead, or just the grabs if the roll has been made."""
    if state.grabs_due or state.winner:
        yield from after_grabs(rules, state)
        return
    for action, chance in _throws(rules.layout, 0):
        yield from after_grabs(rules, rules.play(state, action)[0], chance)


def _alone(
    layout: Layout, tiles: Tiles, character: str, house: Mapping[str, str]
) -> tuple[KiwetinRules, KiwetinState]:
    """The second pawn only stands by, so that the turn can pass and a Whirlwind shows."""
    players = [Player(piece, character) for piece in KiwetinRules.pieces[:2]]
    rules = KiwetinRules(layout, players, {"runes": "off", **house})
    return rules, rules.start()._replace(tiles=tiles)


@lru_cache(maxsize=2 * len(NATURAL))
def pace(layout: Layout, tiles: Tiles, character: str, flower_grab: str = "off") -> Pace:
    (rules, start), flower = _alone(layout, tiles, character, {"flower-grab": flower_grab}), len(tiles) - 1
    ends: list[dict[int, float]] = [defaultdict(float) for _ in range(flower)]
    costs, kept = [0.0] * flower, [0.0] * flower
    for space in range(flower):
        for after, odds in after_move(rules, start._replace(at=(space, 0))):
            # After Mush; and after a Whirlwind, which hands the pawn to the seat that plays next.
            goes_again = after.pawn_in_turn == 0
            ends[space][after.at[0]] += odds
            costs[space] += odds * (1 if after.winner else 1 - goes_again + (0 in after.webbed))
            kept[space] += odds * (1 if after.plays == start.plays else WHIRLED)
    turns, keeps = [0.0] * (flower + 1), [1.0] * (flower + 1)
    for space in [*reversed(range(flower))] * SWEEPS:
        turns[space] = costs[space] + sum(odds * turns[end] for end, odds in ends[space].items())
        keeps[space] = kept[space] * sum(odds * keeps[end] for end, odds in ends[space].items())
    return Pace(turns, keeps, [*map(max, ends), flower])


def passable(layout: Layout, tiles: dict[int, str], race: str = "full") -> bool:
    """Whether every character can reach the flower from everywhere. Gusts and Squalls can make a wall."""
    flower = read_box(layout.data).flower
    spread = tuple(map(tiles.get, range(flower + 1)))
    races = {character: _alone(layout, spread, character, {"race": race}) for character in NATURAL}
    return all(
        any(n + move not in tiles for move in _sure_moves(layout, character)) or _gets_on(rules, start, n)
        for character, (rules, start) in races.items()
        for n in range(rules.start_space, flower)
    )


@lru_cache(maxsize=32)
def _sure_moves(layout: Layout, character: str) -> list[int]:
    """How far a pawn can go and stay there, if it lands on no tile."""
    rules, start = _alone(layout, (None,) * (read_box(layout.data).flower + 1), character, {})
    landings = (rules.play(start, roll)[0] for roll, _ in _throws(layout, 0))
    return [
        landed.at[0]
        for landed in landings
        if landed.at[0] and any(after.at == landed.at for after, _ in after_grabs(rules, landed))
    ]


def _gets_on(rules: KiwetinRules, start: KiwetinState, space: int) -> bool:
    """Whether any run of dice leads beyond `space`, if need be by going back first."""
    queue = [space]
    for here in queue:
        for after, _ in after_move(rules, start._replace(at=(here, 0))):
            if after.at[0] > space:
                return True
            if after.at[0] not in queue:
                queue.append(after.at[0])
    return False


def passable_shuffle(layout: Layout, random: Random, race: str = "full") -> dict[int, str]:
    """Shuffled tiles that make no wall; no tiles at all, if the box holds little else."""
    box = read_box(layout.data)
    shuffles = (shuffled_tiles(box, random, box.start_of(race)) for _ in range(MOST_SHUFFLES))
    return next((tiles for tiles in shuffles if passable(layout, tiles, race)), {})
