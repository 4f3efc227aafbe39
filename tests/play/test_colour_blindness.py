"""No meaning, and no player, rests on a hue that a colour-blind child cannot tell from another."""

from functools import cache
from itertools import combinations
from math import dist
from random import Random

import pytest

from controller.plugins import cues
from controller.plugins.registry import built_in_layout, game_on
from engine.kiwetin.box import PAWNS
from engine.wicket.board import EWOKS

pytestmark = pytest.mark.slow

# Machado, Oliveira and Fernandes (2009), for linear sRGB, at full severity.
EYES = {
    "protanopia": ((0.1523, 1.0526, -0.2049), (0.1145, 0.7863, 0.0992), (-0.0039, -0.0481, 1.0520)),
    "deuteranopia": ((0.3673, 0.8606, -0.2280), (0.2801, 0.6725, 0.0474), (-0.0118, 0.0429, 0.9689)),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8728))
PLAINLY_DIFFERENT = 18
"""In CIELAB, where 2.3 is just noticeable side by side."""
PICTURED = ("tile", "game", "winner")
"""Among themselves these mean one thing: each tile has its picture lying on the space."""


def times(matrix, vector):
    return [min(max(sum(a * b for a, b in zip(row, vector, strict=True)), 0), 1) for row in matrix]


@cache
def as_seen(colour, eye):
    seen = times(TO_XYZ, times(EYES[eye], [(level / 255) ** 2.2 for level in colour]))
    x, y, z = (part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116 for part in seen)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def rhythm(look):
    """How long it takes, and how often it changes meanwhile."""
    colours = look.colours
    changes = sum(now != before for now, before in zip(colours, colours[-1:] + colours[:-1], strict=True))
    return (len(colours) * look.step_ms, changes) if changes else None


def difference(one, other):
    """For the eye that sees least, wherever in their rhythms the two are caught."""
    if rhythm(one) != rhythm(other):
        return 100
    moments = range(0, (rhythm(one) or [1])[0], cues.BEAT_MS)
    return min(
        max(dist(as_seen(one.at(ms), eye), as_seen(other.at(ms + lag), eye)) for ms in moments)
        for eye in EYES
        for lag in moments
    )


def says_the_same(one, other):
    """One light at two moments of its rhythm, or two that are only scenery."""
    return one.meaning == other.meaning and (
        one.meaning in PICTURED or set(one.look.colours) == set(other.look.colours)
    )


def an_evening(table, game, dice):
    """Every scene of a set-up and of play, with hints, cards, lifted pieces and mistakes."""
    random, scenes = Random(1), []
    table.shell.observers.append(lambda: scenes.append(table.scene))
    table.do(f"page dice {dice};" + "press next;" * (game == "kiwetin") + "press ok")
    for cell in table.scene.game.join_spots().values():
        table.do(f"place {cell}; wait 50; press next")
    table.do("press next; press hint")
    while not table.match:
        table.press("ok")
    spaces = list(table.scene.game.layout.cells.values())
    for _ in range(60):
        for cell, count in list(table.hands.magnets.items()):
            table.do(f"lift {cell};" * count)
        table.wait(2500)
        table.stand_pieces()
        table.do(
            f"press ok; wait 2000; press {random.choice(['hint; press hint', 'rune; press ok; press undo'])}"
        )
        start, ends = sorted(table.lit("mover")), sorted(table.lit("legal") | table.lit("hint"))
        if start and start[0] in table.hands.magnets:
            table.move(
                start[0], random.choice(ends if ends and random.random() < 0.8 else spaces), rest_ms=2500
            )
            table.press("ok")
    return {id(scene): scene for scene in scenes}.values()


@pytest.mark.parametrize(
    ("game", "dice", "expected"),
    [
        ("wicket", "board", "legal goal put take mover hint ask lifted"),
        ("kiwetin", "board", "tile path goal put take mover ask webbed"),
        ("kiwetin", "real", "tile legal goal put take mover ask"),
    ],
)
def test_lights_that_show_together_on_the_spaces_differ_in_more_than_red_and_green(sit, game, dice, expected):
    """If two meanings are ever lit together, each look of the one is held against each look of the other."""
    together, seen = set(), set()
    for scene in an_evening(sit(has_screen=True), game, dice):
        lit = {scene.cues[cell] for cell in scene.game.layout.cells.values() if cell in scene.cues}
        together |= {(one.meaning, other.meaning) for one, other in combinations(sorted(lit), 2)}
        seen |= lit
    assert set(expected.split()) <= {cue.meaning for cue in seen}
    alike = {
        (one.meaning, max(one.look.colours), other.meaning, max(other.look.colours), round(apart))
        for one, other in combinations(sorted(seen), 2)
        if (one.meaning, other.meaning) in together
        and not says_the_same(one, other)
        and (apart := difference(one.look, other.look)) < PLAINLY_DIFFERENT
    }
    assert not alike, "\n".join(map(str, sorted(alike)))


@pytest.mark.parametrize(("name", "pieces"), [("wicket", EWOKS), ("kiwetin", PAWNS)])
@pytest.mark.parametrize(
    "light", [cues.blink, cues.breathe, cues.steady, lambda c: cues.steady(c, cues.SEAT)]
)
def test_any_two_players_lights_can_be_told_apart(name, pieces, light):
    colour = game_on(built_in_layout(name)).colour_of
    apart = {
        pair: round(difference(*(light(colour(piece)) for piece in pair))) for pair in combinations(pieces, 2)
    }
    assert {pair: far for pair, far in apart.items() if far < PLAINLY_DIFFERENT} == {}


def test_the_simulated_eyes_do_confuse_what_such_eyes_confuse():
    for one, other in ((20, 230, 60), (255, 215, 0)), ((50, 100, 255), (190, 60, 255)):
        assert difference(cues.steady(one), cues.steady(other)) < PLAINLY_DIFFERENT


def test_no_two_joining_lights_blink_together(sit):
    table = sit()
    table.do("press next; press ok")
    looks = [table.scene.cues[cell].look for cell in table.lit("put")]
    assert len({tuple(max(look.at(ms)) > 100 for ms in range(0, 600, 50)) for look in looks}) == len(PAWNS)


def test_nothing_but_take_it_off_is_red_on_a_space_of_wicket(sit):
    table = sit("game wicket;player wicket;player latara")
    assert table.cue("a1") == "legal"
    shown = []
    table.shell.observers.append(lambda: shown.append(table.shell.frame.get("a1", (0, 0, 0))))
    table.do("wait 100;" * 15 + "lift b2; wait 300; place a2;" + "wait 100;" * 20)
    assert table.holds(1) == ["berries"]
    assert not [colour for colour in shown if colour[0] > 2 * colour[1]]
