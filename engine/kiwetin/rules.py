"""Roll, ride the tiles, and grab to stay; with Rünes in between."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from random import Random
from typing import ClassVar

from engine.kiwetin.box import (
    FEWEST_GRAB_DICE,
    GRAB_FACES,
    HAND_SIZE,
    LONG_NAMES,
    NATURAL,
    PAWNS,
    TILES,
    Box,
    grab_outcome,
    holds,
    read_box,
)
from engine.kiwetin.deck import Rune
from engine.kiwetin.race import KiwetinState, Race
from engine.layout import Layout
from engine.open_rules import OpenRules
from engine.rules import HIDDEN, Action, Event, Player, Seat, View
from userfiles.errors import IllegalError, MalformedError
from userfiles.tables import Table
from userfiles.text import one_of, whole_number

MOST_OF_A_CHARACTER = 2
BIGGEST_BOOST = 5
QUIET_EFFECTS = {"snare": "snared", "grip": "gripped", "trade": "traded"}
"""The events of the effects that move no pawn. A built-in Rüne's own event says as much."""


def _odds(outcomes: Counter[Action]) -> dict[Action, Fraction]:
    return {action: Fraction(count, outcomes.total()) for action, count in outcomes.items() if count}


@lru_cache(maxsize=8)
def _grabs(box: Box) -> dict[Action, Fraction]:
    dice = [Counter(faces) for faces in box.grab_dice]
    ways = {("grab", *faces): prod(map(Counter.__getitem__, dice, faces)) for faces in product(*dice)}
    return _odds(Counter(ways))


@lru_cache(maxsize=32)
def grab_odds(box: Box, target: int) -> Fraction:
    """The chance that one grab holds."""
    return sum((p for grab, p in _grabs(box).items() if holds(grab[1:], target)), Fraction())


@lru_cache(maxsize=8)
def _real_grabs(box: Box) -> list[Action]:
    """Those of the box's own dice first. Of more than two dice, one order stands for all: 210 for 2,401."""
    throws = [*_grabs(box), *(("grab", *faces) for faces in product(GRAB_FACES, repeat=len(box.grab_dice)))]
    if len(box.grab_dice) == FEWEST_GRAB_DICE:
        return throws
    alike: dict[Action, Action] = {}
    for throw in throws:
        alike.setdefault(tuple(sorted(throw)), throw)
    return list(alike.values())


def shuffled_tiles(box: Box, random: Random, start: int = 0) -> dict[int, str]:
    """Each tile lies a roll beyond the last; those that would reach the flower stay in the box."""
    pile = [kind for kind, copies in box.tiles.items() for _ in range(copies)]
    random.shuffle(pile)
    tiles, space = {}, start
    for kind in pile:
        space += random.choice(box.move_die)
        if space < box.flower:
            tiles[space] = kind
    return tiles


def _may_grip(state: KiwetinState, pawn: int) -> bool:
    return bool(state.grabs_due) and state.moving == pawn


