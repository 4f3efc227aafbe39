"""Weighs playing a Rüne now against keeping it, by the risk of losing the race."""

from functools import lru_cache
from math import exp, prod, sqrt
from typing import NamedTuple

from controller.games.kiwetin.advisor_odds import after_grabs, after_move, pace
from engine.kiwetin.box import PUSHES, Box
from engine.kiwetin.deck import EFFECTS, Rune
from engine.kiwetin.race import KiwetinState
from engine.kiwetin.rules import KiwetinRules
from reedlight import HIDDEN, Action, Level

HEAD_START = {"tailwind": 0.9, "crosswind": 0.8, "grip": 0.6, "snare": 0.9}
"""The turns that each effect's built-in card is worth while it is kept for a good moment."""
PER_AMOUNT = {"tailwind": 0.25, "crosswind": 0.25, "snare": 0.9}
"""What each space or turn more than the built-in card's adds to that."""
RESCUE = {"join": 0.4, "swap": 0.8, "trade": 0.8}
"""The share of lost races that a card saves, if it is kept until a rival is about to win."""
NORMAL_PATIENCE = 0.3
"""How much of that worth `normal` sees in a kept card."""
SPREAD = 0.3
"""The luck in a race, in turns for each square root of the turns left."""
HOPELESS = 30
"""A gap, in such spreads, beyond which `exp` need not be troubled."""
WINNING_NODES = 60
SLIGHT = 1e-4


class Worth(NamedTuple):
    """What a card promises while it is kept."""

    head_start: float
    rescue: float
    push: int
    """The spaces that it blows its own pawn on."""
    only_hinders: bool


def _worth(rune: Rune) -> Worth:
    """A moment that is good for one of its effects seldom suits the others, so only the best counts."""
    effects = rune.effects
    ends_where_it_was = {"swap", "trade"} <= effects.keys()
    return Worth(
        max(
            HEAD_START.get(effect, 0) + PER_AMOUNT.get(effect, 0) * (amount - EFFECTS[effect])
            for effect, amount in effects.items()
        ),
        0 if ends_where_it_was else max(RESCUE.get(effect, 0) for effect in effects),
        effects.get("tailwind", 0),
        effects.keys() <= {"snare", "crosswind"},
    )


@lru_cache(maxsize=8)
def _worths(box: Box) -> dict[str, Worth]:
    return {card: _worth(rune) for card, rune in box.deck.items()}


class Judge:
    """Chooses a Rüne for one seat in one position, or none."""

    def __init__(self, rules: KiwetinRules, state: KiwetinState, seat: int, level: str) -> None:
        self.rules, self.seat, self.seats, self.flower = rules, seat, state.seats, rules.box.flower
        self.patience = 1 if level == Level.HARD else NORMAL_PATIENCE
        house = rules.house["flower-grab"]
        self.paces = [pace(rules.layout, state.tiles, player.character, house) for player in state.pawns]
        self.worths = _worths(rules.box)
        self.longest_push = max(worth.push for worth in self.worths.values())
        unseen = zip(self.worths.values(), state.unseen, strict=True)
        odds = [(worth, copies / (sum(state.unseen) or 1)) for worth, copies in unseen]
        self.too_short = [
            1 - sum(chance for worth, chance in odds if worth.push >= max(gap, 1))
            for gap in range(self.longest_push + 1)
        ]
        """For each gap to the flower, the chance that a hidden card does not blow a pawn across it."""
        self.hidden = {n: len(hand) for n, hand in enumerate(state.hands, 1) if n != seat and hand}
        rescues = sum(chance * worth.rescue for worth, chance in odds)
        self.lead_is_safe = (1 - self.patience * rescues) ** sum(self.hidden.values())
        """The chance that no rival's hidden card takes a won race away."""
        # The look ahead plays only the cards that this seat knows, and draws none.
        hands = [[c for c in hand if c != HIDDEN and n == seat] for n, hand in enumerate(state.hands, 1)]
        empty = (0,) * len(state.unseen)
        self.state = state._replace(hands=tuple(map(tuple, hands)), unseen=empty, second_deck=empty)

    def choose(self) -> Action | None:
        state = self.state
        if winning := self._winning_play():
            return winning
        if state.turn != self.seat and not self._near(state, state.pawn_in_turn):
            return None
        risks = {play: self._risk(self.rules.play(state, play)[0]) for play in self.rules.actions(state)}
        best = min(risks, key=risks.__getitem__, default=None)
        return best if best and risks[best] < self._risk(state) * (1 - SLIGHT) else None

    def _near(self, state: KiwetinState, pawn: int) -> bool:
        """Whether one move and a Tailwind could bring `pawn` to the flower."""
        return self.paces[pawn].furthest[state.at[pawn]] + self.longest_push >= self.flower

    def _winning_play(self) -> Action | None:
        """The first of the fewest cards that win with no dice."""
        hand, at = self.state.hands[self.seat - 1], self.state.at
        # A generous bound, as a Tailwind may blow a pawn onto a Zephyr. It spares most of the searching.
        pushes = [push + PUSHES["zephyr"] for card in hand if (push := self.worths[card].push)]
        if max(at) + 2 * PUSHES["zephyr"] + sum(pushes) < self.flower:
            return None
        queue: list[tuple[Action | None, KiwetinState]] = [(None, self.state)]
        for first, state in queue:
            for play in self.rules.actions(state):
                after, _ = self.rules.play(state, play)
                if after.winner == self.seat:
                    return first or play
                if len(queue) < WINNING_NODES and not self.worths[play[2]].only_hinders:
                    queue.append((first or play, after))
        return None

    def _risk(self, state: KiwetinState) -> float:
        """Dice that may end the race are thrown exactly: once they have, no kept card helps."""
        ends = after_move if self._near(state, state.pawn_in_turn) else after_grabs
        return sum(odds * self._estimate(after) for after, odds in ends(self.rules, state))

    def _estimate(self, state: KiwetinState) -> float:
        if state.winner is not None:
            return float(state.winner != self.seat)
        hand, pawns = state.hands[self.seat - 1], [state.plays[seat - 1] for seat in self.seats]
        seats, in_turn = len(pawns), self.seats.index(state.turn)
        needs = [
            self.paces[pawn].turns[state.at[pawn]] + (pawn in state.webbed) + (n - in_turn) % seats / seats
            for n, pawn in enumerate(pawns)
        ]
        spread = SPREAD * sqrt(max(min(needs), 1))
        own = needs.pop(self.seats.index(self.seat))
        own -= self.patience * sum(self.worths[card].head_start for card in hand)
        rivals = sum(exp(min((own - need) / spread, HOPELESS)) for need in needs)
        keeps = prod(self.paces[pawn].keeps[state.at[pawn]] for pawn in pawns)
        ahead = min(max(keeps / (1 + rivals) + (1 - keeps) / seats, 0), 1)
        risk = 1 - ahead * self.lead_is_safe
        risk *= prod(1 - self.patience * self.worths[card].rescue for card in hand)
        gaps = ((self.flower - state.at[state.plays[n - 1]], cards) for n, cards in self.hidden.items())
        return 1 - (1 - risk) * prod(
            self.too_short[gap] ** cards for gap, cards in gaps if gap <= self.longest_push
        )
