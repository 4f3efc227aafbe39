"""What Kiwetin asks through the panel: its set-up, and which Rüne is played."""

from collections.abc import Sequence
from itertools import islice, repeat
from random import Random

from controller.games.kiwetin.advisor_odds import passable_shuffle
from controller.games.kiwetin.animations import tile_cue
from engine.kiwetin.box import HAND_SIZE, NATURAL, TILES, Box, read_box
from engine.kiwetin.race import KiwetinState
from engine.kiwetin.rules import MOST_OF_A_CHARACTER
from reedlight import HIDDEN, PERSON, Action, Dice, Game, Match, Player, lights
from reedlight.lights import Cue, Cues
from reedlight.questions import DICE, Choose, Conversation, Join, Lay, Occasion, Option, Seating, character_of

Kiwetin = Game[KiwetinState]
DIE_LAMPS = ("die1", "die2", "die3")


def set_up(game: Kiwetin, occasion: Occasion) -> Conversation[Seating]:
    box, settings, random = read_box(game.layout.data), occasion.settings, occasion.random
    joined: dict[str, str] = yield Join(game.join_spots())
    players: list[Player] = []
    for pawn in (yield from game.choose_starter(list(joined))):
        players.append(Player(pawn, (yield _character(game, pawn, players))))
    bots = game.bots_among(joined)
    if last := occasion.again:  # Its tiles are lying there.
        tiles = {space: tile for space, tile in enumerate(last.state.tiles) if tile}
    else:
        tiles = yield from _tiles(game, box, random, settings.rules.get("kiwetin", {}).get("race", "full"))

    are_bots = [
        (bots.get(p) or settings.bots.get(n, PERSON)) != PERSON for n, (p, _) in enumerate(players, 1)
    ]
    has_cards = any(box.runes) or "cards" in game.layout.lamps
    cards = (yield _which_runes(game, occasion, are_bots.count(False))) if has_cards else "off"
    shown = {"board": lights.steady(lights.VIOLET), "real": lights.blink(lights.WHITE)}
    ways = sorted(Dice, key=lambda way: way != settings.dice)
    dice = yield _question(game, DICE, {way: _on(game, DIE_LAMPS, shown[way]) for way in ways})

    arranged: list[Action] = [("tile", str(space), kind) for space, kind in tiles.items()]
    if cards != "off":
        arranged += _hands(box, occasion, [cards == "dealt" or is_bot for is_bot in are_bots])
    return Seating(players, bots, arranged, {"runes": "off" if cards == "off" else "on"}, Dice(dice))


def _hands(box: Box, occasion: Occasion, are_dealt: Sequence[bool]) -> list[Action]:
    """A computer cannot read a printed card, so beside people's printed ones it has a deck of its own."""
    deck = [card for card, rune in box.deck.items() for _ in range(rune.copies)]
    occasion.random.shuffle(deck)
    for top in range(min(sum(are_dealt) * HAND_SIZE, len(deck))):
        if occasion.cards and (card := occasion.cards.popleft()) in deck[top:]:
            deck.insert(top, deck.pop(deck.index(card, top)))
    piles, lines = {True: iter(deck), False: repeat(HIDDEN, len(deck))}, list[Action]()
    for seat, is_dealt in enumerate(are_dealt, 1):
        lines += [("second-deck", str(seat))] * (is_dealt and not all(are_dealt))
        lines.append(("hand", str(seat), *islice(piles[is_dealt], HAND_SIZE)))
    return lines


def _which_runes(game: Kiwetin, occasion: Occasion, people: int) -> Choose:
    """Shared lamps can keep no secret from another person."""
    settings = occasion.settings
    ways = ["dealt", "printed", "off"] if occasion.has_screen or people < 2 else ["printed", "dealt", "off"]
    usual = "off" if settings.rules.get("kiwetin", {}).get("runes") == "off" else ways[0]
    if last := occasion.again:
        usual = "printed" if last.state.printed else "dealt"
        usual = usual if last.rules.house["runes"] == "on" else "off"
    ways.sort(key=lambda way: way != usual)
    shown = {
        "dealt": lights.steady(lights.VIOLET),
        "printed": lights.blink(lights.WHITE),
        "off": lights.double_flash(lights.RED),
    }
    question = _question(game, "cards", {way: _on(game, game.cards, shown[way]) for way in ways})
    return question._replace(topic="runes")


def _on(game: Kiwetin, lamps: Sequence[str], look: lights.Look) -> Cues:
    return game.lamps(dict.fromkeys(lamps, Cue("option", look)))


def _counting(game: Kiwetin, lamps: Sequence[str], number: int, look: lights.Look) -> Cues:
    """With too few lamps it lights none, since fewer would be another number."""
    lit = _on(game, lamps[:number], look)
    return lit if len(lit) == number else {}


def _question(game: Kiwetin, topic: str, shown: dict[str, Cues]) -> Choose:
    options = [Option(way, game.words.say(f"setup.{topic}-{way}"), lit) for way, lit in shown.items()]
    return Choose(game.words.say(f"setup.{topic}"), options, game.lamps({topic: lights.ASK}), topic)


def _character(game: Kiwetin, pawn: str, seated: Sequence[Player]) -> Choose:
    """The die's lamps count the character's natural movement."""
    taken = [player.character for player in seated]
    free = sorted((name for name in NATURAL if taken.count(name) < MOST_OF_A_CHARACTER), key=taken.count)
    options = [
        Option(
            name,
            game.words.say(f"setup.{name}"),
            _counting(game, DIE_LAMPS, NATURAL[name], game.asking(pawn).look),
        )
        for name in free
    ]
    chooser = {game.join_spots()[pawn]: Cue("mover", lights.breathe(game.colour_of(pawn)))}
    return Choose(
        game.words.say("setup.character", piece=game.words.name(pawn)), options, chooser, character_of(pawn)
    )


