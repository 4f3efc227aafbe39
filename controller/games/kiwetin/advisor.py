"""Advice on Kiwetin: one Rüne or none, the reason, and the exact odds of the grab."""

from fractions import Fraction

from controller.games.kiwetin.advisor_runes import Judge
from controller.games.kiwetin.wording import KiwetinWords
from engine.kiwetin.race import KiwetinState
from engine.kiwetin.rules import KiwetinRules, grab_odds
from reedlight import HIDDEN, Action, Advice, Level, Words, luck_of

EASY_PLAYS = 0.2


def advise(rules: KiwetinRules, state: KiwetinState, seat: int, level: str, words: KiwetinWords) -> Advice:
    if state.winner is not None:
        return Advice((), words.say("hints.wait"))
    hand, play = state.hands[seat - 1], None
    known = tuple(card for card in hand if card != HIDDEN)
    if known and not state.draws:
        play = (
            _guess(rules, state, seat, known)
            if level == Level.EASY
            else Judge(rules, state, seat, level).choose()
        )
    if play is None:
        why = words.say("hints.keep" if known else "hints.printed" if hand else "hints.dice")
    elif level == Level.EASY:
        why = words.say("hints.try", card=words.label(play[2]))
    else:
        why = _reason(rules, state, play, words)
    if seat == state.turn:
        why = f"{why} {say_odds(rules, state, words)}"
    return Advice((play,) if play else (), why)


def _guess(rules: KiwetinRules, state: KiwetinState, seat: int, known: tuple[str, ...]) -> Action | None:
    """Now and then in its own turn, any card at all."""
    luck = luck_of(state.at, state.hands, state.target)
    if state.turn != seat or luck.random() >= EASY_PLAYS:
        return None
    plays = [play for play in rules.actions(state) if rules.actor(state, play) == seat and play[2] in known]
    return luck.choice(plays) if plays else None


def _reason(rules: KiwetinRules, state: KiwetinState, play: Action, words: KiwetinWords) -> str:
    (after, events), rune = rules.play(state, play), rules.box.deck[play[2]]
    key = f"hints.{rune.word}" if rune.is_built_in else "own-runes.hint"
    if after.winner == rules.actor(state, play) and f"{key}-wins" in words:
        return words.say(f"{key}-wins", card=words.label(rune.word))
    if rune.is_aimed and not rune.is_built_in:
        key = "own-runes.hint-aimed"
    why = words.say(key, card=words.label(rune.word), pawn=words.name(play[-1]), effects=words.effects(rune))
    return f"{why} {words.say('hints.whirlwind')}" if any(e.detail == "whirlwind" for e in events) else why


def say_odds(rules: KiwetinRules, state: KiwetinState, words: Words) -> str:
    """The odds of the grab that is due, or else of the one after each roll."""
    pawn, natural = words.name(rules.mover(state)), state.natural(state.pawn_in_turn)
    if state.grabs_due:
        key = "hints.needs-twice" if state.grabs_due > 1 else "hints.needs"
        odds = grab_odds(rules.box, state.target) ** state.grabs_due
        return f"{words.say(key, pawn=pawn, target=state.target)} {_chance('odds', odds, words)}"
    rolls = sorted(set(rules.box.move_die))
    ahead = (_chance("roll", grab_odds(rules.box, natural + roll), words, roll) for roll in rolls)
    return " ".join([words.say("hints.rolls", pawn=pawn), *ahead])


def _chance(topic: str, odds: Fraction, words: Words, roll: int = 0) -> str:
    key = f"hints.{topic}{'-always' if odds == 1 else '' if odds else '-never'}"
    return words.say(key, good=odds.numerator, all=odds.denominator, roll=roll)
