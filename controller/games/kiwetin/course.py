"""The guided game of Kiwetin, for any box: the dice and the tiles are laid on so that each rule comes up."""

from itertools import chain, repeat

from engine.kiwetin.box import PAWNS, grab_outcome, read_box
from engine.kiwetin.race import KiwetinState
from engine.kiwetin.rules import KiwetinRules
from reedlight import Action, Layout, Player
from reedlight.questions import Course, Seating

PLAYERS = (Player(PAWNS[0], "ki"), Player(PAWNS[1], "we"))
HOUSE = {"runes": "off"}
CHILD = 1
MOVES = (
    (None, "held"),
    (None, "fall"),
    ("breeze", "held"),
    ("gust", "sails"),
    ("strong", "held"),
    ("web", "held"),
    ("mush", "held"),
    (None, "headwind"),
)
"""For each roll, the tile that it lands on and how its grab ends."""


def course(layout: Layout) -> Course:
    """The child's pawn starts as near the flower as leaves room for all the moves."""
    rules = KiwetinRules(layout, PLAYERS, HOUSE)
    for start in reversed(range(read_box(layout.data).flower)):
        arranged, steps = _race(rules, start)
        if sum(action[0] == "roll" for action, _ in steps) > len(MOVES):
            break
    return Course(Seating(PLAYERS, {}, arranged, HOUSE), steps)


def _race(rules: KiwetinRules, start: int) -> tuple[list[Action], list[tuple[Action, str]]]:
    arranged: list[Action] = [("at", PLAYERS[0].piece, str(start))]
    state, steps = rules.arrange(rules.start(), arranged[0]), list[tuple[Action, str]]()
    landed_on = set(state.at)
    for number, (tile, outcome) in enumerate(chain(MOVES, repeat((None, "held")))):
        roll, space = _roll(rules, state, number, landed_on)
        # No pawn has been there yet, so the tile can have lain there from the start.
        if tile and space not in landed_on and space < rules.box.flower:
            arranged.append(("tile", str(space), tile))
            state = rules.arrange(state, arranged[-1])
        action: Action | None = roll
        while action:
            steps.append((action, f"guided.{_lesson(rules, state, action, steps)}"))
            state, events = rules.play(state, action)
            landed_on |= {int(event.path[-1]) for event in events}
            action = _grab(rules, state, outcome) if state.grabs_due else None
        if state.winner:
            break
    return arranged, steps


def _roll(rules: KiwetinRules, state: KiwetinState, number: int, landed_on: set[int]) -> tuple[Action, int]:
    """The die's faces come in turn, but one that leads to a fresh space is preferred."""
    pawn, faces = state.pawn_in_turn, sorted(set(rules.box.move_die))
    unrolled, first = state.at[pawn] + state.natural(pawn), number % len(faces)
    face = min(faces[first:] + faces[:first], key=lambda face: unrolled + face in landed_on)
    return ("roll", str(face)), unrolled + face


def _grab(rules: KiwetinRules, state: KiwetinState, outcome: str) -> Action:
    throws = rules.throws(state)
    return next((throw for throw in throws if grab_outcome(throw[1:], state.target) == outcome), throws[0])


def _lesson(rules: KiwetinRules, state: KiwetinState, action: Action, steps: list[tuple[Action, str]]) -> str:
    said = {key for _, key in steps}
    if action[0] == "grab":
        return "grab" if "guided.first-grab" in said else "first-grab"
    if state.turn != CHILD:
        return "friend" if "guided.first-friend" in said else "first-friend"
    return "first" if not steps else "last" if rules.play(state, action)[0].winner else "again"
