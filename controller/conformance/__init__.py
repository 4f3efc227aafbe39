"""`check_game`: the test that every game must pass. A game that passes it does not crash the board."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from random import Random
from typing import Any

from controller.conformance.hearing import check_sounds
from controller.conformance.paper import check_pictures, check_words
from controller.conformance.protocol import Trial, failure, telling_turns
from controller.conformance.sitting import Sitting, panel_for
from controller.plugins.appearance import folder_of
from controller.plugins.dealing import Lot, deal
from controller.plugins.faults import ANY_FAILURE, reason_for
from controller.plugins.game import Game
from engine.layout_file import parse_layout
from engine.match import Match
from userfiles.disk import read_toml


@contextmanager
def _doing(what: str, match: Match[Any] | None = None) -> Iterator[None]:
    """Whatever goes wrong inside is told with what was being done, and the record so far."""
    try:
        yield
    except ANY_FAILURE as error:
        is_ours = isinstance(error, AssertionError) and error.args
        raise failure(f"{what}: {error if is_ours else reason_for(error)}", match) from error


def check_game(kind: type[Game[Any]], games: int = 12, seed: int = 0) -> None:
    """Raises AssertionError at the first thing that the game does wrong."""
    with _doing("reading the layouts"):
        plugins = [kind(parse_layout(read_toml(f), name, kind.rules)) for name, f in kind.layouts().items()]
    if not plugins:
        raise AssertionError("there is no layout file beside the rules")
    check_words(folder_of(kind))
    played: dict[Game[Any], list[Match[Any]]] = {game: [] for game in plugins}
    for number in range(games):
        game = plugins[number % len(plugins)]
        played[game].append(_at_random(game, Random(f"{seed} {number}")))
    for game, matches in played.items():
        _on_the_board(game, matches)


def _at_random(game: Game[Any], random: Random) -> Match[Any]:
    rules = game.rules
    with _doing("setting up"):
        house = {rule: random.choice(values) for rule, values in rules.house_rules.items()}
        seats = random.choice(range(rules.fewest_players, len(rules.pieces) + 1))
        match = deal(game, Lot(seats, house), random)
    with _doing("playing at random", match):
        Trial(game, match, random).run()
    return match


def _on_the_board(game: Game[Any], matches: list[Match[Any]]) -> None:
    panel, where = panel_for(game), f"the layout {game.layout.name}"
    with _doing("checking the sounds"):
        check_sounds(game, matches)
    with _doing(f"drawing {where}"):
        check_pictures(game, panel)
    with _doing(f"starting from the menu, on {where}"), closing(Sitting(game, panel)) as sitting:
        sitting.start_from_the_menu()
        sitting.let_computers_play()
    for before, turn in telling_turns(matches):
        said = ", ".join(" ".join(played.action) for played in turn)
        with _doing(f"playing {said} on the board", before), closing(Sitting(game, panel)) as sitting:
            sitting.try_turn(before.copy(), [played.action for played in turn])
