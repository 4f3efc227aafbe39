"""What the model players mean to do. Nothing here looks at the board."""

from functools import cache

from controller.games.kiwetin.advisor_odds import passable_shuffle
from controller.plugins.registry import built_in_layout
from engine.kiwetin.box import PAWNS, RUNES, read_box
from engine.turns import reaches
from engine.wicket.board import distances
from engine.wicket.rules import ALL_FOODS, foods_in

WANDERING = 0.25
"""The share of Wicket turns that are any legal turn at all, rather than one that leads to food."""

steps_from = cache(distances)


def goals(rules, state, seat):
    lacking = foods_in(ALL_FOODS & ~state.foods[seat - 1])
    spaces = [space for space, food in rules.board.foods.items() if food in lacking]
    return spaces or [rules.board.doors[rules.ewoks[seat - 1]]]


def wicket_turns(rules, state):
    """Nobody who can walk home stops to move a card first."""
    turns = [reach for reach in reaches(rules, state) if reach.whole]
    quickest_win = min(
        (turn for turn in turns if turn.state.winner), key=lambda turn: turn.steps, default=None
    )
    return [turn for turn in turns if not turn.state.winner or turn is quickest_win]


def choose_turn(rules, state, turns, random, wandering=WANDERING):
    if random.random() < wandering:
        return random.choice(turns)
    seat = state.turn

    @cache
    def worth(won, foods, space):
        after = state._replace(foods=(foods,) * len(state.foods))
        nearest = min(steps_from(rules.board, goal)[space] for goal in goals(rules, after, seat))
        return won, foods.bit_count(), -nearest

    scores = [worth(t.state.winner is not None, t.state.foods[seat - 1], t.places[seat - 1]) for t in turns]
    best = max(scores)
    return random.choice([turn for turn, score in zip(turns, scores, strict=True) if score == best])


def new_record(game, random):
    """The set-up lines of a game with any number of players."""
    if game == "wicket":
        ewoks = random.sample(["wicket", "latara", "paploo", "kneesaa"], random.randint(2, 4))
        rule = ["rule honey mover-only"] * (random.random() < 0.2)
        return "\n".join(["game wicket", *rule, *(f"player {ewok}" for ewok in ewoks)])
    layout = built_in_layout("kiwetin")
    box, seats = read_box(layout.data), random.randint(2, 6)
    players = zip(random.sample(PAWNS, seats), random.sample(["ki", "we", "tin"] * 2, seats), strict=True)
    deck = random.sample(RUNES, 3 * seats, counts=box.runes)
    return "\n".join(
        [
            "game kiwetin",
            *["rule flower-grab on"] * (random.random() < 0.2),
            *(f"player {pawn} {character}" for pawn, character in players),
            *(f"tile {space} {kind}" for space, kind in passable_shuffle(layout, random).items()),
            *(f"hand {n + 1} {' '.join(deck[3 * n : 3 * n + 3])}" for n in range(seats)),
        ]
    )
