"""Runs a conversation on the panel: NEXT cycles, OK answers, UNDO goes back a question."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from controller.plugins import cues
from controller.plugins.cues import Cue
from controller.plugins.game import Game
from controller.plugins.questions import Choose, Conversation, Join, Lay, Question, Result
from controller.tracking.phase import Picture
from controller.tracking.reeds import Reeds
from engine.match import LEVELS, PERSON


class Dialogue(Generic[Result]):
    def __init__(self, game: Game[Any], reeds: Reeds, begin: Callable[[], Conversation[Result]]) -> None:
        """`begin` must give the same conversation each time: going back is replaying it."""
        self.game, self._reeds, self._begin = game, reeds, begin
        self._answers: list[object] = []
        self.result: Result | None = None
        self.joined: dict[str, str] = {}
        """Piece to level, in the order that they came."""
        self._replay()

    def _replay(self) -> None:
        self._conversation = self._begin()
        self._send(None)
        for answer in self._answers:
            self._send(answer)
        for cell in self._reeds.cells(self._reeds.trusted):
            self.sense(cell, bool(self._reeds.bit[cell] & self._reeds.closed))

    def _send(self, answer: object) -> None:
        try:
            self.question: Question = self._conversation.send(answer)
        except StopIteration as finished:
            self.result = finished.value
        self.chosen = -1 if isinstance(self.question, Join) else 0

    @property
    def options(self) -> Sequence[str]:
        return [option.label for option in self.question.options] if isinstance(self.question, Choose) else ()

    def _piece_for(self, cell: str) -> str | None:
        spots = self.question.spots if isinstance(self.question, Join) else {}
        return next((piece for piece, spot in spots.items() if spot == cell), None)

    def sense(self, cell: str, closed: bool) -> None:
        if (piece := self._piece_for(cell)) and closed != (piece in self.joined):
            self._toggle(piece)

    def _toggle(self, piece: str) -> None:
        if self.joined.pop(piece, None) is None:
            self.joined[piece] = PERSON

    def push(self, cell: str) -> None:
        question = self.question
        if piece := self._piece_for(cell):
            # Standing a piece down hard presses the button under it too.
            if not (piece in self.joined and self._reeds.bit[cell] & self._reeds.closed):
                self._toggle(piece)
        elif isinstance(question, Choose):
            lit = [n for n, option in enumerate(question.options) if cell in option.cues]
            self.chosen = lit[0] if len(lit) == 1 else self.chosen

    def next(self) -> None:
        if isinstance(self.question, Choose):
            self.chosen = (self.chosen + 1) % len(self.question.options)
        elif isinstance(self.question, Join):
            # The way round a broken reed: NEXT points at a spot, and OK joins or leaves it.
            self.chosen = (self.chosen + 2) % (len(self.question.spots) + 1) - 1

    def hint(self) -> str | None:
        """While joining, give the newest piece to the computer, a level at a time. Returns what to say."""
        if not (isinstance(self.question, Join) and self.joined):
            return None
        piece, levels = next(reversed(self.joined)), (PERSON, *LEVELS)
        level = self.joined[piece] = levels[(levels.index(self.joined[piece]) + 1) % len(levels)]
        words = self.game.words
        key = "common.person" if level == PERSON else "common.computer"
        return words.say(key, piece=words.name(piece), level=words.label(level).lower())

    def ok(self) -> None:
        question = self.question
        answer: object = None
        if isinstance(question, Choose):
            answer = question.options[self.chosen].value
        elif isinstance(question, Join):
            if self.chosen >= 0:
                self._toggle(list(question.spots)[self.chosen])
                self.chosen = -1
                return
            if len(self.joined) < self.game.rules.fewest_players:
                return
            answer = dict(self.joined)
        self._answers.append(answer)
        self._send(answer)

    def back(self) -> bool:
        """False at the first question."""
        if not self._answers:
            return False
        self._answers.pop()
        self._replay()
        return True

    def picture(self) -> Picture:
        question, game = self.question, self.game
        ok = game.lamps({"ok": cues.PRESS_OK})
        if isinstance(question, Lay):
            return Picture(question.cues | ok, lambda: question.prompt)
        if isinstance(question, Choose):
            prompt = game.words.ask(question.prompt, self.options, self.chosen)
            return Picture(
                {**question.background, **question.options[self.chosen].cues, **ok}, lambda: prompt
            )
        lit, put = {}, {}
        for number, (piece, cell) in enumerate(question.spots.items()):
            colour, level = game.colour_of(piece), self.joined.get(piece)
            if number == self.chosen:
                lit[cell] = game.asking(piece)
            elif level is None:
                lit[cell], put[cell] = Cue("put", cues.blink(colour)), [piece]
            elif level == PERSON:
                lit[cell] = Cue("joined", cues.steady(colour))
            else:
                lit[cell] = Cue("computer", cues.counted_flashes(colour, LEVELS.index(level) + 1))
        ready = len(self.joined) >= game.rules.fewest_players
        key = "setup.joined" if ready else "setup.join" if self._reeds.fitted else "setup.join-push"
        prompt = game.words.say(key, pieces=game.words.listed(self.joined))
        return Picture(lit | ok if ready else lit, lambda: prompt, put)