class KiwetinRules(OpenRules[KiwetinState]):
    name = "kiwetin"
    pieces = PAWNS
    characters = tuple(NATURAL)
    verbs: ClassVar = {
        "roll": "N",
        "grab": "A B [C…]",
        "draw": "CARD",
        "rune": "SEAT CARD [PAWN]",
        "deal": "SEAT",
    }
    setup_verbs: ClassVar = {
        "tile": "SPACE KIND",
        "hand": "SEAT [CARD…]",
        "at": "PAWN SPACE",
        "boost": "SEAT N",
        "second-deck": "SEAT",
    }
    house_rules: ClassVar = {"runes": ("on", "off"), "flower-grab": ("off", "on"), "race": ("full", "short")}
    short_game: ClassVar = {"race": "short"}
    long_names = LONG_NAMES
    marks_turns = True  # A Bouncy Mush gives another roll within the turn.
    layout_keys = ("track", "dice", "tiles", "quick-start", "runes")

    def __init__(self, layout: Layout, players: Sequence[Player], house: Mapping[str, str]) -> None:
        super().__init__(layout, players, house)
        self.box = read_box(layout.data)
        self.start_space = self.box.start_of(self.house["race"])
        self._rolls = _odds(Counter(("roll", str(face)) for face in sorted(self.box.move_die)))
        self._grabs = _grabs(self.box)
        self._usages = {**self.verbs, "grab": " ".join("ABCD"[: len(self.box.grab_dice)])}

    @classmethod
    def own_lamps(cls, data: Table) -> Sequence[str]:
        box = read_box(data)
        return [*box.pip_lamps, *box.deck]

    @classmethod
    def admit(cls, seated: Sequence[Player], player: Player) -> None:
        super().admit(seated, player)
        if sum(other.character == player.character for other in seated) == MOST_OF_A_CHARACTER:
            raise IllegalError(f"two players are {player.character} already. Choose another character.")

    def start(self) -> KiwetinState:
        seats = len(self.players)
        deck = self.box.runes if self.house["runes"] == "on" else (0,) * len(self.box.deck)
        at, tiles = (self.start_space,) * seats, (None,) * (self.box.flower + 1)
        return KiwetinState(
            self.players, at, tuple(range(seats)), ((),) * seats, deck, tiles, second_deck=deck
        )

    def arrange(self, state: KiwetinState, words: Action) -> KiwetinState:
        if words[0] == "hand":
            seat = self._seat(state, words[1])
            for card in words[2:]:
                state = self._deal(state, seat, card)
            return state
        if words[0] == "second-deck":
            hand = state.hands[(seat := self._seat(state, words[1])) - 1]
            state = self._with_hand(self._put_back(state, seat), seat, [])._replace(
                apart=state.apart | {seat}
            )
            return self.arrange(state, ("hand", words[1], *hand))
        if words[0] == "boost":
            seat, spaces = self._seat(state, words[1]), whole_number("a boost", words[2], 0, BIGGEST_BOOST)
            return state._replace(boosts=(*(n for n in state.boosts if n != seat), *[seat] * spaces))
        if words[0] == "at":
            at = list(state.at)
            space = whole_number("the space", words[2], self.start_space, self.box.flower - 1)
            at[self._pawn(state, words[1])] = space
            return state._replace(at=tuple(at))
        space, tiles = whole_number("a tile's space", words[1], 1, self.box.flower - 1), list(state.tiles)
        if tiles[space]:
            raise IllegalError(f"space {space} has the {tiles[space]} tile already. A space takes one tile.")
        tiles[space] = one_of("tile", words[2], TILES)
        return state._replace(tiles=tuple(tiles))

    @staticmethod
    def _seat(state: KiwetinState, word: str) -> int:
        if (seat := whole_number("the seat", word, 1, len(state.plays))) in state.gone:
            raise IllegalError(f"seat {seat} has left the game.")
        return seat

    @staticmethod
    def _pawn(state: KiwetinState, word: str) -> int:
        return state.racing[one_of("pawn", word, state.racing)]

    def _deal(self, state: KiwetinState, seat: int, card: str) -> KiwetinState:
        self._require_runes()
        one_of("Rüne", card, (*self.box.deck, HIDDEN))
        if not state.cards_left(seat):
            raise IllegalError("the deck is empty. Deal fewer Rünes.")
        if card == HIDDEN and seat in state.apart:
            raise IllegalError(f"the board deals to seat {seat}, so it knows the card. Name it.")
        state = state._replace(printed=True) if card == HIDDEN else self._reveal(state, seat, card)
        return self._with_hand(state, seat, [*state.hands[seat - 1], card])

    def _require_runes(self) -> None:
        if self.house["runes"] == "off":
            raise IllegalError("there are no Rünes in this game. Remove 'rule runes off' to use them.")

    def _put_back(self, state: KiwetinState, seat: int) -> KiwetinState:
        """That seat's cards count as unseen again. Its hand is left as it is."""
        hand, copies = state.hands[seat - 1], zip(self.box.deck, state.deck_of(seat), strict=True)
        return state.with_deck(seat, (n + hand.count(card) for card, n in copies))

    def _reveal(self, state: KiwetinState, seat: int, card: str) -> KiwetinState:
        unseen = list(state.deck_of(seat))
        kind = self.box.deck[card].number - 1
        if not unseen[kind]:
            raise IllegalError(
                f"all {self.box.runes[kind]} copies of {card} have been seen. It is another Rüne."
            )
        unseen[kind] -= 1
        return state.with_deck(seat, unseen)

    @staticmethod
    def _with_hand(state: KiwetinState, seat: int, hand: list[str]) -> KiwetinState:
        return state._replace(hands=(*state.hands[: seat - 1], tuple(sorted(hand)), *state.hands[seat:]))

    def chances(self, state: KiwetinState) -> Mapping[Action, Fraction]:
        if state.winner is not None:
            return {}
        if not state.draws:
            return self._grabs if state.grabs_due else self._rolls
        if state.printed and state.draws[0] not in state.apart:
            return {("draw", HIDDEN): Fraction(1)}
        copies = zip(self.box.deck, state.deck_of(state.draws[0]), strict=True)
        return _odds(Counter({("draw", card): n for card, n in copies}))

    def throws(self, state: KiwetinState) -> Sequence[Action]:
        if state.winner is not None or state.draws:
            return ()
        if not state.grabs_due:
            return list(self._rolls)
        return _real_grabs(self.box)

    def actions(self, state: KiwetinState) -> Sequence[Action]:
        if state.winner is not None or state.draws:
            return ()
        plays: list[Action] = []
        racing = state.racing
        for seat, (hand, own) in enumerate(zip(state.hands, state.plays, strict=True), 1):
            for (card, rune), unseen in zip(self.box.deck.items(), state.deck_of(seat), strict=True):
                if card not in hand and not (unseen and HIDDEN in hand):
                    continue
                if "grip" in rune.effects and not _may_grip(state, own):
                    continue
                if rune.is_aimed:
                    plays += [("rune", str(seat), card, aim) for aim, pawn in racing.items() if pawn != own]
                else:
                    plays.append(("rune", str(seat), card))
        return plays

    def actor(self, state: KiwetinState, action: Action) -> int:
        return int(action[1]) if action[0] == "rune" else state.turn

    def play(self, state: KiwetinState, action: Action) -> tuple[KiwetinState, Sequence[Event]]:
        verb, race = action[0], Race(state, self.start_space)
        self._require_due(state, verb)
        if verb == "roll":
            self._roll(race, action[1])
        elif verb == "grab":
            self._grab(race, self._faces(action[1:]))
        elif verb == "draw":
            race.state = self._deal(state, state.draws[0], action[1])._replace(draws=state.draws[1:])
            race.events.append(Event("draw", state.draws[0]))
        elif verb == "deal":
            race.state = self._owe_a_hand(state, self._seat(state, action[1]))
        else:
            seat = self._seat(state, action[1])
            self._rune(race, seat, self.box.deck[one_of("Rüne", action[2], self.box.deck)], action[3:])
        return race.settle()

    def _require_due(self, state: KiwetinState, verb: str) -> None:
        """A draw is settled before anything else."""
        if verb != state.waiting and (verb in ("roll", "grab", "draw") or state.draws):
            who = f"seat {state.draws[0]}" if state.draws else self.mover(state)
            due = f"{state.waiting} {self._usages[state.waiting]}"
            raise IllegalError(f"no {verb} now: {who} has to {state.waiting} first. Write: {due}")

    def _roll(self, race: Race, face: str) -> None:
        if ("roll", face) not in self._rolls:
            raise IllegalError(
                f"the movement die shows {', '.join(n for _, n in self._rolls)}, not {face[:9]}."
            )
        pawn = race.state.pawn_in_turn
        target = int(face) + race.state.natural(pawn)
        race.state = race.state._replace(moving=pawn, target=target)
        race.tell_throw("roll", pawn, face)
        if boost := race.state.boosts.count(race.state.turn):
            race.tell_throw("boost", pawn, str(boost))
        tile = race.move(pawn, target + boost, "move", may_win=self.house["flower-grab"] == "off")
        if tile in ("mush", "strong", "rotten"):
            race.tell("tile", pawn, tile)
        if tile == "strong":
            race.state = race.state._replace(finished=True)
        elif tile != "mush" and race.state.winner is None:
            race.state = race.state._replace(grabs_due=2 if tile == "rotten" else 1)

    def _faces(self, words: Action) -> list[str]:
        if len(words) != (count := len(self.box.grab_dice)):
            amount = "few" if len(words) < count else "many"
            raise MalformedError(
                f"too {amount} words for {count} grab dice. Write: grab {self._usages['grab']}"
            )
        return [one_of("face", word, GRAB_FACES) for word in words]

    def _grab(self, race: Race, dice: Sequence[str]) -> None:
        state = race.state
        pawn, outcome = state.pawn_in_turn, grab_outcome(dice, state.target)
        held = outcome in ("held", "sails")
        race.tell_throw("held" if held else "slipped", pawn, " ".join(dice).upper())
        if held and state.grabs_due > 1:
            race.state = state._replace(grabs_due=state.grabs_due - 1)
        elif outcome == "held":
            self._stay(race)
        else:
            spaces = {"sails": 1, "fall": -state.natural(pawn), "headwind": -state.natural(pawn) - 1}
            self._end_move(race, race.move(pawn, spaces[outcome], outcome))

    def _stay(self, race: Race) -> None:
        if race.state.at[race.state.pawn_in_turn] == self.box.flower:
            race.win(race.state.pawn_in_turn)
        self._end_move(race, None)

    @staticmethod
    def _end_move(race: Race, tile: str | None) -> None:
        if tile == "mush":
            race.tell("tile", race.state.pawn_in_turn, tile)
        race.state = race.state._replace(grabs_due=0, finished=tile != "mush")

    def _rune(self, race: Race, seat: int, rune: Rune, aim: Action) -> None:
        self._require_runes()
        card = rune.word
        if bool(aim) != rune.is_aimed:
            raise MalformedError(f"write: rune {seat} {card}{' PAWN' * rune.is_aimed}")
        own = race.state.plays[seat - 1]
        other = self._pawn(race.state, aim[0]) if aim else own
        if aim and other == own:
            raise IllegalError(f"{card} is played on another pawn, and seat {seat} holds {aim[0]}.")
        state = race.state = self._spend(race.state, seat, card)
        if "grip" in rune.effects and not _may_grip(state, own):
            raise IllegalError(
                f"{card} is played when your pawn is due to grab, and {state.pawns[own].piece} is not."
            )
        kind = card if rune.is_built_in else "aimed-rune" if aim else "own-rune"
        race.events.append(Event(kind, seat, state.pawns[other].piece, (str(state.at[other]),), card))
        for effect, amount in rune.effects.items():
            self._act(race, effect, amount, own, other)
            if race.state.winner is not None:
                break
            if effect in QUIET_EFFECTS and not rune.is_built_in:
                race.tell(
                    QUIET_EFFECTS[effect], state.pawn_in_turn if effect == "grip" else other, str(amount)
                )
            if effect == "trade":
                own, other = other, own

    def _act(self, race: Race, effect: str, amount: int, own: int, other: int) -> None:
        state = race.state
        if effect == "tailwind":
            race.move(own, amount, "pushed")
        elif effect == "crosswind":
            race.move(other, -amount, "pushed")
        elif effect == "snare":
            race.web(other, amount)
        elif effect == "grip":
            self._stay(race)
        elif effect == "trade":
            race.state = state._replace(plays=tuple({own: other, other: own}.get(p, p) for p in state.plays))
        else:
            race.put(own, state.at[other], "leap", jump=True)
            if effect == "swap":
                race.put(other, state.at[own], "leap", jump=True)
            race.land(own)
            if effect == "swap":
                race.land(other)

    def _spend(self, state: KiwetinState, seat: int, card: str) -> KiwetinState:
        hand = list(state.hands[seat - 1])
        if card in hand:
            hand.remove(card)
        elif HIDDEN in hand:
            hand.remove(HIDDEN)
            state = self._reveal(state, seat, card)
        else:
            raise IllegalError(f"seat {seat} does not hold {card}. Play a Rüne that is in the hand.")
        return self._with_hand(state, seat, hand)

    def seen_by(self, state: KiwetinState, seat: int | None) -> KiwetinState:
        for other, hand in enumerate(state.hands, 1):
            state = self._put_back(state, other) if hand and other != seat else state
        hands = [hand if n == seat else (HIDDEN,) * len(hand) for n, hand in enumerate(state.hands, 1)]
        return state._replace(hands=tuple(hands))

    def seated(self, state: KiwetinState) -> Sequence[Player]:
        return state.pawns

    def gone(self, state: KiwetinState) -> frozenset[int]:
        return state.gone

    def without(self, state: KiwetinState, seat: int) -> tuple[KiwetinState, Sequence[Event]]:
        """The pawn that the seat holds now goes with it, and its Rünes go back into the deck."""
        self._require_due(state, "leave")
        pawn = state.plays[seat - 1]
        state = self._with_hand(self._put_back(state, seat), seat, [])._replace(
            gone=state.gone | {seat},
            webbed=tuple(other for other in state.webbed if other != pawn),
        )
        if len(state.seats) == 1:
            return state._replace(winner=state.seats[0], turn=state.seats[0], moving=None, grabs_due=0), ()
        if seat == state.turn or pawn == state.pawn_in_turn:
            state = state._replace(grabs_due=0, finished=True)
        return Race(state, self.start_space).settle()

    def with_player(self, state: KiwetinState, player: Player) -> KiwetinState:
        self._require_due(state, "join")
        return state._replace(
            pawns=(*state.pawns, player),
            at=(*state.at, self.start_space),
            plays=(*state.plays, len(state.pawns)),
            hands=(*state.hands, ()),
            undealt=state.undealt | {len(state.plays) + 1},
        )

    def _owe_a_hand(self, state: KiwetinState, seat: int) -> KiwetinState:
        self._require_runes()
        if seat not in state.undealt:
            raise IllegalError(
                f"only a player who joins late is dealt a hand, once. Seat {seat} is owed none."
            )
        return state._replace(
            draws=(seat,) * min(HAND_SIZE, state.cards_left(seat)), undealt=state.undealt - {seat}
        )

    def describe(self, state: KiwetinState) -> View:
        return View(
            state.waiting,
            {name: str(state.at[pawn]) for name, pawn in state.racing.items()},
            tuple(map(Seat, [state.pawns[pawn].piece for pawn in state.plays], state.hands)),
            {str(space): tile for space, tile in enumerate(state.tiles) if tile},
        )

    def mover(self, state: KiwetinState) -> str:
        return state.pawns[state.pawn_in_turn].piece

    def places(self, state: KiwetinState) -> tuple[str, ...]:
        return tuple(str(state.at[pawn]) for pawn in state.racing.values())
