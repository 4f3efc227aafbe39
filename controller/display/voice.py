"""Scenes and the time become the lines to say. A speaker, a page and a script all take them from here."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from controller.display.brief import BriefWording, has_brief_lines, in_own_language
from controller.display.coach import Coach, reminders_ms
from controller.display.scene import Line, Mode, Scene
from controller.display.turn_calls import new_pieces
from controller.plugins.settings import Talk
from engine.match import Match
from userfiles.messages import Message, key_of_text, messages_of

WORD_MS = 400
"""About how long a word takes. Whoever is listening is not hesitating."""
MOST_LESSONS_WAITING = 3
FRESH_MS = 6000
REPAIR = "notices.repair"

_has_brief_lines = lru_cache(maxsize=8)(has_brief_lines)


class Kind(StrEnum):
    """How long a line is worth saying."""

    PROMPT = auto()
    """Until there is something else to do."""
    NEWS = auto()
    """Until play has overtaken it."""
    CALL = auto()
    """Whose turn it is: until they have begun, or it is another's."""
    LESSON = auto()
    """It comes only once, so it waits its turn."""


class Spoken(NamedTuple):
    """Something for the voice to say, in a line or a few. It never tells a secret."""

    number: int
    """Counts up for as long as the board runs."""
    kind: Kind
    texts: Sequence[str]
    full: str = ""
    """The full line that they stand for. If the family has recorded that, it is played instead."""


class Voice:
    """It only decides what is said. Whoever listens says the first of `lines` that it has not said yet."""

    def __init__(self, *, is_always_full: bool = False) -> None:
        self.is_always_full = is_always_full
        self.lines: tuple[Spoken, ...] = ()
        """Those that are still worth saying."""
        self.deadline: int | None = None
        self._wording = BriefWording()
        self._coach = Coach(self._wording)
        self._scene: Scene | None = None
        self._prompt = ""
        self._given: list[Spoken] = []
        self._count = self._last_news = self._reminders = self._quiet_from_ms = 0
        self._fresh: dict[int, int] = {}
        """When each run of news was given, by the number of the line before it."""
        self._told_of: set[object] = set()

    def talk(self, scene: Scene) -> Talk:
        return Talk.FULL if self.is_always_full else scene.settings.voice

    def follow(self, scene: Scene, now_ms: int) -> None:
        if scene is not self._scene:
            before, self._scene = self._scene, scene
            self._take_in(scene, before, now_ms)
        elif self.deadline is not None and self.deadline <= now_ms:
            self._withdraw(Kind.PROMPT)
            self._give(Kind.PROMPT, self._coach.reminder(scene, self._prompt, self._reminders), self._prompt)
            self._reminders += 1
        else:
            return
        if given_ms := _length_ms(self._given):
            unsaid_ms = min(max(self._quiet_from_ms - now_ms, 0), _length_ms(self.lines))
            self._quiet_from_ms = now_ms + unsaid_ms + given_ms
        self.lines, self._given = (*self.lines, *self._given), []
        reminds = self._is_brief(scene) and scene.mode not in (Mode.MENU, Mode.OVER)
        waits_ms = reminders_ms(self._prompt)[self._reminders :] if reminds else ()
        since_ms = max(self._quiet_from_ms, scene.touched_ms, now_ms if self._reminders else 0)
        self.deadline = since_ms + waits_ms[0] if waits_ms else None

    def _is_brief(self, scene: Scene) -> bool:
        is_chosen = self.talk(scene) is Talk.BRIEF and not scene.settings.mute
        return is_chosen and _has_brief_lines(scene.game.words)

    def _give(self, kind: Kind, texts: Sequence[str], full: str = "") -> None:
        if texts or full:
            self._count += 1
            self._given.append(Spoken(self._count, kind, texts, full))

    def _withdraw(self, kind: Kind, up_to: int | None = None) -> None:
        last = self._count if up_to is None else up_to
        self.lines = tuple(line for line in self.lines if line.kind is not kind or line.number > last)

    def _take_in(self, scene: Scene, before: Scene | None, now_ms: int) -> None:
        is_another_game = not before or _game_in(scene) is not _game_in(before)
        if is_another_game:
            self._coach = Coach(self._wording)
            self._withdraw(Kind.CALL)
        if before and self.talk(scene) is not self.talk(before):
            self.lines, self._prompt, self._coach = (), "", Coach(self._wording)
            if not scene.settings.mute:
                self._say(scene, Kind.NEWS, scene.game.words.say(f"voice.{self.talk(scene)}"))
        if self.talk(scene) is Talk.OFF or scene.settings.mute:
            self.lines, self._prompt = self.lines * (not scene.settings.mute), ""
            return
        # What has just happened may have changed who has which piece.
        pieces = _pieces(scene)
        had = {} if is_another_game or not before else _pieces(before)
        self._wording.pieces = pieces | had
        news = _news(scene, before, is_another_game=is_another_game)
        self._tell(scene, before, news, new_pieces(scene, had, pieces), now_ms)
        self._wording.pieces = pieces
        self._guide(scene, before, now_ms)

    def _say(self, scene: Scene, kind: Kind, text: str, *, or_in_full: bool = True) -> None:
        words = scene.game.words
        if self._is_brief(scene):
            self._give(kind, self._wording.lines(words, text, or_in_full=or_in_full), text)
        elif said := text if self.talk(scene) is Talk.FULL else in_own_language(words, text):
            self._give(kind, [said])

    def _tell(
        self, scene: Scene, before: Scene | None, news: Sequence[Line], swaps: Sequence[Message], now_ms: int
    ) -> None:
        """What has happened. It overtakes earlier news, unless that is brief and still fresh."""
        count, is_brief = self._count, self._is_brief(scene)
        for number, line in enumerate(news):
            is_a_repeat = number > 0 and line.text == news[number - 1].text
            if is_brief and not line.lesson and (is_a_repeat or self._is_told_already(scene, line.text)):
                self._give(Kind.NEWS, (), line.text)
            else:
                self._say(scene, Kind.LESSON if line.lesson else Kind.NEWS, line.text)
        for notice in scene.notices:
            if _is_new(notice, before, is_brief=is_brief):
                self._say(scene, Kind.LESSON, notice, or_in_full=False)
        if scene.spoken_hint and scene.spoken_hint != (before and before.spoken_hint):
            self._say(scene, Kind.NEWS, scene.spoken_hint, or_in_full=False)
        if is_brief:
            self._give(Kind.NEWS, self._wording.each(scene.game.words, swaps))
        turn = self._coach.new_turn(scene) if is_brief else []
        if turn or (self._count > count and not _is_computers_turn(before)):
            self._withdraw(Kind.CALL)
        if turn:
            self._give(Kind.CALL, turn)
            self._told_of.clear()
        if self._count > count:
            self._fresh = {n: at_ms for n, at_ms in self._fresh.items() if now_ms < at_ms + FRESH_MS}
            self._withdraw(Kind.NEWS, min(self._fresh, default=self._last_news) if is_brief else count)
            self._withdraw(Kind.PROMPT)
            lessons = [line.number for line in self.lines if line.kind is Kind.LESSON]
            self._withdraw(Kind.LESSON, max(lessons[:-MOST_LESSONS_WAITING], default=0))
            self._fresh[count], self._last_news, self._prompt = now_ms, count, ""

    def _is_told_already(self, scene: Scene, text: str) -> bool:
        """That a piece has moved is told once a turn, and not at all after better news of it."""
        match, fields = scene.match, next((m.fields for m in messages_of(text)), {})
        if not match or _has_dice(match):
            return False
        thing, move = fields.get("piece"), (key_of_text(text), fields.get("piece"))
        is_old = move in self._told_of or (thing in self._told_of and not fields.get("what"))
        self._told_of |= {thing, move}
        return is_old and bool(fields.get("steps"))

    def _guide(self, scene: Scene, before: Scene | None, now_ms: int) -> None:
        """What to do now."""
        prompt = scene.spoken_prompt()
        if is_new := prompt != self._prompt:
            self._withdraw(Kind.PROMPT)
            self._quiet_from_ms = max(self._quiet_from_ms, now_ms)
        if is_new or not before or scene.touched_ms != before.touched_ms:
            self._prompt, self._reminders = prompt, 0
        if self._is_brief(scene):
            heard = before.sounds[-1].number if before and before.sounds else 0
            sounds = [sound.name for sound in scene.sounds_after(heard)]
            if lines := self._coach.at_once(scene, prompt, sounds):
                self._withdraw(Kind.PROMPT)
                self._give(Kind.PROMPT, lines, prompt)
        elif is_new:
            self._say(scene, Kind.PROMPT, prompt)


