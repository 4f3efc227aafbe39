"""A hint, lit one piece at a time as the player follows it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from controller.display.scene import Guidance
from controller.plugins import cues
from controller.plugins.cues import Cues
from controller.plugins.game import Game
from controller.plugins.search import Advice
from engine.match import Match


class _Leg(NamedTuple):
    piece: str
    spaces: tuple[str, ...]
    state: Any


class HintLights:
    def __init__(self, game: Game[Any], match: Match[Any], advice: Advice) -> None:
        self._game, self._match, self.advice = game, match, advice
        self._legs: list[_Leg] = []
        self._done = 0
        self._is_late = True
        """Whether other steps were taken before it was asked for. It is advice on the whole turn."""
        state = match.state
        for action in advice.actions:
            state, events = match.rules.apply(state, action)
            if move := next((event for event in events if len(event.path) > 1), None):
                end, last = match.rules.describe(state).pieces.get(move.piece, move.path[-1]), self._legs[-1:]
                goes_on = last and last[0].piece == move.piece and end not in last[0].spaces
                before = self._legs.pop().spaces if goes_on else move.path[:1]
                self._legs.append(_Leg(move.piece, (*before, end), state))

    def follow(self, shows: Callable[[Any], bool], *, is_mid_turn: bool) -> bool:
        """Note how far the pieces have got. `shows` says if they stand as in a state. False at the end."""
        states = [self._match.state, *(leg.state for leg in self._legs)]
        reached = [done for done, state in enumerate(states) if shows(state)]
        self._is_late = self._is_late and is_mid_turn and not reached
        self._done = next(
            (done for done in reached if done >= self._done), reached[-1] if reached else self._done
        )
        return self._done < len(self._legs) or not self._legs

    def over(self, guidance: Guidance) -> Guidance:
        """It takes the place of the legal spaces, and gives way to whatever must be put right."""
        others = {cell: cue for cell, cue in guidance.cues.items() if cue.meaning != "legal"}
        urgent = {cell: cue for cell, cue in others.items() if cue.meaning in ("put", "take")}
        prompt = guidance.prompt if urgent else lambda: self._key(guidance)
        return guidance._replace(cues=others | self._cues() | urgent, prompt=prompt)

    def _key(self, guidance: Guidance) -> str:
        """What its colours mean."""
        words, ahead = self._game.words, self._legs[self._done :]
        if not ahead:
            return (
                f"{guidance.prompt()} {words.say('hints.key-card')}"
                if self.advice.actions
                else guidance.prompt()
            )
        if self._is_late:
            return words.say("hints.key-late")
        if self._match.rules.chances(self._match.state):
            return words.say("hints.key-card-moves")
        return words.say(
            "hints.key-more" if len(ahead) > 1 else "hints.key", piece=words.name(ahead[0].piece)
        )

    def _cues(self) -> Cues:
        cells, pieces = self._game.layout.cells, self._match.rules.describe(self._match.state).pieces
        words = [word for action in self.advice.actions for word in action[1:]]
        lit = self._game.lamps(
            dict.fromkeys([word for word in words if word not in pieces] or ["ok"], cues.HINT)
        )
        if not self._legs:
            lit |= {cells[pieces[word]]: cues.HINT_PIECE for word in words if word in pieces}
        ahead = self._legs[self._done :]
        lit |= {cells[leg.spaces[-1]]: cues.HINT_LATER for leg in ahead}
        for leg in ahead[:1]:
            lit |= {cells[leg.spaces[0]]: cues.HINT_PIECE, cells[leg.spaces[-1]]: cues.HINT}
        return lit
