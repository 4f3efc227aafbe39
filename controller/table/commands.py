"""What a page, a phone, a script or a gesture on the panel may ask of the board, besides its turns.

Each command is one class. `USAGE` gives it to scripts, `PAGES` to the page, and `GESTURE` to the panel.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, Self
from urllib.parse import unquote

from controller.bots.hints import Asker, Purpose
from controller.plugins.game import HEAD_STARTS, Game
from controller.plugins.questions import DICE
from controller.plugins.settings import BRIGHTNESS_STEPS, VOLUME_STEPS, Settings, Talk
from controller.table.buttons import Gesture
from controller.table.consent import EXPIRY_MS, Change, Request
from controller.table.effects import LoadLanguage, SwitchOff
from controller.table.in_play import InPlay
from controller.table.machine import ENDED, State
from controller.table.names import people_in, with_names, with_seat_name
from controller.table.refusals import refusal
from controller.table.reseating import LEAVE, SeatChange
from controller.table.setting_up import SettingUp, begin_guided_game, begin_set_up
from controller.table.sight_text import read_sight
from controller.table.table import GameTable
from engine.match import LEVELS, PERSON, Dice, Match, clean_name, read_joining
from engine.open_rules import MAX_SEATS
from engine.rules import Action, check_usage
from userfiles.errors import IllegalError
from userfiles.languages import code_in
from userfiles.text import fold, one_of, whole_number


class Pages(IntEnum):
    """Which pages may send a command as it stands: `ask("volume", 20)` in their scripts."""

    NONE = 0
    """Or only through a request in `web/requests.py`, which checks whose seat it is."""
    SHARED_SCREEN = 1
    ALL = 2


def _seat(word: str) -> int:
    return whole_number("the seat", word, 1, MAX_SEATS)


READERS: dict[str, Callable[[str], object]] = {
    "SEAT": _seat,
    "LEVEL": lambda word: one_of("level", word, (*LEVELS, PERSON)),
    "SIZE": lambda word: whole_number("a head start", word, 0, max(HEAD_STARTS)),
    "CODE": code_in,
    "board|real": lambda word: Dice(one_of("dice", word, list(Dice))),
    "PERCENT": lambda word: whole_number("the volume", word, 0, 100),
    "brief|full|off": lambda word: Talk(one_of("voice", word, list(Talk))),
    "on|off": lambda word: one_of("value", word, ("on", "off")),
}
"""How these words of a `USAGE` are checked. Any other is only put into small letters."""


@dataclass(frozen=True)
class Command:
    """Its fields are the words of its `USAGE`, in that order."""

    USAGE: ClassVar[str] = ""
    """Its name and its words, as a script writes them after `page`. With none, only the panel has it."""
    PAGES: ClassVar[Pages] = Pages.NONE
    GESTURE: ClassVar[Gesture | None] = None
    """What runs it from the panel. `Gesture.MENU` is a tap on that button."""
    WAKES: ClassVar[bool] = True

    @classmethod
    def read(cls, *words: str) -> Self:
        """From as many words as `USAGE` allows. If those have no fixed number, they make one field."""
        if "…" in cls.USAGE:
            return cls(*[words])
        return cls(
            *(READERS.get(part, fold)(word) for part, word in zip(cls.USAGE.split()[1:], words, strict=True))
        )

    @classmethod
    def from_panel(cls, table: GameTable) -> Self:
        """What its gesture means just now."""
        return cls()

    def run(self, table: GameTable) -> None:
        """Carry it out; or raise a `refusal` before anything has changed, since a report omits those."""
        raise NotImplementedError

    def lines(self, table: GameTable) -> list[str]:
        """Once it has run: the same as a script, for the flight recorder."""
        fields = (field if isinstance(field, tuple) else [field] for field in vars(self).values())
        return [self._line(part for field in fields for part in field)]

    def _line(self, parts: Iterable[object]) -> str:
        words = (word for part in parts for word in str(part).split())
        return " ".join(["page", self.USAGE.split()[0], *words])


def _in_play(table: GameTable) -> InPlay[Any]:
    if not isinstance(handler := table.machine.handler, InPlay):
        raise refusal("no-game")
    return handler


def _real_game(table: GameTable) -> InPlay[Any]:
    if (in_play := _in_play(table)).play.match.rules.is_guided:
        raise refusal("guided")
    return in_play


def _unfinished(table: GameTable, seat: int = 1) -> InPlay[Any] | None:
    """What is set in a guided game, once a game has been won, or for an empty seat, is for the next game."""
    if not isinstance(handler := table.machine.handler, InPlay) or table.machine.state in ENDED:
        return None
    return None if handler.play.match.rules.is_guided or seat > len(handler.play.match.names) else handler


def _setting_changed(table: GameTable, topic: str | None) -> None:
    if isinstance(handler := table.machine.handler, SettingUp):
        handler.set_up.dialogue.reconsider(topic)


def _set_sound(table: GameTable, settings: Settings) -> None:
    """A sound says how loud that is."""
    table.change_settings(settings._replace(volume=min(settings.volume, settings.max_volume)))
    table.sounds.play("volume")


def _remember_names(table: GameTable, match: Match[Any], changed: Mapping[str, str]) -> None:
    table.change_settings(with_names(table.settings, match.rules.pieces, people_in(match) | {**changed}))


def _reseat(table: GameTable, change: SeatChange) -> None:
    in_play = _real_game(table)
    in_play.match_once_rested().play(change.action)
    in_play.commit_resting_turn().reseat(change)


@dataclass(frozen=True)
class PlayCard(Command):
    """A seat plays a card from its hand."""

    USAGE = "card SEAT ACTION…"
    seat: int
    action: Action

    @classmethod
    def read(cls, *words: str) -> Self:
        return cls(_seat(words[0]), tuple(map(fold, words[1:])))

    def run(self, table: GameTable) -> None:
        _in_play(table).play_card(self.seat, self.action)


@dataclass(frozen=True)
class ChooseCard(Command):
    """Somebody is choosing a card on a page, or no longer. Meanwhile the computer waits."""

    USAGE = "choosing on|off"
    on_or_off: str

    def run(self, table: GameTable) -> None:
        if table.play:
            table.play.hold_computers(self.on_or_off == "on")


@dataclass(frozen=True)
class AskHint(Command):
    """A hint for one seat's eyes only."""

    USAGE = "hint SEAT"
    seat: int

    def run(self, table: GameTable) -> None:
        play = _real_game(table).play
        if self.seat not in play.match.seats or self.seat in play.match.bots:
            raise refusal("hint-for-people")
        if self.seat != play.match.state.turn and not play.match.rules.chances(play.match.state):
            raise refusal("not-your-turn")
        play.hints.ask(Asker(Purpose.PRIVATE, self.seat))