def _length_ms(lines: Sequence[Spoken]) -> int:
    return WORD_MS * sum(len(text.split()) for line in lines for text in line.texts)


def _is_new(notice: str, before: Scene | None, *, is_brief: bool) -> bool:
    """The brief line about a reed names no cell, so it fits only the moment when one is given up on."""
    if not (is_brief and key_of_text(notice) == REPAIR):
        return not before or notice not in before.notices
    return before is not None and bool(_reeds_to_repair([notice]) - _reeds_to_repair(before.notices))


def _reeds_to_repair(notices: Sequence[str]) -> set[str]:
    repairs = (each for notice in notices for each in messages_of(notice) if each.key == REPAIR)
    return {cell for each in repairs for cell in str(each.fields["cells"]).split(", ")}


def _pieces(scene: Scene) -> dict[object, str]:
    seats = scene.match.rules.describe_again(scene.match.state).seats if scene.match else ()
    return {number: seat.piece for number, seat in enumerate(seats, 1)}


def _is_computers_turn(scene: Scene | None) -> bool:
    """It does not wait to be called, so its call is still needed to make sense of what follows."""
    return bool(scene and scene.match and scene.match.state.turn in scene.match.bots)


def _has_dice(match: Match[Any]) -> bool:
    """Nothing is left to throw after a win, so the states before it are asked too."""
    states = (match.state, *(played.before for played in match.history[-2:]))
    return any(map(match.rules.throws, states))


def _game_in(scene: Scene) -> object:
    """The same for as long as one game is played, or else for one stay in the menu or in a set-up."""
    return scene.match.rules if scene.match else scene.mode


def _news(scene: Scene, before: Scene | None, *, is_another_game: bool) -> list[Line]:
    """What a resumed game retells is no news."""
    heard = before.log[-1].number if before and before.log else 0
    lines = [line for line in scene.log if line.number > heard]
    is_retold = is_another_game and (not before or (scene.match and scene.match.history))
    return [line for line in lines if not is_retold or key_of_text(line.text) == "events.resume"]
