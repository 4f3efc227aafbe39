"""The whole board's behaviour. It does no I/O: it is handed switches and the time, and hands back a scene."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from controller.bots.hints import Asker, Think
from controller.display.narrator import Log
from controller.display.scene import Scene
from controller.plugins.game import Game
from controller.plugins.questions import Occasion, Seating
from controller.plugins.search import Advice
from controller.plugins.settings import BRIGHTNESS_STEPS, MAX_SEATS, Settings
from controller.table.buttons import Buttons
from controller.table.composer import compose
from controller.table.dealer import Dealer
from controller.table.dialogue import Dialogue
from controller.table.machine import Modes
from controller.table.menu import Menu
from controller.table.play import Play
from controller.table.seating import seated
from controller.tracking.reeds import Reeds
from engine.match import LEVELS, PERSON, Dice, Match, clean_name
from engine.rules import Action
from hardware.panel import Panel
from hardware.signals import Switch
from userfiles.errors import IllegalError
from userfiles.text import one_of, whole_number

IDLE_MS = 5 * 60_000
IDLE_BRIGHTNESS = 0.15


class Core:
    def __init__(
        self,
        panel: Panel,
        games: Sequence[Game[Any]],
        settings: Settings,
        dealer: Dealer,
        log: Log,
        has_screen: bool,
    ) -> None:
        self.settings, self.dealer, self.log, self.has_screen = settings, dealer, log, has_screen
        self.modes = Modes()
        self.reeds, self.buttons = Reeds(panel), Buttons()
        self.menu = Menu(games)
        self.setup: Dialogue[Seating] | None = None
        self.play: Play | None = None
        """Kept through the menu and the set-up, until a new game replaces it."""
        self.now_ms = 0
        self.deadline: int | None = IDLE_MS
        """Until then, nothing happens unless a switch changes."""
        self.wants_power_off = False
        self.commands: list[str] = []
        """What the page has asked for since the shell last looked, as lines of a script."""
        self.notices: dict[str, str] = {}
        self._touched_ms = 0
        self._scene: Scene | None = None

    @property
    def current(self) -> Play | None:
        return self.play if self.modes.state != "menu" and not self.setup else None

    @property
    def brightness(self) -> float:
        idle = self.now_ms >= self._touched_ms + IDLE_MS
        return self.settings.brightness / 100 * (IDLE_BRIGHTNESS if idle else 1)

    def tick(self, now_ms: int) -> None:
        self.now_ms = now_ms
        if self.play:
            self.play.referee.now_ms = now_ms
        if self.deadline is not None and self.deadline <= now_ms:
            for gesture in self.buttons.tick(now_ms):
                self._press(gesture)
            self._settle()

    def sense(self, changes: Sequence[tuple[Switch, bool]]) -> None:
        """The switches that have changed in one scan."""
        moved = False
        for (kind, name), closed in changes:
            if kind == "reed" and self.reeds.sense(name, closed, self.now_ms):
                moved = True
                if self.setup:
                    self.setup.sense(name, closed)
        if moved and (play := self.current):
            play.referee.phase.changed()
        for (kind, name), closed in changes:
            if kind == "button" and (gesture := self.buttons.sense(name, closed, self.now_ms)):
                self._press(gesture)
            elif kind == "push" and closed and (pushed := self.setup or self.current):
                pushed.push(name)
        if moved or any(switch.kind != "reed" for switch, _ in changes):
            self._touched_ms = self.now_ms
        self._settle()

    def prepare(self) -> None:
        """The lights are out, so there is time to think ahead."""
        if play := self.current:
            play.referee.phase.prepare()

    def _settle(self) -> None:
        """Do what is due, bring the mode up to date, and work out the next deadline."""
        play, due = self.current, None
        while play and (due := play.deadline) is not None and due <= self.now_ms:
            play.tick()
        if play:
            self._follow(play)
        idle_ms = self._touched_ms + IDLE_MS
        deadlines = (due, self.buttons.deadline, idle_ms if idle_ms > self.now_ms else None)
        self.deadline = min((deadline for deadline in deadlines if deadline is not None), default=None)
        self._scene = None

    def _follow(self, play: Play) -> None:
        modes, won, lost = self.modes, play.match.state.winner is not None, play.referee.phase.lost
        if modes.state == "setup" and not play.referee.setting_out:
            modes.begin()
        if modes.state == "over" and not won:
            modes.take_back()
        if modes.state == "fixing" and (won or not lost):
            modes.regain()
        if modes.state == "playing" and (won or lost):
            modes.win() if won else modes.lose_track()

    def _press(self, gesture: str) -> None:
        if self.menu.asks_power_off:
            self.menu.asks_power_off = False
            self.wants_power_off = gesture == "ok"
        elif gesture == "menu":
            dimmer = [step for step in BRIGHTNESS_STEPS if step < self.settings.brightness]
            self.settings = self.settings._replace(brightness=(dimmer or BRIGHTNESS_STEPS)[0])
        elif self.modes.state == "menu":
            self._press_in_menu(gesture)
        elif gesture == "hold-menu":
            self._leave()
        elif self.setup:
            self._press_in_setup(self.setup, gesture)
        elif self.play:
            self.play.press(gesture)

    def _press_in_menu(self, gesture: str) -> None:
        if gesture == "next":
            self.menu.next()
        elif gesture == "hold-menu":
            self.menu.asks_power_off = True
        elif gesture == "undo" and self.play:
            self.modes.resume()
            self.play.check_pieces()
        elif gesture in ("ok", "hold-ok"):
            game, settings, seed = self.menu.game, self.settings, self.dealer.random.getrandbits(64)
            occasion = Occasion(settings, Random(), self.has_screen, self.dealer.cards)
            self.setup = Dialogue(
                game, self.reeds, lambda: game.set_up(occasion._replace(random=Random(seed)))
            )
            self.log.clear()
            self.reeds.forget_doubts()
            self.notices.pop("damaged", None)
            self.modes.choose()

    def _press_in_setup(self, setup: Dialogue[Seating], gesture: str) -> None:
        if gesture == "next":
            setup.next()
        elif gesture == "hint" and (said := setup.hint()):
            self.log.add(said)
        elif gesture == "undo" and not setup.back():
            self._leave()
        elif gesture in ("ok", "hold-ok"):
            setup.ok()
            if setup.result:
                self._take_over(setup.game, seated(setup.game, setup.result, self.settings)).begin()

    def _take_over(self, game: Game[Any], match: Match[Any]) -> Play:
        if self.play:
            self.log.known_games.add(self.play.game.rules.name)
        self.setup, self.play = None, Play(game, match, self.reeds, self.dealer, self.log, self.now_ms)
        return self.play

    def _leave(self) -> None:
        self.setup, self.menu.asks_power_off = None, False
        if self.modes.state != "menu":
            self.modes.leave()

    def resume(self, game: Game[Any], match: Match[Any], *, in_menu: bool = False) -> None:
        """Go on with a game from a record, or just hold it ready for UNDO in the menu."""
        self._leave()
        self._take_over(game, match).resume()
        if not in_menu:
            self.modes.resume()
        self._settle()

    @property
    def is_calm(self) -> bool:
        play = self.current
        at_rest = play is None or (play.referee.phase.at_rest and not play.dialogue)
        return at_rest and self.modes.state != "setup"

    def restart_point(self, seed: int | None = None, unsure: int | None = None) -> int:
        """Drop what a report could not carry, so that it can start from here. Returns the dice's new seed."""
        seed = self.dealer.random.getrandbits(63) if seed is None else seed
        self.dealer.random.seed(seed)
        self.reeds.forget_doubts()
        self.menu.chosen = 0
        if self.setup:
            self._leave()
        if self.play:
            self.play.check_pieces(self.play.referee.unsure if unsure is None else unsure)
        self._settle()
        return seed

    def notice(self, topic: str, key: str | None, **fields: object) -> None:
        """Show a lasting warning; or with no key, withdraw it."""
        if self.notices.pop(topic, None) or key:
            self._scene = None
        if key:
            self.notices[topic] = self.menu.game.words.say(f"notices.{key}", **fields)

    def answer(self, think: Think, answers: Mapping[Asker, Advice]) -> None:
        if self.play and self.play.counsel.answer(think, answers):
            self._obeyed("thought")

    def _obeyed(self, *words: object) -> None:
        self.commands.append(" ".join(map(str, words)))
        self._settle()

    def _in_play(self) -> Play:
        if not (play := self.current):
            raise IllegalError("no game is being played. Start one first.")
        self._touched_ms = self.now_ms
        return play

    def _seated(self, seat: int) -> Play | None:
        whole_number("the seat", str(seat), 1, MAX_SEATS)
        play = self.current
        return play if play and seat <= len(play.match.names) else None

    def play_card(self, seat: int, action: Action) -> None:
        self._in_play().play_card(seat, action)
        self._obeyed("page card", seat, *action)

    def ask_hint(self, seat: int) -> None:
        play = self._in_play()
        if not self._seated(seat) or seat in play.match.bots:
            raise IllegalError("only a person at the table can ask for a hint.")
        if seat != play.match.state.turn and not play.match.rules.chances(play.match.state):
            raise IllegalError("it is not your turn. Ask again when it is.")
        play.counsel.ask(("private", seat))
        self._obeyed("page hint", seat)

    def set_name(self, seat: int, name: str) -> None:
        name = clean_name(name)
        if play := self._seated(seat):
            play.match.rename(seat, name)
            play.seats_changed()
        self.settings = self.settings._replace(names={**self.settings.names, seat: name})
        self._obeyed("page name", seat, name)

    def set_bot(self, seat: int, level: str) -> None:
        level = one_of("level", level, (*LEVELS, PERSON))
        if play := self._seated(seat):
            play.match.seat_bot(seat, level)
            play.seats_changed()
        self.settings = self.settings._replace(bots={**self.settings.bots, seat: level})
        self._obeyed("page bot", seat, level)

    def set_dice(self, dice: str) -> None:
        dice = Dice(one_of("dice", dice, list(Dice)))
        if play := self.current:
            play.match.use_dice(dice)
            play.seats_changed()
        self.settings = self.settings._replace(dice=dice)
        self._obeyed("page dice", dice)

    def set_house_rule(self, game: str, rule: str, value: str) -> None:
        known = {offered.rules.name: offered.rules.house_rules for offered in self.menu.games}
        game = one_of("game", game, known)
        rule = one_of("house rule", rule, known[game])
        chosen = {**self.settings.rules.get(game, {}), rule: one_of("value", value, known[game][rule])}
        self.settings = self.settings._replace(rules={**self.settings.rules, game: chosen})
        self._obeyed("page rule", game, rule, chosen[rule])

    def to_menu(self) -> None:
        self._leave()
        self._obeyed("page menu")

    def describe(self) -> dict[str, object]:
        play, cells = self.current, self.reeds.cells
        return {
            "mode": self.modes.state,
            "watching": type(play.referee.phase).__name__.lower() if play else None,
            "closed": cells(self.reeds.closed),
            "off their reeds": cells(play.referee.unsure) if play else [],
            "overruled": cells(self.reeds.overruled),
        }

    def scene(self) -> Scene:
        """The same object until something changes."""
        self._scene = self._scene or compose(self)
        return self._scene