@dataclass(frozen=True)
class SeePieces(Command):
    """The page says where it has put the pieces."""

    USAGE = "pieces [KIND=CELLS…]"
    words: tuple[str, ...]

    def run(self, table: GameTable) -> None:
        in_play = _in_play(table)
        if not in_play.play.tracker.has_reeds:
            raise IllegalError("this panel has no reeds. Push the spaces instead.")
        kinds = {*in_play.game.piece_counts, *in_play.game.rules.pieces}
        in_play.see(read_sight(self.words, kinds, table.reeds.bit))


@dataclass(frozen=True)
class SetName(Command):
    """Name whoever has a seat; or whoever plays a piece, in the games to come."""

    USAGE = "name SEAT|PIECE [NAME…]"
    PAGES = Pages.ALL
    who: int | str
    name: str

    @classmethod
    def read(cls, *words: str) -> Self:
        who = fold(words[0]) if words[0][:1].isalpha() else _seat(words[0])
        return cls(who, clean_name(" ".join(words[1:])))

    def run(self, table: GameTable) -> None:
        if isinstance(self.who, str):
            piece = one_of("piece", self.who, [p for game in table.menu.games for p in game.rules.pieces])
            handler = table.machine.handler
            if isinstance(handler, SettingUp) and handler.set_up.joined.get(piece, PERSON) != PERSON:
                handler.set_up.names[piece] = self.name
            else:
                table.change_settings(with_names(table.settings, (), {piece: self.name}))
        elif in_play := _unfinished(table, self.who):
            self._rename(table, in_play.play.match, self.who)
            in_play.words_changed()
        else:
            table.change_settings(with_seat_name(table.settings, self.who, self.name))

    def _rename(self, table: GameTable, match: Match[Any], seat: int) -> None:
        match.rename(seat, self.name)
        if seat in match.seats and seat not in match.bots:
            if table.settings.seat_names.get(seat):  # Or that name would come back.
                table.change_settings(with_seat_name(table.settings, seat, self.name))
            _remember_names(table, match, {match.players[seat - 1].piece: self.name})


