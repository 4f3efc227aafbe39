"""`check_game`: the test that every game must pass. A game that passes it plays at the board."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice, product
from random import Random
from typing import Any

from controller.conformance import playing
from controller.conformance.media import check_pictures, check_sounds, check_words
from controller.conformance.protocol import Trial, failure
from controller.conformance.sitting import Sitting, panel_for
from controller.conformance.turns import doubtful_turn, said, telling_turns, turns_of
from controller.plugins.appearance import folder_of
from controller.plugins.dealing import Lot, deal
from controller.plugins.faults import ANY_FAILURE, PLUG_INS, packages_of, reason_for
from controller.plugins.game import HEAD_STARTS, Game
from engine.layout_file import parse_layout
from engine.match import Dice, Match
from engine.open_rules import OpenRules
from hardware.panel import Panel
from userfiles.disk import read_toml

TURNS_IN_A_RUN = 20
"""That are made at the board, for each random game."""
UNFELT_TURNS = 60
"""Of those with a move from one crowd to another, which are the likeliest to be misread."""
RESEATING = ("join", "leave", "join", "leave")


@contextmanager
def _doing(what: str, match: Callable[[], Match[Any] | None] = lambda: None) -> Iterator[None]:
    """Whatever goes wrong inside is told with what was being done, and the record so far."""
    try:
        yield
    except ANY_FAILURE as error:
        is_ours = isinstance(error, AssertionError) and error.args
        raise failure(f"{what}: {error if is_ours else reason_for(error)}", match()) from error


def check_game(kind: type[Game[Any]], games: int = 12, seed: int = 0) -> None:
    """Raises AssertionError at the first thing that the game does wrong."""
    with _doing("reading the rules"):
        name, packages = kind.rules.name, packages_of(kind, kind.rules)
    is_new = bool(packages) and name not in PLUG_INS
    if is_new:  # It is not installed, and its faults must not be taken for ours.
        PLUG_INS[name] = packages
    try:
        _check(kind, games, seed)
    finally:
        if is_new:
            del PLUG_INS[name]


def _check(kind: type[Game[Any]], games: int, seed: int) -> None:
    with _doing("reading the layouts"):
        plugins = [kind(parse_layout(read_toml(f), name, kind.rules)) for name, f in kind.layouts().items()]
    if not plugins:
        raise AssertionError("there is no layout file beside the rules")
    check_words(folder_of(kind))
    for game in plugins:
        if game.has_head_starts:
            _check_head_starts(game, Random(seed))
    played: dict[Game[Any], list[Match[Any]]] = {game: [] for game in plugins}
    for number in range(games):
        game = plugins[number % len(plugins)]
        played[game].append(_at_random(game, Random(f"{seed} {number}"), len(played[game])))
    for game, matches in played.items():
        _check_turn_ends(matches)
        _on_the_board(game, matches, Random(seed))


def _at_random(game: Game[Any], random: Random, number: int) -> Match[Any]:
    """Every other game of a layout has players who come and go, and every third a head start."""
    rules = game.rules
    with _doing("setting up"):
        house = {rule: random.choice(values) for rule, values in rules.house_rules.items()}
        seats = random.choice(range(rules.fewest_players, len(rules.pieces) + 1))
        has_head_start = game.has_head_starts and number % 3 == 0
        ahead = {random.randint(1, seats): random.choice(list(HEAD_STARTS))} if has_head_start else {}
        match = deal(game, Lot(seats, house, head_starts=ahead), random)
    reseating = RESEATING if issubclass(rules, OpenRules) and number % 2 == 0 else ()
    with _doing("playing at random", lambda: match):
        Trial(game, match, random).run(reseating)
    return match


def _check_head_starts(game: Game[Any], random: Random) -> None:
    """Each size for each seat, in a whole game and in a short one."""
    rules = game.rules
    for house, seats in product(({}, rules.short_game), {rules.fewest_players, len(rules.pieces)}):
        for seat, size in product(range(1, seats + 1), HEAD_STARTS):
            with _doing(f"giving seat {seat} of {seats} a head start of {size}"):
                match = deal(game, Lot(seats, house, head_starts={seat: size}), random)
                Trial(game, match, random).check_set_up()


def _check_turn_ends(matches: list[Match[Any]]) -> None:
    if turn := doubtful_turn(matches):
        raise failure(
            f"the board cannot know whether {said(turn.actions)} is one turn, which UNDO takes back at once. "
            'End each turn with Event("turn") if the same seat plays next. If it is one, set `marks_turns`',
            turn.match_before(),
        )


@contextmanager
def _sitting(what: str, game: Game[Any], panel: Panel, *, draws: bool = True) -> Iterator[Sitting]:
    what = f"{what}, on the layout {game.layout.name}"
    with _doing(what):
        sitting = Sitting(game, panel, draws=draws)
    with closing(sitting), _doing(what, lambda: sitting.scene.match):
        yield sitting


def _on_the_board(game: Game[Any], matches: list[Match[Any]], random: Random) -> None:
    panel, turns = panel_for(game), [list(turns_of(match)) for match in matches]
    with _doing("checking the sounds"):
        check_sounds(game, matches)
    with _doing(f"drawing the layout {game.layout.name}"):
        check_pictures(game, panel)
    with _sitting("starting from the menu", game, panel) as sitting:
        playing.start_from_the_menu(sitting)
        playing.let_computers_play(sitting)
    if game.has_course:
        with _sitting("playing the guided game", game, panel) as sitting:
            playing.play_the_guided_game(sitting)
    for turn in telling_turns(list(chain(*turns))):
        with _sitting(f"playing {said(turn.actions)} on the board", game, panel) as sitting:
            sitting.resume(turn.match_before())
            playing.try_turn(sitting, turn.actions)
    unfelt = (turn for turn in sorted(chain(*turns), key=lambda turn: turn.first) if turn.is_partly_unfelt)
    with _sitting("playing turns that reeds feel only in part", game, panel, draws=False) as sitting:
        for turn in islice(unfelt, UNFELT_TURNS // len(game.layouts())):
            sitting.resume(turn.match_before())
            playing.make_turn(sitting, turn.actions)
    for number, own in enumerate(turns):
        match, what = (random.choice(own) if number else own[0]).match_before(), "playing turn after turn"
        if number % 2 and any(match.rules.throws(turn.before) for turn in own):
            match.use_dice(Dice.REAL)
            what += " with real dice"
        with _sitting(what, game, panel, draws=False) as sitting:
            sitting.resume(match)
            playing.play_on(sitting, random, TURNS_IN_A_RUN)