def _tiles(game: Kiwetin, box: Box, random: Random, race: str) -> Conversation[dict[int, str]]:
    cells = game.layout.cells
    spreads = {"quick": dict(box.quick_start)} if box.quick_start else {}
    spreads["shuffled"] = passable_shuffle(game.layout, random, race)
    shown: dict[str, Cues] = {way: {} for way in spreads}
    for way, tiles in spreads.items():
        for space, kind in tiles.items():
            colour = game.colour_of(kind)
            look = lights.steady(colour) if way == "quick" else lights.blink(colour)
            shown[way][cells[str(space)]] = Cue("tile", look)
    way = yield _question(game, "tiles", shown)
    tiles = spreads[way]
    laid: dict[str, str] = {}
    for number, kind in enumerate(TILES if way == "shuffled" else (), 1):
        spaces = [str(space) for space, tile in tiles.items() if tile == kind]
        laid = laid | dict.fromkeys(spaces, kind)
        lit = {cells[space]: tile_cue(game, tile) for space, tile in laid.items()}
        lit |= dict.fromkeys(game.cells(spaces), Cue("tile", lights.blink(game.colour_of(kind))))
        # The printed key numbers the tiles, and the grab dice count that number.
        pips = _counting(game, box.pip_lamps, number, lights.steady(game.colour_of(kind)))
        if spaces:
            prompt = game.words.say("setup.lay", tile=game.words.label(kind), number=number)
            yield Lay(prompt, lit | pips, laid)
    return tiles


def _is_offered(match: Match[KiwetinState], seat: int) -> bool:
    """A computer's cards stay its own, unless they are printed ones that it has taken over."""
    return seat not in match.bots or HIDDEN in match.state.hands[seat - 1]


def play_rune(game: Kiwetin, match: Match[KiwetinState]) -> Conversation[Action] | None:
    plays = [play for play in match.rules.actions(match.state) if _is_offered(match, int(play[1]))]
    return _name_rune(game, match, plays) if plays else None


def _card_lights(game: Kiwetin, card: str) -> Cues:
    """A borrowed lamp may stand for several cards, so the grab dice count the number of an owner's."""
    box = read_box(game.layout.data)
    rune = box.deck[card]
    number = 0 if rune.is_built_in or card in game.layout.lamps else rune.number
    return game.lamps({card: lights.ASK}) | _counting(
        game, box.pip_lamps, number, lights.steady(lights.VIOLET)
    )


def _unless_settled(question: Choose) -> Conversation[str]:
    """What has one answer is not asked."""
    return (yield question) if question.options[1:] else question.options[0].value


def _name_rune(game: Kiwetin, match: Match[KiwetinState], plays: list[Action]) -> Conversation[Action]:
    state, words, view = match.state, game.words, match.rules.describe(match.state)

    def standing(pawn: str) -> Cues:
        return {game.layout.cells[view.pieces[pawn]]: game.asking(pawn)}

    def asking(key: str, pawns: Sequence[str], **fields: object) -> str:
        """No reed feels a pawn that is lifted from beside another."""
        spaces = [view.pieces[view.seats[seat - 1].piece] for seat in match.seats]
        is_crowded = any(spaces.count(view.pieces[pawn]) > 1 for pawn in pawns)
        return words.say(key, form="crowd" * is_crowded, **fields)

    # Every seat that holds cards is offered: leaving one out would tell what it holds.
    holders = [n for n, hand in enumerate(state.hands, 1) if hand and _is_offered(match, n)]
    seats, lamps = [], dict(zip(match.seats, game.seat_lamps(match), strict=True))
    for number in sorted(holders, key=lambda number: (number - state.turn) % len(state.hands)):
        pawn = view.seats[number - 1].piece
        lit = standing(pawn) | game.lamps({lamps[number]: game.asking(pawn)})
        seats.append(Option(str(number), game.called(match)[number - 1], lit))
    who = asking("prompts.rune-seat", [view.seats[number - 1].piece for number in holders])
    own: list[Action] = []
    while not own:
        all_cards = _on(game, game.cards, lights.steady(lights.VIOLET, 0.4))
        seat = yield from _unless_settled(Choose(who, seats, all_cards))
        own = [play for play in plays if play[1] == seat]

    cards = [card for card in game.cards if any(play[2] == card for play in own)]
    options = [Option(card, words.say(f"cards.{card}"), _card_lights(game, card)) for card in cards]
    player = game.called(match)[int(seat) - 1]
    has_onlookers = sum(number not in match.bots for number in match.seats) > 1
    which = Choose(
        words.say("prompts.rune-card", player=player, chooser=player),
        options,
        game.lamps(dict.fromkeys(cards, lights.ASK_OTHER)),
        secret=has_onlookers and any(card != HIDDEN for card in state.hands[int(seat) - 1]),
    )
    # The only card is still shown if nothing else is left to ask: playing it is a choice.
    card = (yield which) if len(own) == 1 else (yield from _unless_settled(which))
    aims = [play[3] for play in own if play[2] == card and len(play) > 3]
    if not aims:
        return ("rune", seat, card)
    options = [Option(pawn, words.name(pawn), standing(pawn)) for pawn in aims]
    lit = _on(game, [card], lights.steady(lights.VIOLET))
    on_whom = Choose(asking("prompts.rune-aim", aims, chooser=player), options, lit)
    return ("rune", seat, card, (yield from _unless_settled(on_whom)))
