"""The games that this board offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from controller.plugins.game import Game
from userfiles.messages import Message


@dataclass
class Menu:
    """The games, the one on show, and what the board remembers of each."""

    games: Sequence[Game[Any]]
    new_games: frozenset[str] = frozenset()
    """Those that this board has never played, whose guided game is on offer."""
    misfits: Sequence[Message] = ()
    """Why a plug-in that is installed is not among the games."""
    offered: int = 0
    last_answers: dict[str, Mapping[str, str]] = field(default_factory=dict)
    """By game and topic, those of its last set-up."""

    @property
    def game(self) -> Game[Any]:
        return self.games[self.offered]

    def offer_next(self) -> None:
        self.offered = (self.offered + 1) % len(self.games)

    def offer(self, name: str | None) -> None:
        """Or the first, if there is no such game."""
        self.offered = next((n for n, game in enumerate(self.games) if game.rules.name == name), 0)

    def mark_played(self, game: Game[Any]) -> None:
        self.new_games -= {game.rules.name}

    def remove(self, name: str) -> bool:
        """False if it is the only game, and has to stay."""
        if others := [game for game in self.games if game.rules.name != name]:
            self.games, self.offered = others, 0
        return bool(others)
