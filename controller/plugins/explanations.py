"""What a screen can explain about a game. Most of it comes from the game's words."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from controller.plugins.appearance import Appearance
from engine.match import Match
from engine.rules import Action, Event

NOT_THROWN = ""


class Throw(NamedTuple):
    """Dice that are thrown together."""

    label: str
    faces: Sequence[str]


class Explanations:
    key: ClassVar[Mapping[str, Sequence[str]]] = {}
    """The pictures that need a key, under the word for each heading."""
    dice_lamps: ClassVar[tuple[str, ...]] = ("die",)
    """How the names of the lamps that show dice begin."""

    def __init__(self, game: Appearance) -> None:
        self.game, self.words = game, game.words

    def summary(self) -> list[str]:
        """The rules, a short paragraph each."""
        return self.words.section("summary")

    def key_in_use(self) -> Mapping[str, Sequence[str]]:
        """Without whatever this layout does not have."""
        return self.key

    def lid_key(self) -> Mapping[str, Sequence[str]]:
        """The part of the key that is printed in the lid, where room is short."""
        return self.key_in_use()

    def lid_turn(self, *, by_pushes: bool) -> str:
        """How a turn is made at the board, for the lid. A board with no reeds is played `by_pushes`."""
        return (by_pushes and self.words.optional("lid.turn-push")) or self.words.optional("lid.turn")

    def rules_in_use(self) -> Mapping[str, Sequence[str]]:
        """The house rules that make a difference on this layout."""
        return self.game.rules.house_rules

    def tip(self, thing: str) -> str:
        """What a piece, a marker or a holding does."""
        return self.words.optional(f"tips.{thing}")

    def note(self, thing: str) -> str:
        """A few words on a character or a mark, to stand beside a player's name."""
        return self.words.optional(f"notes.{thing}") and self.words.phrase(f"notes.{thing}")

    def character(self, name: str) -> str:
        return f"{self.words.label(name)} {self.note(name)}".strip()

    def offer(self, character: str) -> str:
        """As an answer to the question of whom a newcomer plays."""
        return self.character(character)

    def lamp_tip(self, lamp: str) -> str:
        kind = lamp.rstrip("0123456789")
        return self.words.optional(f"lamps.{kind}", number=lamp[len(kind) :]) or self.words.label(lamp)

    def space_tip(self, space: str) -> str:
        return ""

    def marks(self, match: Match[Any], state: Any) -> Mapping[str, str]:
        """Piece to the token that is drawn on it, such as a web."""
        return {}

    def spent(self, state: Any) -> Collection[str]:
        """The spaces whose markers do nothing for now. A screen strikes them out, and adds `tips.spent`."""
        return ()

    def dice(self, match: Match[Any], shown: Sequence[str]) -> list[Throw]:
        """Those that lie on the table, or else those that are about to be thrown."""
        due = next(iter(match.rules.throws(match.state)), ())
        faces = shown or [NOT_THROWN] * len(due[1:])
        return [Throw(self.words.label("roll"), faces)] if faces else []

    def aim(self, match: Match[Any]) -> str:
        """What the throw that is due must show; or, with several pieces, what the move must do."""
        return ""

    def outcome(self, throw: Action, events: Sequence[Event]) -> str:
        """To write on the space that a throw of real dice leads to."""
        return "+".join(throw[1:])

    def why_not(self, match: Match[Any], card: str) -> str:
        """Why a card in the hand cannot be played."""
        is_over = match.state.winner is not None
        return self.words.optional("why-not.over" if is_over else f"why-not.{card}") or self.words.say(
            "why-not.now"
        )