@dataclass(frozen=True)
class SetBot(Command):
    """Say whether a computer has a seat, and how well it plays."""

    USAGE = "bot SEAT LEVEL"
    seat: int
    level: str

    def run(self, table: GameTable) -> None:
        if in_play := _unfinished(table, self.seat):
            in_play.play.match.seat_bot(self.seat, self.level)
            in_play.players_changed()
        # A computer that steps in for one game must not take that seat in all later ones.
        if not in_play or (self.level == PERSON and self.seat in table.settings.bots):
            table.change_settings(
                table.settings._replace(bots={**table.settings.bots, self.seat: self.level})
            )
            _setting_changed(table, None)


@dataclass(frozen=True)
class Leave(Command):
    """A player leaves the game."""

    USAGE = "leave SEAT"
    seat: int

    def run(self, table: GameTable) -> None:
        _reseat(table, SeatChange(self.seat, LEAVE))


@dataclass(frozen=True)
class JoinLate(Command):
    """A player joins a game that has begun."""

    USAGE = "join PIECE [CHARACTER] [NAME…]"
    words: tuple[str, ...]
    level: str = PERSON
    """Only the page gives this. A script seats a computer with a `bot` line afterwards."""

    def run(self, table: GameTable) -> None:
        match = _real_game(table).play.match
        player, name = read_joining(match.rules, ("join", *self.words))
        _reseat(table, SeatChange(len(match.names) + 1, PERSON, player, name))
        if self.level != PERSON:
            SetBot(len(match.names), self.level).run(table)
        elif name:
            _remember_names(table, match, {})

    def lines(self, table: GameTable) -> list[str]:
        joining = [self._line(self.words)]
        seat = len(_in_play(table).play.match.names)
        return joining if self.level == PERSON else joining + SetBot(seat, self.level).lines(table)


@dataclass(frozen=True)
class HandOver(Command):
    """A seat passes to the computer, or back to a person. UNDO can take this back."""

    USAGE = "hand-over SEAT LEVEL"
    seat: int
    level: str

    def run(self, table: GameTable) -> None:
        _reseat(table, SeatChange(self.seat, self.level))


@dataclass(frozen=True)
class SetHeadStart(Command):
    """Give a piece a head start in the game that is being set up."""

    USAGE = "head-start PIECE SIZE"
    piece: str
    size: int

    def run(self, table: GameTable) -> None:
        if not (isinstance(handler := table.machine.handler, SettingUp) and handler.game.has_head_starts):
            raise IllegalError("a head start is given while a game that has them is being set up.")
        handler.set_up.give_head_start(one_of("piece", self.piece, handler.game.rules.pieces), self.size)


@dataclass(frozen=True)
class SetDice(Command):
    """Have the board throw the dice, or the players."""

    USAGE = "dice board|real"
    PAGES = Pages.ALL
    dice: Dice

    def run(self, table: GameTable) -> None:
        if in_play := _unfinished(table):
            in_play.play.match.use_dice(self.dice)
            in_play.players_changed()
        table.change_settings(table.settings._replace(dice=self.dice))
        _setting_changed(table, DICE)


