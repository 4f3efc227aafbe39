"""When the brief voice says whose turn it is, and who has which piece."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from controller.display.scene import Mode, Scene
from engine.match import Match, Played, reseats
from userfiles.messages import Message, key_of_text, message, messages_of

TURNS_EXPLAINED = 2
ALSO_THROWS = "prompts.also-throws"
OPENING = ("prompts.move", "prompts.chance", "prompts.throw")
"""While these wait, it may not be clear for whom."""
NEEDING_OK = ("prompts.walked", "prompts.landed")
PASSING = ("prompts.resting", "prompts.in-hand", "prompts.put-back", "prompts.go-on", *NEEDING_OK)
"""These come and go as a piece is moved."""


def _start_of_turn(match: Match[Any]) -> int:
    """How many actions came before this turn."""
    for count in range(len(match.history), 0, -1):
        played = match.history[count - 1]
        if played.before.turn != match.state.turn or any(event.kind == "turn" for event in played.events):
            return count
    return 0


def _is_aside(match: Match[Any], played: Played[Any]) -> bool:
    """A change of players, or a card of somebody whose turn it is not."""
    rules = match.rules
    return reseats(rules, played.action) or rules.actor(played.before, played.action) != played.before.turn


def whose_turn(scene: Scene, match: Match[Any]) -> Message:
    player = scene.game.called(match)[match.state.turn - 1]
    piece = scene.game.words.name(match.rules.mover(match.state))
    if match.state.turn in match.bots:
        return message("voice.computers-turn", piece=piece)
    if key_of_text(player) == "common.player":
        return message("voice.pieces-turn", piece=piece)
    return message("voice.turn", player=player)


def new_pieces(scene: Scene, had: Mapping[object, str], has: Mapping[object, str]) -> list[Message]:
    """For each person whose piece has changed hands. `had` and `has` are by seat."""
    if not (match := scene.match) or not had or had == has:
        return []
    names, name = scene.game.called(match), scene.game.words.name
    changed = [
        message("voice.new-piece", player=names[seat - 1], piece=name(has[seat]))
        for seat in match.seats
        if had.get(seat, has[seat]) != has[seat] and seat not in match.bots
    ]
    turn, mover = match.state.turn, match.rules.mover(match.state)
    if changed and has[turn] != mover and turn not in match.bots:
        changed.append(message("voice.finish-with", player=names[turn - 1], piece=name(mover)))
    return changed


class TurnCalls:
    """Follows the turns of one game."""

    def __init__(self) -> None:
        self.turn: tuple[int, int] | None = None
        """How many actions came before it, and its seat."""
        self._turns = Counter[int]()
        self._actions = 0
        self._was_interrupted = False
        """By a choice, a card, a change of players or an UNDO, which leave it unclear whose turn it is."""
        self._was_in_doubt = False
        """The board has asked how a turn ended. Nobody is called while the pieces are still being moved."""

    @property
    def is_early(self) -> bool:
        """Whether this is one of its player's first turns."""
        return self.turn is None or self._turns[self.turn[1]] <= TURNS_EXPLAINED

    def follow(self, scene: Scene) -> list[Message]:
        """Whose turn it is, once the last move has been made on the board too."""
        if not (match := scene.match) or scene.mode is not Mode.PLAYING or match.rules.is_guided:
            return []
        self._note_interruptions(scene, match)
        may_roll = scene.put and any(each.key == ALSO_THROWS for each in messages_of(scene.prompt()))
        if scene.options or (scene.put and not (scene.legal or may_roll)):
            return []
        waits_for = key_of_text(scene.prompt()) if self._was_in_doubt else ""
        if (turn := (_start_of_turn(match), match.state.turn)) != self.turn:
            self.turn = turn
            self._turns[match.state.turn] += 1
        elif not (self._was_interrupted or waits_for.startswith(OPENING)):
            return []
        self._was_interrupted = self._was_in_doubt = False
        return [] if waits_for.startswith(PASSING) else [whose_turn(scene, match)]

    def _note_interruptions(self, scene: Scene, match: Match[Any]) -> None:
        new = match.history[self._actions :] if self.turn else ()
        is_a_choice = bool(scene.options) and scene.offer is None
        is_undone = len(match.history) < self._actions
        self._was_interrupted |= is_a_choice or is_undone or any(_is_aside(match, played) for played in new)
        self._was_in_doubt |= scene.offer is not None
        self._actions = len(match.history)
