"""A test for each rule of the rulebook, and for each of our rulings."""

import pytest

from engine.turns import reaches
from testkit.table import WICKET, match_of
from userfiles.errors import IllegalError, MalformedError

ALL_FOODS = "berries nuts pears mushrooms honey"
FOUR = "game wicket;player wicket;player latara;player paploo;player kneesaa;"


def after(lines="", start=WICKET):
    state = match_of(start + lines).as_json()
    return state | state["pieces"] | {"holds": [player["holds"] for player in state["players"]]}


def refusal(lines, start=WICKET):
    with pytest.raises((IllegalError, MalformedError)) as raised:
        match_of(start + lines)
    return raised.value.cause


def best_route(lines, **places):
    match = match_of(WICKET + lines)
    wanted = tuple((match.as_json()["pieces"] | places).values())
    (reach,) = [r for r in reaches(match.rules, match.state) if r.whole and r.places == wanted]
    return [player["holds"] for player in match.as_json(reach.state)["players"]]


def test_rule_1_two_to_four_ewoks_start_on_their_own_doors():
    state = after(start=FOUR)
    assert [state[ewok] for ewok in ("wicket", "kneesaa", "paploo", "latara")] == ["b2", "h2", "h8", "b8"]
    assert "2 players at least" in refusal("", "game wicket;player wicket")
    assert "taken" in refusal("player wicket")
    assert "4 players at most" in refusal("player wicket", FOUR)


@pytest.mark.parametrize(
    ("start", "corner", "food"),
    [("b1", "a1", "berries"), ("h1", "i1", "nuts"), ("h9", "i9", "pears"), ("a8", "a9", "mushrooms")],
)
def test_rule_2_four_foods_are_earned_at_the_corners(start, corner, food):
    assert after(f"at wicket {start};step wicket {corner}")["holds"] == [[food], []]


def test_rule_2_honey_is_earned_at_the_centre_of_the_sky():
    assert after("at glider f6;at wicket f6;step glider e5")["holds"] == [["honey"], []]


def test_rule_3_cards_start_in_the_middle_of_their_outlines():
    state = after()
    assert [state[card] for card in ("wagon", "pony", "vine", "ox", "glider")] == [
        "e2",
        "h5",
        "e8",
        "b5",
        "e5",
    ]


def test_rule_4_the_turn_passes_round_the_table():
    turn = "step wagon d2;step wagon e2;step pony {};"
    spaces = ["h4", "h5", "h4", "h5"]
    turns = [after("".join(map(turn.format, spaces[:n])), FOUR)["turn"] for n in range(5)]
    assert turns == [1, 2, 3, 4, 1]


def test_rule_5_a_turn_is_exactly_three_steps_in_any_mix():
    assert after("at wicket c2;step wagon d2;step wicket d2")["turn"] == 1
    assert after("at wicket c2;step wagon d2;step wicket d2;step wicket c2")["turn"] == 2


def test_rule_5_an_ewok_walks_one_rock_and_only_for_its_owner():
    assert "leads to b1" in refusal("step wicket a1")
    assert "wicket's turn" in refusal("step latara a8")


def test_rule_5_any_card_moves_one_space_with_whoever_is_on_it():
    assert after("at latara e2;step wagon f2")["latara"] == "f2"
    assert "leads to e2" in refusal("at wagon d2;step wagon f2")


def test_rule_6_passing_a_food_takes_one_chip_at_once():
    assert after("step wicket b1;step wicket a1")["holds"] == [["berries"], []]
    assert after("has wicket berries;step wicket b1;step wicket a1")["holds"] == [["berries"], []]


def test_rule_7_rocks_and_cards_hold_any_number_of_ewoks():
    assert after("at latara b1;at paploo b1;step wicket b1", FOUR)["wicket"] == "b1"
    assert after("at wagon d2;at latara d2;at wicket c2;step wicket d2")["wicket"] == "d2"


def test_rule_7_nobody_walks_in_a_transport_area():
    assert "nobody walks" in refusal("at wagon d2;at wicket d2;step wicket e2")


def test_rule_7_the_glider_goes_by_way_of_the_centre():
    assert "leads to e5" in refusal("step glider d4;step glider f6")


def test_rule_8_the_first_home_with_five_foods_wins():
    assert after(f"at wicket b1;has wicket {ALL_FOODS};step wicket b2")["winner"] == 1
    assert after("at wicket b1;has wicket nuts pears mushrooms honey;step wicket b2")["winner"] is None


def test_rule_9_a_rider_goes_free_or_is_dragged_back():
    assert after("at wagon f2;at latara f2;step wagon e2;step wagon d2")["latara"] == "d2"


def test_ruling_a_step_may_undo_the_one_before_it():
    state = after("step wicket b1;step wicket b2;step wicket b1")
    assert (state["wicket"], state["turn"]) == ("b1", 2)


def test_ruling_everyone_on_the_glider_takes_honey_whoever_moved_it():
    assert after("at glider d4;at latara d4;step glider e5")["holds"] == [[], ["honey"]]


def test_ruling_only_its_owner_may_step_on_a_door():
    assert "only its owner" in refusal("at wicket i2;step wicket h2")


def test_ruling_reaching_the_door_wins_at_once_with_steps_to_spare():
    assert "has won" in refusal(f"at wicket b1;has wicket {ALL_FOODS};step wicket b2;step wagon d2")


def test_ruling_a_card_is_boarded_and_left_only_at_a_dock():
    assert "the wagon is at e2" in refusal("at wicket c2;step wicket d2")
    assert "leave it at a dock" in refusal("at wicket e2;step wicket c2")


def test_ruling_the_board_takes_the_route_with_most_food_for_the_mover():
    assert best_route("", wicket="b1") == [["berries"], []]


def test_ruling_and_then_the_route_with_least_food_for_the_others():
    assert best_route("at glider d4;at latara d4", wicket="b1") == [["berries"], []]
    assert best_route("at glider d4;at latara d4", wagon="d2") == [[], []]


def test_house_rule_honey_for_the_mover_only():
    start = "game wicket;rule honey mover-only;player wicket;player latara;at glider d4;at latara d4;"
    assert after("at wicket d4;step glider e5", start)["holds"] == [["honey"], []]
    assert after("step glider e5", start)["holds"] == [[], []]


def test_a_position_may_be_given_in_any_order_but_must_be_possible():
    assert after("at wicket d2;at wagon d2")["wicket"] == "d2"
    assert "without the wagon" in refusal("at wicket d2")
    assert "stays in its outline" in refusal("at wagon h4")
    assert "latara's door" in refusal("at wicket b8")
    assert after("at wicket a1")["holds"] == [[], []]
