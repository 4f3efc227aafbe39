"""What a screen explains about Kiwetin: its dice, the grab's target, who is in a web, and spent tiles."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import ClassVar

from engine.kiwetin.box import GRAB_LAMPS, NATURAL, PIPS, RUNES, TILES, Box, read_box
from engine.kiwetin.race import KiwetinState
from reedlight import Action, Dice, Event, Explanations, Match, Throw

NOT_THROWN = ""
SHORTENED_FROM = 16
"""A track of fewer spaces is a short race already."""
GRAB_ENDS = ("sails", "headwind", "fall", "held")


class KiwetinExplanations(Explanations):
    key: ClassVar = {"characters": tuple(NATURAL), "tiles": TILES, "runes": RUNES}
    dice_lamps = tuple(f"{die}{pip}" for die in ("die", *GRAB_LAMPS) for pip in range(1, PIPS + 1))

    @property
    def box(self) -> Box:
        return read_box(self.game.layout.data)

    def offer(self, character: str) -> str:
        return self.words.say(f"setup.{character}")

    def key_in_use(self) -> Mapping[str, Sequence[str]]:
        box = self.box
        laid = {*box.quick_start.values(), *(tile for tile, copies in box.tiles.items() if copies)}
        key = {
            **self.key,
            "tiles": [tile for tile in TILES if tile in laid],
            "runes": [card for card, rune in box.deck.items() if rune.copies],
        }
        return {heading: things for heading, things in key.items() if things}

    def _unless_unused(self, things: Iterable[str], about_runes: str) -> list[str]:
        """A box with no Rünes is told nothing about them."""
        return [thing for thing in things if thing != about_runes or any(self.box.runes)]

    def rules_in_use(self) -> Mapping[str, Sequence[str]]:
        rules = super().rules_in_use()
        unused = ["race"] * (self.box.flower < SHORTENED_FROM)
        return {rule: rules[rule] for rule in self._unless_unused(rules, "runes") if rule not in unused}

    def summary(self) -> list[str]:
        return self._unless_unused(super().summary(), self.words.say("summary.runes"))

    def lid_key(self) -> Mapping[str, Sequence[str]]:
        """The characters' and the Rünes' own cards say what they do."""
        return {heading: things for heading, things in self.key_in_use().items() if heading == "tiles"}

    def lid_turn(self, *, by_pushes: bool) -> str:
        box, say = self.box, self.words.say
        overlay = [say("lid.overlay")] * bool(box.quick_start)  # The kit then has a plain one too.
        runes = [say("lid.runes")] * any(box.runes)
        return " ".join([*overlay, super().lid_turn(by_pushes=by_pushes), *runes])

    def tip(self, thing: str) -> str:
        if thing in self.box.deck:
            effect = self.words.say(f"cards.{thing}").rpartition(": ")[2]
            return f"{effect[:1].upper()}{effect[1:]}."
        return super().tip(thing)

    def lamp_tip(self, lamp: str) -> str:
        if lamp in self.box.deck:
            return self.words.say("lamps.rune", card=self.words.label(lamp), effect=self.tip(lamp))
        return super().lamp_tip("left" if lamp in self.box.pip_lamps else lamp)

    def space_tip(self, space: str) -> str:
        last = len(self.game.layout.cells) - 1
        return super().tip({0: "start", last: "flower"}.get(int(space), ""))

    def marks(self, match: Match[KiwetinState], state: KiwetinState) -> Mapping[str, str]:
        return {state.pawns[pawn].piece: "web" for pawn in state.webbed}

    def spent(self, state: KiwetinState) -> Collection[str]:
        """For the pawn in turn. A Rotten Branch is still at work while its grabs are due."""
        pawn = state.pawn_in_turn
        spaces = {space for user, space in state.used if user == pawn and state.winner is None}
        if state.grabs_due and state.tiles[state.at[pawn]] == "rotten":
            spaces.discard(state.at[pawn])
        return set(map(str, spaces))

    def dice(self, match: Match[KiwetinState], shown: Sequence[str]) -> list[Throw]:
        if match.dice is Dice.REAL:
            return []
        grab = shown[1:] or [NOT_THROWN] * len(self.box.grab_dice)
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