@dataclass(frozen=True)
class SetHouseRule(Command):
    """For the games to come, and one that is being set up."""

    USAGE = "rule GAME RULE VALUE"
    game: str
    rule: str
    value: str

    def run(self, table: GameTable) -> None:
        known, kept = {g.rules.name: g.rules.house_rules for g in table.menu.games}, table.settings.rules
        game = one_of("game", self.game, known)
        rule = one_of("house rule", self.rule, known[game])
        chosen = {**kept.get(game, {}), rule: one_of("value", self.value, known[game][rule])}
        table.change_settings(table.settings._replace(rules={**kept, game: chosen}))
        if game == table.machine.handler.game.rules.name:
            _setting_changed(table, rule)


@dataclass(frozen=True)
class SetVolume(Command):
    """Set the volume, and end any silence."""

    USAGE = "volume PERCENT"
    PAGES = Pages.ALL
    GESTURE = Gesture.VOLUME
    volume: int

    @classmethod
    def from_panel(cls, table: GameTable) -> Self:
        """Down a step at a time, and then up again."""
        most = table.settings.max_volume
        steps, now = {min(step, most) for step in VOLUME_STEPS}, min(table.settings.volume, most)
        below, above = [step for step in steps if step < now], [step for step in steps if step > now]
        table.volume_rises = bool(above) and (table.volume_rises or not below)
        return cls(min(above) if table.volume_rises else max(below, default=now))

    def run(self, table: GameTable) -> None:
        _set_sound(table, table.settings._replace(volume=self.volume, mute=False))


@dataclass(frozen=True)
class CapVolume(Command):
    """Set the loudest that anybody may make it. The panel cannot, since a child would."""

    USAGE = "max-volume PERCENT"
    PAGES = Pages.SHARED_SCREEN
    most: int

    def run(self, table: GameTable) -> None:
        _set_sound(table, table.settings._replace(max_volume=self.most))


@dataclass(frozen=True)
class SetMute(Command):
    """Silence the sounds and the voice, or have them back."""

    USAGE = "mute on|off"
    PAGES = Pages.ALL
    GESTURE = Gesture.MUTE
    on_or_off: str

    @classmethod
    def from_panel(cls, table: GameTable) -> Self:
        return cls("off" if table.settings.mute else "on")

    def run(self, table: GameTable) -> None:
        _set_sound(table, table.settings._replace(mute=self.on_or_off == "on"))


@dataclass(frozen=True)
class SetVoice(Command):
    """Say how much the voice says."""

    USAGE = "voice brief|full|off"
    PAGES = Pages.ALL
    GESTURE = Gesture.VOICE
    talk: Talk

    @classmethod
    def from_panel(cls, table: GameTable) -> Self:
        ways = list(Talk)
        return cls(ways[(ways.index(table.settings.voice) + 1) % len(ways)])

    def run(self, table: GameTable) -> None:
        table.change_settings(table.settings._replace(voice=self.talk))


@dataclass(frozen=True)
class Dim(Command):
    """Take the lights down a step; or from the lowest, round to the highest."""

    GESTURE = Gesture.MENU

    def run(self, table: GameTable) -> None:
        lower = (step for step in BRIGHTNESS_STEPS if step < table.settings.brightness)
        brightness = next(lower, BRIGHTNESS_STEPS[0])
        table.change_settings(table.settings._replace(brightness=brightness))


@dataclass(frozen=True)
class SetLanguage(Command):
    """One with no file is taken too, as in the settings, so that a report replays in any data folder."""

    USAGE = "language CODE"
    code: str

    def run(self, table: GameTable) -> None:
        games = [*table.menu.games, table.machine.handler.game, *([table.play.game] if table.play else [])]
        table.effects.append(LoadLanguage(self.code, list(dict.fromkeys(games))))


