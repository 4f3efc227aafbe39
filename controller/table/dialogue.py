"""Runs a conversation on the panel: NEXT cycles, HINT cycles back, OK answers, and UNDO goes back."""

from collections.abc import Callable
from typing import Any, Generic

from controller.display import questions
from controller.display.scene import Guidance
from controller.plugins.game import Game
from controller.plugins.questions import Choose, Conversation, Join, Question, Result
from userfiles.cells import Cell


class Dialogue(Generic[Result]):
    """A conversation, its answers so far, and the option that NEXT has reached."""

    def __init__(self, begin: Callable[[], Conversation[Result]]) -> None:
        """`begin` must ask the same questions each time: going back is replaying them."""
        self._begin = begin
        self._answers: list[object] = []
        self._topics: list[str] = []
        """Of the questions that have been answered."""
        self._replay()

    def _replay(self) -> None:
        self._conversation = self._begin()
        self.result: Result | None = None
        for answer in (None, *self._answers):
            self._send(answer)

    def _send(self, answer: object) -> None:
        try:
            self.question: Question = self._conversation.send(answer)
        except StopIteration as finished:
            self.result = finished.value
        self.chosen = 0

    def answer(self, answer: object) -> None:
        self._answers.append(answer)
        self._topics.append(self._topic())
        self._send(answer)

    @property
    def answers(self) -> dict[str, str]:
        """By topic."""
        return {
            topic: str(answer) for topic, answer in zip(self._topics, self._answers, strict=True) if topic
        }

    def _option_on(self, cell: Cell) -> int | None:
        options = self.question.options if isinstance(self.question, Choose) else ()
        lit = [n for n, option in enumerate(options) if cell in option.cues]
        return lit[0] if len(lit) == 1 else None

    def point_at(self, cell: Cell) -> None:
        if (number := self._option_on(cell)) is not None:
            self.chosen = number

    def answer_with(self, cell: Cell) -> bool:
        """Take the option that is lit there, if just one is."""
        if (number := self._option_on(cell)) is not None:
            self.chosen = number
            self.ok()
        return number is not None

    def next(self, step: int = 1) -> None:
        if isinstance(self.question, Choose):
            self.chosen = (self.chosen + step) % len(self.question.options)

    def ok(self) -> None:
        self.answer(self.question.options[self.chosen].value if isinstance(self.question, Choose) else None)

    def back(self) -> bool:
        """False at the first question."""
        if not self._answers:
            return False
        del self._answers[-1], self._topics[-1]
        self._replay()
        return True

    def _topic(self) -> str:
        return self.question.topic if isinstance(self.question, Choose) else ""

    def reconsider(self, topic: str | None) -> None:
        """A setting has changed. If it has been asked about already, that question comes again."""
        asking, chosen = self._topic(), self.chosen
        if topic and topic in self._topics:
            number = self._topics.index(topic)
            del self._answers[number:], self._topics[number:]
        self._replay()
        self.chosen = chosen if topic and self._topic() == asking != topic else 0

    def reword(self) -> None:
        """Ask again in the present words and settings. The question and the option stay."""
        chosen = self.chosen
        self._replay()
        self.chosen = chosen

    def guidance(self, game: Game[Any], way_out: str) -> Guidance:
        assert not isinstance(self.question, Join), "joining is a state of its own"
        return questions.question(game, self.question, self.chosen, way_out)
