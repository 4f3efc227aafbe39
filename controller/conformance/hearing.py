"""What a game sounds like."""

from collections.abc import Iterable
from typing import Any

from controller.plugins.game import Game
from controller.sound.synthesiser import score_of
from engine.match import Match
from userfiles.errors import ReedlightError, unknown


def check_sounds(game: Game[Any], matches: Iterable[Match[Any]]) -> None:
    tunes = game.all_tunes()
    for name, tune in game.tunes.items():
        try:
            score_of(tune)
        except ReedlightError as error:
            raise AssertionError(f"in the tune {name}: {error}") from None
    for event in (event for match in matches for played in match.history for event in played.events):
        if (sound := game.sound_of(event)) is not None and sound not in tunes:
            raise AssertionError(f"for the event {event.kind}: {unknown('sound', str(sound), tunes)}")
