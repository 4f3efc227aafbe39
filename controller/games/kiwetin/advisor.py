"""Weighs playing a Rüne now against keeping it, by the chance of losing the race."""

from math import exp, prod, sqrt

from controller.advice import EASY, HARD, luck_of
from controller.games.kiwetin.advisor_odds import after_grabs, after_move, grab_odds, paces
from controller.games.plugin import Advice
from controller.words import Words
from engine.kiwetin.race import KiwetinState
from engine.kiwetin.rules import KiwetinRules
from engine.rules import HIDDEN, Action

HEAD_START = {"tailwind": 0.9, "crosswind": 0.8, "grip": 0.6, "snare": 0.9}
"""The turns that a card is worth while it is kept for a good moment."""
RESCUE = {"join": 0.4, "swap": 0.7, "trade": 0.7}
"""The share of lost races that a card saves, if it is kept until a rival is about to win."""
PATIENCE = 0.3
"""How much of that worth `normal` sees in a kept card."""
EASY_PLAYS = 0.15
SPREAD = 0.3
"""The luck in a race, in turns for each square root of the turns left."""
NEAR_TURNS = 2.6
"""A pawn that needs fewer turns than this on average may be there in one."""
WINNING_NODES = 150
SLIGHT = 1e-4


def advise(rules: KiwetinRules, state: KiwetinState, seat: int, level: str, words: Words) -> Advice:
    known = [card for card in state.hands[seat - 1] if card != HIDDEN]
    play = None
    if known and state.winner is None and not state.draws:
        # Unknown cards cannot be named, and nobody knows the next draw.
        hands = tuple(tuple(known) if n == seat else () for n in range(1, len(state.hands) + 1))
        table = state._replace(hands=hands, unseen=(0,) * len(state.unseen))
        judge = _Judge(rules, table, seat, 1 if level == HARD else PATIENCE)
        play = judge.guess() if level == EASY else judge.choose()
    if play:
        why = _reason(rules, state, play, words)
    else:
        why = words.say("hints.keep" if known else "hints.printed" if state.hands[seat - 1] else "hints.dice")
    return Advice((play,) if play else (), f"{why} {_odds(rules, state, words)}".strip())


def _reason(rules: KiwetinRules, state: KiwetinState, play: Action, words: Words) -> str:
    (after, events), key = rules.play(state, play), f"hints.{play[2]}"
    if after.winner == rules.actor(state, play) and f"{key}-wins" in words:
        return words.say(f"{key}-wins")
    why = words.say(key, pawn=words.name(play[-1]))
    return f"{why} {words.say('hints.whirlwind')}" if any(e.detail == "whirlwind" for e in events) else why


def _odds(rules: KiwetinRules, state: KiwetinState, words: Words) -> str:
    """Of the grab that is due, or else of the one after each roll."""
    if state.winner is not None:
        return ""
    pawn = words.name(rules.mover(state))
    if state.grabs_due:
        odds = grab_odds(rules.layout, state.target) ** state.grabs_due
        key = "hints.odds-twice" if state.grabs_due > 1 else "hints.odds"
        return words.say(key, pawn=pawn, target=state.target, good=odds.numerator, all=odds.denominator)
    natural, rolls = rules.natural[state.pawn_in_turn], []
    for roll in sorted(set(rules.box.move_die)):
        odds = grab_odds(rules.layout, natural + roll)
        rolls.append(words.say("hints.odds-roll", roll=roll, good=odds.numerator, all=odds.denominator))
    return words.say("hints.odds-ahead", pawn=pawn, rolls=", ".join(rolls))


class _Judge:
    def __init__(self, rules: KiwetinRules, state: KiwetinState, seat: int, patience: float) -> None:
        self.rules, self.state, self.seat, self.patience = rules, state, seat, patience
        self.paces = paces(rules, state)

    def guess(self) -> Action | None:
        state, luck = self.state, luck_of(self.state.at, self.state.hands, self.state.target)
        plays = self.rules.actions(state)
        return (
            luck.choice(plays) if plays and state.turn == self.seat and luck.random() < EASY_PLAYS else None
        )

    def choose(self) -> Action | None:
        state = self.state
        if any(self._near(state, pawn) for pawn in state.plays) and (winning := self._winning_play()):
            return winning
        if state.turn != self.seat and not self._near(state, state.pawn_in_turn):
            return None
        risks = {play: self._risk(self.rules.play(state, play)[0]) for play in self.rules.actions(state)}
        best = min(risks, key=risks.__getitem__, default=None)
        return best if best and risks[best] < self._risk(state) * (1 - SLIGHT) else None

    def _near(self, state: KiwetinState, pawn: int) -> bool:
        return self.paces[pawn].turns[state.at[pawn]] < NEAR_TURNS

    def _winning_play(self) -> Action | None:
        """The first of the fewest cards that win with no dice."""
        queue: list[tuple[Action | None, KiwetinState]] = [(None, self.state)]
        for first, state in queue:
            for play in self.rules.actions(state):
                after, _ = self.rules.play(state, play)
                if after.winner == self.seat:
                    return first or play
                if len(queue) < WINNING_NODES:
                    queue.append((first or play, after))
        return None

    def _risk(self, state: KiwetinState) -> float:
        """The chance of losing. Dice that may end the race are thrown exactly: no kept card helps then."""
        ends = after_move if self._near(state, state.pawn_in_turn) else after_grabs
        return sum(odds * self._estimate(after) for after, odds in ends(self.rules, state))

    def _estimate(self, state: KiwetinState) -> float:
        if state.winner is not None:
            return float(state.winner != self.seat)
        hand, seats = state.hands[self.seat - 1], len(state.plays)
        needs = [
            self.paces[pawn].turns[state.at[pawn]] + (pawn in state.webbed) + (n - state.turn) % seats / seats
            for n, pawn in enumerate(state.plays, 1)
        ]
        spread = SPREAD * sqrt(min(needs))
        own = needs.pop(self.seat - 1)
        own -= self.patience * sum(HEAD_START.get(card, 0) for card in hand)
        rivals = sum(exp(min((own - need) / spread, 30)) for need in needs)
        keeps = prod(self.paces[pawn].keeps[state.at[pawn]] for pawn in state.plays)
        risk = keeps * rivals / (1 + rivals) + (1 - keeps) * (1 - 1 / seats)
        return risk * prod(1 - self.patience * RESCUE.get(card, 0) for card in hand)
