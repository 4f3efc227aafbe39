"""The test that every game must pass: seeded random games, held against the protocol."""

from pathlib import Path
from random import Random
from typing import Any

from controller.plugins.appearance import folder_of
from controller.plugins.dealing import Lot, deal
from controller.plugins.game import Game
from controller.plugins.words import COMMON, catalogue, placeholders
from engine.layout_file import parse_layout
from engine.match import Match
from engine.record import format_record, parse_record
from engine.rules import Action
from userfiles.disk import read_toml
from userfiles.errors import ReedlightError, unknown

MOST_ACTIONS = 100_000
STATES_EXAMINED = 60
"""In each game. Random play can be long, and most of it is alike."""
_OF_AN_EVENT = ("player", "piece", "space", "detail")
PLACEHOLDERS = {
    "events": _OF_AN_EVENT,
    "undone": _OF_AN_EVENT,
    "lessons": (),
    "prompts": ("player", "piece", "pieces"),
}


def check_game(game: type[Game[Any]], games: int = 12, seed: int = 0) -> None:
    """Raises AssertionError, with the record so far, at the first thing that `game` does wrong."""
    layouts = [parse_layout(read_toml(file), name, game.rules) for name, file in game.layouts().items()]
    if not layouts:
        raise AssertionError("there is no layout file beside the rules")
    _check_words(folder_of(game))
    tables = range(game.rules.fewest_players, len(game.rules.pieces) + 1)
    for number in range(games):
        random = Random(f"{seed} {number}")
        house = {rule: random.choice(values) for rule, values in game.rules.house_rules.items()}
        plugin = game(layouts[number % len(layouts)])
        _Trial(plugin, deal(plugin, Lot(random.choice(tables), house), random), random).run()


def _check_words(folder: Path) -> None:
    """The board fills in the placeholders of its own sections. Those of the others are the game's affair."""
    common = catalogue(COMMON[-1] / "words.toml")
    for file in sorted(folder.glob("words*.toml")):
        try:
            texts = catalogue(file)
        except ReedlightError as error:
            raise AssertionError(str(error)) from None
        for key, text in texts.items():
            try:
                used = placeholders(text)
            except ValueError:
                raise AssertionError(f"{file}: the braces in {key} do not pair") from None
            section = key.partition(".")[0]
            known = {*PLACEHOLDERS.get(section, ()), *placeholders(common.get(key, ""))}
            if (section in PLACEHOLDERS or key in common) and (wrong := sorted(used - known)):
                raise AssertionError(f"{file}: in {key}: {unknown('placeholder', wrong[0], sorted(known))}")


class _Trial:
    def __init__(self, game: Game[Any], match: Match[Any], random: Random) -> None:
        self.game, self.match, self.rules, self.random = game, match, match.rules, random

    def require(self, holds: object, fault: str) -> None:
        if not holds:
            record = format_record(self.match).splitlines()
            raise AssertionError("\n".join([f"{fault}. The record ends:", *record[-40:]]))

    def run(self) -> None:
        match, rules, random = self.match, self.rules, self.random
        while match.state.winner is None:
            self.require(len(match.history) < MOST_ACTIONS, "the game does not end")
            choices, odds = rules.actions(match.state), rules.chances(match.state)
            self.require(choices or odds, "nobody has won, and nothing can be played")
            if choices and not (odds and random.random() < 0.8):
                action = random.choice(choices)
            else:
                action = random.choices(list(odds), [float(chance) for chance in odds.values()])[0]
            self.require(self.is_accepted(match.state, action), f"the legal action {action} is refused")
            match.play(action)
        self.require(
            not rules.actions(match.state) and not rules.chances(match.state), "play goes on after a win"
        )
        known = sorted({played.action for played in match.history})
        for played in random.sample(match.history, min(len(match.history), STATES_EXAMINED)):
            self.examine(played.before, known)
        again = parse_record(format_record(match), "record", lambda _: type(rules), lambda *_: rules.layout)
        self.require(again.state == match.state, "the record replays to another state")

    def is_accepted(self, state: Any, action: Action) -> bool:
        try:
            after, events = self.rules.apply(state, action)
        except ReedlightError:
            return False
        hash(after)
        spaces = {*self.rules.places(after), *(space for event in events for space in event.path)}
        self.require(spaces <= self.rules.layout.cells.keys(), f"{action} leads to a space that is not there")
        return True

    def examine(self, state: Any, known: list[Action]) -> None:
        rules, odds = self.rules, self.rules.chances(state)
        self.require(not odds or sum(odds.values()) == 1, "the odds do not add up to 1")
        legal = {*rules.actions(state), *odds, *rules.throws(state)}
        for action in [*sorted(legal), *known, ("cheat",)]:
            wrongly = "refused" if action in legal else "accepted"
            self.require(
                self.is_accepted(state, action) == (action in legal), f"{action} is wrongly {wrongly}"
            )
        for action in sorted(legal)[:3]:
            self.require(
                rules.apply(state, action) == rules.apply(state, action), f"{action} does not repeat"
            )
        for seat in (None, *range(1, len(rules.players) + 1)):
            others = [held for n, held in enumerate(rules.view(state, seat).seats, 1) if n != seat]
            seen = {thing for other in others for thing in other.holds} & {*self.game.cards}
            self.require(not seen, f"seat {seat} can see another's {', '.join(sorted(seen))}")
