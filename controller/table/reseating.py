"""A player leaves, joins late, or hands a seat to the computer: as the panel asks it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from controller.plugins import cues
from controller.plugins.cues import Cue, Cues
from controller.plugins.game import Game
from controller.plugins.questions import Choose, Conversation, Option
from engine.match import LEVELS, PERSON, Match
from engine.open_rules import OpenRules
from engine.rules import Action, Player
from hardware.signals import Rgb

LEAVE = "leave"


class SeatChange(NamedTuple):
    """A change of who has one seat; or with a `player`, a newcomer in the next."""

    seat: int
    level: str
    """Who plays it from now on, or LEAVE."""
    player: Player | None = None
    name: str = ""

    @property
    def action(self) -> Action:
        if self.player:
            return ("join", *filter(None, self.player), *self.name.split())
        return (LEAVE, str(self.seat)) if self.level == LEAVE else ("hand-over", str(self.seat), self.level)


def newcomers(match: Match[Any]) -> Sequence[Player]:
    return match.rules.newcomers(match.state) if isinstance(match.rules, OpenRules) else ()


def ask_who(game: Game[Any], match: Match[Any], missed: Collection[str | None]) -> Conversation[SeatChange]:
    """First come the sides whose pieces are `missed`, and then the seat in turn, where play has stopped."""
    words, names, free = game.words, game.called(match), newcomers(match)
    sides = [seat.piece for seat in match.rules.describe(match.state).seats]
    seats = sorted(
        match.seats, key=lambda n: (sides[n - 1] not in missed, (n - match.state.turn) % len(sides))
    )
    options = [
        Option(str(seat), names[seat - 1], _on(game, match, sides[seat - 1], game.asking(sides[seat - 1])))
        for seat in seats
    ]
    starts = {piece: _joined_by(match, Player(piece, character)) for piece, character in dict(free).items()}
    for piece, joined in starts.items():
        blinking = Cue("ask", cues.blink(game.colour_of(piece)))
        label = words.say("reseating.newcomer", piece=words.name(piece))
        options.append(Option(piece, label, _on(game, joined, piece, blinking)))
    who: str = yield Choose(words.say("reseating.who"), options)
    if who not in starts:
        return (yield from _ask_what(game, match, int(who)))
    player = yield from _ask_character(game, starts[who], [other for other in free if other.piece == who])
    levels = [_level(game, starts[who], who, level) for level in (PERSON, *LEVELS)]
    level = yield Choose(words.say("reseating.who-plays", piece=words.name(who)), levels)
    return SeatChange(len(sides) + 1, level, player)


def _ask_what(game: Game[Any], match: Match[Any], seat: int) -> Conversation[SeatChange]:
    words, piece = game.words, match.rules.describe(match.state).seats[seat - 1].piece
    others = [level for level in (*LEVELS, PERSON) if level != match.bots.get(seat, PERSON)]
    options = [_level(game, match, piece, level) for level in others]
    if isinstance(match.rules, OpenRules):
        going = _on(game, match, piece, Cue("ask", cues.TAKE.look))
        options.insert(0, Option(LEAVE, words.say("reseating.leave"), going))
    level = yield Choose(words.say("reseating.what", player=game.called(match)[seat - 1]), options)
    return SeatChange(seat, level)


def _ask_character(game: Game[Any], joined: Match[Any], players: Sequence[Player]) -> Conversation[Player]:
    """Flashes count the characters off, in the game's own order."""
    (piece, character), *others = players
    if others:
        options = [
            Option(name, game.explains.offer(name), _on(game, joined, piece, _counting(cues.WHITE, number)))
            for number, name in enumerate(game.rules.characters, 1)
            if Player(piece, name) in players
        ]
        character = yield Choose(game.words.say("setup.character", piece=game.words.name(piece)), options)
    return Player(piece, character)


def _level(game: Game[Any], match: Match[Any], piece: str, level: str) -> Option:
    """With the same lights as while players join."""
    colour = game.colour_of(piece)
    cue = Cue("ask", cues.steady(colour)) if level == PERSON else _counting(colour, LEVELS.index(level) + 1)
    return Option(level, game.words.say(f"reseating.level-{level}"), _on(game, match, piece, cue))


def _counting(colour: Rgb, count: int) -> Cue:
    return Cue("ask", cues.counted_flashes(colour, count))


def _on(game: Game[Any], match: Match[Any], side: str, cue: Cue) -> Cues:
    rules = match.rules
    spaces = [space for kind, space, _ in rules.stacks(match.state) if rules.owner(kind) == side]
    return dict.fromkeys(game.cells(spaces), cue)


def _joined_by(match: Match[Any], player: Player) -> Match[Any]:
    supposed = match.copy()
    supposed.play(SeatChange(len(match.names) + 1, PERSON, player).action)
    return supposed
