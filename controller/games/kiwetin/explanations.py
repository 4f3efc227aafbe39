"""What a screen explains about Kiwetin: its dice, the grab's target, and who is in a web."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from controller.plugins.explanations import NOT_THROWN, Explanations, Throw
from engine.kiwetin.box import NATURAL, RUNES, TILES, read_box
from engine.kiwetin.race import KiwetinState
from engine.match import Dice, Match
from engine.rules import Action, Event

GRAB_ENDS = ("sails", "headwind", "fall", "held")


class KiwetinExplanations(Explanations):
    key: ClassVar = {"characters": tuple(NATURAL), "tiles": TILES, "runes": RUNES}
    dice_lamps = ("die", "left", "right")

    def key_in_use(self) -> Mapping[str, Sequence[str]]:
        box = read_box(self.game.layout.data)
        laid = {*box.quick_start.values(), *(tile for tile, copies in box.tiles.items() if copies)}
        key = {
            **self.key,
            "tiles": [tile for tile in TILES if tile in laid],
            "runes": [card for card, copies in zip(RUNES, box.runes, strict=True) if copies],
        }
        return {heading: things for heading, things in key.items() if things}

    def rules_in_use(self) -> Mapping[str, Sequence[str]]:
        unused = "" if "runes" in self.key_in_use() else "runes"
        return {rule: values for rule, values in super().rules_in_use().items() if rule != unused}

    def summary(self) -> list[str]:
        unused = "" if "runes" in self.key_in_use() else self.words.say("summary.runes")
        return [rule for rule in super().summary() if rule != unused]

    def tip(self, thing: str) -> str:
        if thing in RUNES:
            effect = self.words.say(f"cards.{thing}").rpartition(": ")[2]
            return f"{effect[:1].upper()}{effect[1:]}."
        return super().tip(thing)

    def lamp_tip(self, lamp: str) -> str:
        if lamp in RUNES:
            return self.words.say("lamps.rune", card=self.words.label(lamp), effect=self.tip(lamp))
        return super().lamp_tip(lamp.replace("right", "left"))

    def space_tip(self, space: str) -> str:
        last = len(self.game.layout.cells) - 1
        return super().tip({0: "start", last: "flower"}.get(int(space), ""))

    def marks(self, match: Match[KiwetinState], state: KiwetinState) -> Mapping[str, str]:
        return {match.rules.players[pawn].piece: "web" for pawn in state.webbed}

    def dice(self, match: Match[KiwetinState], shown: Sequence[str]) -> list[Throw]:
        if match.dice is Dice.REAL:
            return []
        grab = shown[1:] if shown[1:] and not match.state.grabs_due else [NOT_THROWN] * 2
        label = self.words.label
        return [Throw(label("roll"), shown[:1] or [NOT_THROWN]), Throw(label("grab"), grab)]

    def aim(self, match: Match[KiwetinState]) -> str:
        state = match.state
        if not state.grabs_due:
            return ""
        return self.words.say("aims.twice" if state.grabs_due > 1 else "aims.once", target=state.target)

    def outcome(self, throw: Action, events: Sequence[Event]) -> str:
        if throw[0] != "grab":
            return super().outcome(throw, events)
        kinds = {event.kind for event in events}
        return self.words.phrase(f"outcomes.{next(kind for kind in GRAB_ENDS if kind in kinds)}")
