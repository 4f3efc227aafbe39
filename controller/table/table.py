"""What outlasts the machine's states, and what each of them must be able to do."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from controller.display.commentary import Commentary
from controller.display.narrator import Log
from controller.display.scene import Guidance
from controller.display.soundtrack import Soundtrack
from controller.plugins.game import Game
from controller.plugins.settings import Settings
from controller.table.buttons import Gesture
from controller.table.consent import Request
from controller.table.dealer import Dealer
from controller.table.effects import Answer, Effect, SaveSettings
from controller.table.guided_play import GuidedPlay, guided_match
from controller.table.machine import Machine
from controller.table.menu import Menu
from controller.table.play import Play
from controller.tracking import Reeds
from engine.match import Match
from userfiles.cells import Cell
from userfiles.messages import Message


class GameTable:
    """What all states and commands share. Anything that only one state needs is in that state's handler."""

    def __init__(
        self, reeds: Reeds, menu: Menu, settings: Settings, log: Log, *, seed: int | None, has_screen: bool
    ) -> None:
        self.reeds, self.menu, self.log, self.has_screen = reeds, menu, log, has_screen
        self._settings = settings
        self.machine: Machine[StateHandler] = Machine()
        self.dealer = Dealer(seed)
        self.sounds = Soundtrack(self.clock)
        self.now_ms = self.touched_ms = 0
        self.volume_rises = False
        """Which way the panel's next step goes."""
        self.play: Play | None = None
        """The last real game. It is kept through the menu and the set-up, until a new game replaces it."""
        self.notices: dict[str, Message] = {}
        """By topic."""
        self.request: Request | None = None
        self._way_back: tuple[object, Callable[[], None] | None] = None, None
        """The request and the game for which the board was left, and the way back to that."""
        self.effects: list[Effect] = []
        """Those that the core has yet to hand back."""

    def clock(self) -> int:
        return self.now_ms

    def touch(self) -> None:
        """Somebody is at the board, so it does not dim."""
        self.touched_ms = self.now_ms

    @property
    def settings(self) -> Settings:
        return self._settings

    def change_settings(self, settings: Settings) -> None:
        if settings.language != self._settings.language:
            self._way_back = None, None  # What it leads to is in the old language.
        if settings is not self._settings:
            self._settings = settings
            self.effects.append(SaveSettings(settings))

    def notify(self, topic: str, message: Message | None) -> None:
        """The newest comes last."""
        self.notices.pop(topic, None)
        if message:
            self.notices[topic] = message

    def way_back_from_request(self) -> Callable[[], None] | None:
        """To where the board was first left for it. A child's OK in the menu meanwhile changes nothing."""
        if not self.request:
            return None
        occasion, (earlier, way_back) = (self.request, self.play), self._way_back
        if occasion != earlier or not way_back:
            self._way_back = occasion, (way_back := self.machine.handler.way_back())
        return way_back

    def answer_request(self, *, is_agreed: bool) -> None:
        if self.request:
            self.request = None
            self.effects.append(Answer(is_agreed))

    def take_up(self, game: Game[Any], match: Match[Any]) -> Play:
        """Make this the real game."""
        if self.play:
            self.log.known_games.add(self.play.game.rules.name)
        self.menu.mark_played(game)
        self.play = Play(self._commentary(game, match), self.reeds, self.dealer, self.clock)
        return self.play

    def guided_play(self, game: Game[Any]) -> Play:
        return GuidedPlay(self._commentary(game, guided_match(game)), self.reeds, self.dealer, self.clock)

    def _commentary(self, game: Game[Any], match: Match[Any]) -> Commentary:
        return Commentary(game, match, self.log, self.sounds, self.clock)


class StateHandler:
    """One visit to a state of the machine: its data, and its answer to each input. By default, nothing."""

    OWN_GESTURES: ClassVar[tuple[Gesture, ...]] = ()
    """Those that come to `press` here, though they are commands in other states."""
    NOT_IN_THE_DARK: ClassVar[tuple[str, ...]] = ("undo",)
    """These buttons only wake a dark board, since they would take back or settle what nobody can see."""

    def __init__(self, table: GameTable) -> None:
        self.table, self.machine = table, table.machine

    def enter(self) -> None: ...

    def exit(self) -> None: ...

    def sense(self, changes: Sequence[tuple[Cell, bool]]) -> None:
        """These reeds have opened or closed."""

    def push(self, cell: Cell) -> None: ...

    def press(self, gesture: Gesture) -> None: ...

    def deadline(self) -> int | None:
        return None

    def tick(self) -> None:
        """The deadline has come."""

    def language_changed(self) -> None: ...

    def way_back(self) -> Callable[[], None] | None:
        """How to go on from the menu, for somebody who only goes there to agree to a request."""
        return None

    @property
    def game(self) -> Game[Any]:
        return self.table.menu.game

    def guidance(self) -> Guidance:
        raise NotImplementedError
