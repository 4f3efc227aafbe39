"""Where a turn ends when the same seat plays next, for UNDO and for `balance`."""

from fractions import Fraction
from typing import ClassVar, NamedTuple

import pytest

import reedlight
from controller.bots.balance.trials import outcome_of
from engine.layout_file import parse_layout
from engine.match import Match
from reedlight import Event
from testkit.table import KIWETIN, open_table
from tests.games.noughts import Noughts, NoughtsRules
from userfiles.disk import read_toml


def played(rules, actions):
    match = Match.set_up(rules.sample(parse_layout(read_toml(Noughts.layouts()["corner"]), "c", rules)), ())
    for action in actions.split(";"):
        match.play(tuple(action.split()))
    return match


@pytest.mark.parametrize("dice", ["board", "real"])
def test_undo_takes_back_one_throw_after_a_six_also_after_a_restart(sit, ludo, tmp_path, dice):
    with open_table(
        f"game ludo;player red;player blue;dice {dice};roll 6;move yard;roll 2;move 1", folder=tmp_path
    ):
        pass
    table = sit(folder=tmp_path)
    assert not any(event.kind == "turn" for played in table.match.history for event in played.events)
    table.press("undo")
    assert (table.match.lines[-1], table.turn) == ("undo 2", 1)


def test_a_roll_on_a_bouncy_mush_the_next_roll_and_its_grab_are_one_turn(sit):
    table = sit(KIWETIN + "rule runes off;tile 3 mush;roll 1;roll 1;grab 6 6")
    table.press("undo")
    assert table.match.lines[-1] == "undo 3"


class Dealt(NamedTuple):
    taken: tuple[str, ...] = ()
    turn: int = 1
    winner: int | None = None
    draws: bool = False


class DrawingRules(NoughtsRules):
    """After each mark, a card says whether the same player goes again."""

    verbs: ClassVar = {"mark": "SPACE", "card": "WHO"}

    def start(self):
        return Dealt()

    def chances(self, state):
        return {("card", who): Fraction(1, 2) for who in ("again", "next") if state.draws}

    def throws(self, state):
        return ()

    def play(self, state, action):
        if action[0] == "mark":
            return Dealt((*state.taken, action[1]), state.turn, draws=True), []
        return Dealt(state.taken, state.turn if action[1] == "again" else 3 - state.turn), []


def test_a_second_turn_that_is_read_from_the_pieces_is_taken_back_alone():
    match = played(DrawingRules, "mark 0;card again;mark 4;card next")
    assert (match.turns_back(lambda played: played.action[0] == "mark"), outcome_of(match).turns) == (2, 2)


def test_balance_counts_nine_turns_in_a_game_of_nine_moves():
    match = played(NoughtsRules, ";".join(f"mark {space}" for space in "402635178"))
    assert (match.state.winner, outcome_of(match).turns) == (reedlight.DRAW, 9)


def going_again(events=(), **members):
    """Noughts and crosses in which a mark on space 0 or 4 earns another."""

    def play(rules, state, action):
        after = NoughtsRules.play(rules, state, action)[0]
        return (after._replace(turn=state.turn), list(events)) if action[1] in "04" else (after, [])

    here = {"__module__": Noughts.__module__}
    return type(
        "Again", (Noughts,), here | {"rules": type("R", (NoughtsRules,), here | {"play": play} | members)}
    )


def test_check_game_says_where_the_board_cannot_know():
    with pytest.raises(AssertionError, match=r"cannot know whether mark [04], mark \d.* is one turn"):
        reedlight.check_game(going_again(), games=2)


@pytest.mark.parametrize("game", [going_again([Event("turn")]), going_again(marks_turns=True)])
def test_a_game_that_says_where_its_turns_end_passes(game):
    reedlight.check_game(game, games=2)
