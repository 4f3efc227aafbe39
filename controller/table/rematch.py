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


def had_a_head_start(game: Game[Any], last: Match[Any]) -> bool:
    """A record holds only its lines, so each size is tried against those."""
    seats = range(1, len(last.rules.players) + 1) if game.has_head_starts and last.arranged else ()
    tries = (head_start_lines(game, last.rules, {seat: size}) for seat, size in product(seats, HEAD_STARTS))
    return any(lines and all(line in last.arranged for line in lines) for lines in tries)


def answer_as_before(set_up: SetUp, last: Match[Any], answers: dict[str, str]) -> None:
    """Go through a set-up, as far as any tiles that have to be laid. `answers` is by topic."""
    players = same_players(last)
    set_up.joined, set_up.house = {piece: level for (piece, _), level in players.items()}, last.rules.house
    set_up.names = {piece: name for (piece, _), name in zip(last.players, typed_names(last), strict=True)}
    set_up.planned = answers | {character_of(piece): character for piece, character in players}
    set_up.planned |= {**last.rules.house, STARTER: next(iter(set_up.joined)), DICE: last.dice}
    answer_all(set_up)
