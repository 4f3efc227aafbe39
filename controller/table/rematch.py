"""The same players and the same game again, with nothing asked."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from controller.plugins.dealing import head_start_lines
from controller.plugins.game import HEAD_STARTS, Game
from controller.plugins.questions import DICE, STARTER, character_of
from controller.table.names import typed_names
from controller.table.seating import SetUp, answer_all
from engine.match import PERSON, Match
from engine.rules import Player


def same_seats(last: Match[Any]) -> Sequence[int]:
    """Those who were there at the end; or if too few stayed, those who began."""
    has_enough = len(last.seats) >= last.rules.fewest_players
    return last.seats if has_enough else range(1, len(last.rules.players) + 1)


def same_players(last: Match[Any]) -> dict[Player, str]:
    """With their levels. A computer that stepped in does not keep the seat."""
    return {last.players[seat - 1]: last.first_bots().get(seat, PERSON) for seat in same_seats(last)}


def head_starts_in(game: Game[Any], last: Match[Any]) -> dict[str, int]:
    """By piece. A record holds only their lines, so each size is tried against those."""
    if not (game.has_head_starts and last.arranged):
        return {}
    found = {}
    for (seat, (piece, _)), size in product(enumerate(last.rules.players, 1), HEAD_STARTS):
        lines = head_start_lines(game, last.rules, {seat: size})
        if lines and all(line in last.arranged for line in lines):
            found[piece] = size
    return found


def answer_as_before(set_up: SetUp, last: Match[Any], answers: dict[str, str]) -> None:
    """Go through a set-up, as far as any tiles that have to be laid. `answers` is by topic."""
    players = same_players(last)
    set_up.joined, set_up.house = {piece: level for (piece, _), level in players.items()}, last.rules.house
    set_up.names = {piece: name for (piece, _), name in zip(last.players, typed_names(last), strict=True)}
    set_up.planned = answers | {character_of(piece): character for piece, character in players}
    set_up.planned |= {**last.rules.house, STARTER: next(iter(set_up.joined)), DICE: last.dice}
    answer_all(set_up)
