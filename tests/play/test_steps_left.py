"""The lights and the words keep to the steps that a turn has left, and no food is assumed."""

from itertools import pairwise

import pytest

from testkit.table import WICKET


def walk(table, route):
    for start, end in pairwise(route.split()):
        table.move(start, end)


@pytest.mark.parametrize(
    ("route", "left"), [("b2 b1", "Two steps are"), ("b2 c1", "One step is"), ("e2 d2", "Two")]
)
def test_the_board_says_how_many_steps_are_left_and_does_not_invite_ok(sit, route, left):
    table = sit(WICKET)
    walk(table, route)
    assert left in table.scene.prompt()
    assert "OK" not in table.scene.prompt()
    assert not table.lit("ok") | table.lit("may-ok")


@pytest.mark.parametrize(("answer", "holds"), [("press ok", []), ("press next; press ok", ["berries"])])
def test_a_food_that_needs_an_unfelt_detour_is_asked_about(sit, answer, holds):
    table = sit(WICKET)
    walk(table, "b2 b1")
    table.press("ok")
    assert (table.turn, table.scene.options) == (1, ["Wicket on b1", "Wicket on b1, after fetching berries"])
    table.do(answer)
    assert (table.turn, table.holds(1)) == (2, holds)


def test_a_card_that_is_put_back_after_undo_makes_no_turn(sit):
    table = sit(WICKET + "has wicket berries;step wagon f2;step wicket b1;step wicket c1")
    table.do("press undo; lift c1; wait 300; place b2; wait 300; lift f2; wait 300; place e2; wait 300")
    table.do("lift e2; wait 300; place f2; wait 900; press ok")
    assert (table.turn, table.lit("ask") >= {"f2"}) == (1, True)


def test_the_food_on_offer_is_lit(sit):
    table = sit(WICKET)
    table.do("lift b2; wait 300; place b1; wait 1000; press ok")
    assert table.lit("ask") == {"b1"}
    table.press("next")
    assert table.lit("ask") == {"b1", "a1"}


def test_a_win_that_needs_an_unfelt_detour_is_asked_about(sit):
    table = sit(WICKET + "at wicket b1;has wicket nuts pears mushrooms honey")
    table.do("lift b1; wait 300; place b2; wait 1000; press ok; press ok")
    assert (table.mode, table.turn) == ("playing", 2)


@pytest.mark.parametrize("route", ["b2 a1 b1", "b2 b1 a1 b1"])
def test_a_food_that_a_reed_felt_is_not_asked_about(sit, route):
    table = sit(WICKET)
    walk(table, route)
    table.press("ok")
    assert (table.turn, table.holds(1)) == (2, ["berries"])


def test_of_equally_short_pushes_the_food_is_on_the_way(sit):
    table = sit(WICKET, "forest-buttons")
    table.push("a2")
    assert table.holds(1) == ["berries"]


def test_a_step_back_is_lit_and_nothing_beyond_the_last_step(sit):
    table = sit(WICKET)
    walk(table, "b2 b1 c1")
    assert table.lit("legal") & {"b2", "b1", "a1", "a2", "c2"} == {"b1", "c2"}
    table.do("lift c1; wait 300")
    assert (table.lit("legal"), len(table.lit("steps"))) == ({"b1", "c2"}, 1)


def test_a_ride_that_ends_where_the_card_began_uses_up_the_steps(sit):
    table = sit(WICKET + "at wicket c3")
    walk(table, "e5 d4")
    walk(table, "c3 d4")
    table.move("d4", "e5", magnets=2)
    assert (table.lit("legal"), table.lit("steps"), table.lit("mover")) == (set(), set(), {"e5"})
    table.press("ok")
    assert table.holds(1) == ["honey"]


def test_back_to_the_start_and_on_may_be_a_whole_turn_or_a_fresh_one(sit):
    table = sit(WICKET)
    walk(table, "b2 b1 b2 b1")
    assert (len(table.lit("steps")), len(table.lit("ok"))) == (2, 1)