@dataclass(frozen=True)
class ToMenu(Command):
    """Leave whatever is going on. A real game waits there for UNDO."""

    USAGE = "menu"
    PAGES = Pages.SHARED_SCREEN
    GESTURE = Gesture.HOLD_MENU

    def run(self, table: GameTable) -> None:
        table.machine.leave(table.way_back_from_request())


def _game_named(table: GameTable, word: str) -> Game[Any]:
    games = {game.rules.name: game for game in table.menu.games}
    return games[one_of("game", word, games)]


def _go_to(table: GameTable, game: Game[Any]) -> None:
    table.machine.leave()
    table.menu.offer(game.rules.name)


@dataclass(frozen=True)
class Learn(Command):
    """Begin a guided game."""

    USAGE = "learn GAME"
    game: str

    def run(self, table: GameTable) -> None:
        game = _game_named(table, self.game)
        one_of("guided game", game.rules.name, [g.rules.name for g in table.menu.games if g.has_course])
        _go_to(table, game)
        begin_guided_game(table)


@dataclass(frozen=True)
class SetUpGame(Command):
    """Begin a set-up with these players, as if they had stood their pieces on their lights."""

    USAGE = "set-up GAME PIECE=LEVEL…"
    words: tuple[str, ...]

    def run(self, table: GameTable) -> None:
        game, seats = _game_named(table, self.words[0]), (word.partition("=") for word in self.words[1:])
        joined = {
            one_of("piece", piece, game.join_spots()): one_of("level", level, (*LEVELS, PERSON))
            for piece, _, level in seats
        }
        _go_to(table, game)
        begin_set_up(table, joined)


@dataclass(frozen=True)
class AnswerSetUp(Command):
    """Go on with those players, and answer the game's questions. A space in a word is written `%20`."""

    USAGE = "answers TOPIC=VALUE…"
    words: tuple[str, ...]

    def run(self, table: GameTable) -> None:
        if not isinstance(handler := table.machine.handler, SettingUp):
            raise refusal("no-game")
        if len(handler.set_up.joined) < (fewest := handler.game.rules.fewest_players):
            raise refusal("too-few", game=handler.game.display_title, count=fewest)
        pairs = (word.partition("=") for word in self.words)
        handler.set_up.planned = {unquote(topic): unquote(value) for topic, _, value in pairs}
        handler.answer_as_planned()


@dataclass(frozen=True)
class AskConsent(Command):
    """Wait for somebody at the board to agree to a change; or with `none`, wait no longer."""

    USAGE = "request phone|wifi|restore|update|none"
    WAKES = False
    change: str

    def run(self, table: GameTable) -> None:
        if one_of("request", self.change, [*Change, "none"]) == "none":
            table.answer_request(is_agreed=False)
        elif table.request:
            raise refusal("another-request")
        else:
            table.request = Request(Change(self.change), table.now_ms + EXPIRY_MS)
            if table.machine.state is State.MENU:
                table.touch()


@dataclass(frozen=True)
class SetSpeaker(Command):
    """Choose a sound card by its name. With none, the board finds one."""

    USAGE = "speaker [NAME…]"
    words: tuple[str, ...]

    def run(self, table: GameTable) -> None:
        table.change_settings(table.settings._replace(speaker=" ".join(self.words)))


@dataclass(frozen=True)
class PowerOff(Command):
    """Shut the computer down."""

    USAGE = "switch-off"
    PAGES = Pages.SHARED_SCREEN

    def run(self, table: GameTable) -> None:
        table.effects.append(SwitchOff())


COMMANDS = {kind.USAGE.split()[0]: kind for kind in Command.__subclasses__() if kind.USAGE}
PANEL_COMMANDS = {kind.GESTURE: kind for kind in Command.__subclasses__() if kind.GESTURE}


def read_command(name: str, *words: str) -> Command:
    kind = COMMANDS[name := one_of("page request", name, COMMANDS)]
    check_usage((f"page {name}", *words), kind.USAGE.removeprefix(name).strip())
    return kind.read(*words)
