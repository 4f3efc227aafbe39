"""Cheap switches: bounce, dead and stuck reeds, stuck buttons, and no reeds at all."""

import pytest

from testkit.table import KIWETIN, WICKET, open_table
from userfiles.text import fold


def test_glitches_shorter_than_the_debounce_change_nothing(sit):
    table = sit(KIWETIN)
    before = table.show()["cues"]
    table.do("down ok; wait 5; up ok; wait 50; place g3; wait 10; lift g3; wait 5000")
    assert (table.show()["cues"], table.match.history) == (before, [])


def test_a_dead_reed_is_overruled_named_and_played_around(sit):
    table = sit(KIWETIN)
    table.roll(3)
    table.do("stuck e8 open; lift a9; place e8; wait 3000; dice 6 1; press ok")
    assert table.state["waiting"] == "grab"
    table.do("press ok 1500; press ok")
    assert (table.turn, table.cue("e8")) == (2, "repair")
    assert "e8 needs repair" in table.scene.notices[0]


def test_an_ewok_on_a_dead_reed_is_placed_by_asking(sit):
    table = sit(WICKET, "forest-lite")
    table.do("stuck a2 open; lift b2; wait 300; place a2; wait 3000; press ok 1500")
    while table.offer["pieces"]["wicket"] != "a2":
        table.press("next")
    table.press("ok")
    table.move("b8", "b9")
    table.move("a2", "c3")
    assert (table.mode, table.turn, table.at("wicket"), table.holds(1)) == ("playing", 2, "c3", ["berries"])


def test_or_by_pushing_its_space(sit):
    table = sit(WICKET)
    table.do("stuck a2 open; lift b2; wait 300; place a2; wait 3000; push a2")
    assert (table.turn, table.at("wicket")) == (2, "a2")


@pytest.mark.parametrize("record", [WICKET, KIWETIN])
def test_a_reed_that_sticks_closed_is_overruled(sit, record):
    table = sit(record)
    table.do("stuck g7 closed; wait 3000")
    assert (table.mode, table.lit("take")) == ("fixing", {"g7"})
    table.do("press ok 1500; wait 5000")
    assert (table.mode, table.cue("g7"), table.match.history) == ("playing", "repair", [])


def test_a_pawn_that_waits_on_an_overruled_reed_is_not_taken_to_have_set_out(sit):
    table = sit(KIWETIN + "at red 2")
    table.do("dice 2; press ok; wait 3000; lift c9; wait 7000; press ok; wait 1000")
    (notice,) = table.scene.notices
    table.do("dice 2 2; press ok; wait 9000")
    assert table.scene.prompt() == "Move the red pawn to where the light blinks."
    table.do("press ok")
    assert list(table.scene.notices) == [notice]


def test_no_repair_light_competes_with_the_one_that_a_piece_is_to_go_to(sit):
    table = sit(WICKET)
    table.do("lift e2; wait 7000; press ok; press ok; wait 1000")
    table.move("b2", "a2")
    assert table.lit("repair") == {"e2"}
    table.do("press undo; wait 100")
    assert (table.lit("put"), table.lit("repair")) == ({"b2"}, set())


def test_a_question_about_a_card_that_is_not_felt_lights_that_card(sit):
    table = sit(WICKET)
    table.do("lift e2; wait 7000; press ok")
    assert table.scene.options[0] == "The wagon on e2"
    assert table.scene.cues["e2"] == table.scene.game.asking("wagon")
    assert "Where is the wagon?" in table.show()["said"]


def test_a_reed_that_sticks_under_the_mover_does_not_lose_the_move(sit):
    table = sit(WICKET)
    table.do("stuck b2 closed; lift b2; wait 300; place a2; wait 3000; press ok 1500")
    while table.offer["pieces"]["wicket"] != "a2":
        table.press("next")
    table.press("ok")
    assert (table.mode, table.turn) == ("playing", 2)
    assert "b2 needs repair" in table.scene.notices[0]


def test_a_dead_spot_is_forgiven_once_but_a_chattering_reed_is_not(sit):
    table = sit(WICKET)
    table.do("stuck g7 closed; wait 3000; press ok 1500; stuck g7 free; wait 100")
    assert not table.scene.notices
    table.do("stuck g7 closed; wait 3000; press ok 1500; lift b2; wait 100; place a2")
    table.do("stuck g7 open; wait 100; stuck g7 closed; wait 100;" * 5)
    assert (table.turn, table.cue("g7")) == (2, "repair")
    table.do("press menu 2500; press ok; stuck g7 free; wait 100")
    assert not table.scene.notices


@pytest.mark.parametrize("button", ["next", "undo", "hint", "rune"])
def test_a_stuck_button_does_not_lock_the_others_and_is_named(sit, button):
    table = sit(KIWETIN)
    table.do(f"down {button}; wait 30000")
    table.roll(3)
    assert table.match.lines == ["roll 3"]
    assert button in fold(table.scene.notices[0])


def test_menu_stands_in_for_a_stuck_ok(sit):
    table = sit(WICKET)
    table.do("down ok; wait 30000")
    assert "tap MENU for OK" in " ".join(table.scene.notices)
    table.move("b5", "b4")
    table.press("menu")
    assert (table.turn, table.scene.settings.brightness) == (2, 100)
    table.do("stuck g7 closed; wait 3000; press menu 1200")
    assert (table.mode, table.cue("g7")) == ("playing", "repair")
    table.do("up ok; wait 100; press menu")
    assert table.scene.settings.brightness == 60


@pytest.mark.slow
@pytest.mark.parametrize("ms", [5, 50, 1500])
def test_a_reed_that_flickers_for_minutes_is_named_and_play_goes_on_without_it(sit, ms):
    table = sit(WICKET)
    flicker = f"stuck g7 closed; wait {ms}; stuck g7 open; wait {ms};"
    table.do(flicker * (55_000 // ms))
    assert not table.scene.notices
    table.do(flicker * (10_000 // ms))
    assert (table.cue("g7"), "g7 needs repair" in table.scene.notices[0]) == ("repair", True)
    table.do(f"lift b2; {flicker} wait 100; place a2; {flicker * (1 + 500 // ms)}")
    assert (table.mode, table.turn) == ("playing", 2)


def test_a_piece_that_is_fiddled_with_now_and_then_is_no_flicker(sit):
    table = sit(WICKET)
    table.do(("lift b2; wait 300; place b2; wait 300;" * 20 + "wait 6000;") * 30)
    assert not table.scene.notices


def test_overruled_reeds_are_remembered_over_a_restart(sit, tmp_path):
    with open_table(WICKET, folder=tmp_path) as table:
        table.do("stuck g7 closed; wait 3000; press ok 1500; stuck h5 open; wait 3000; press ok 1500")
        while table.offer and table.offer["turn"] != 1:
            table.press("next")
        table.do("press ok" if table.offer else "")
        assert table.lit("repair") == {"g7", "h5"}
    table = sit(folder=tmp_path, stand=False)
    table.do("stuck g7 closed; stuck h5 open")  # As late as a Pico's first reading may come.
    table.stand_pieces()
    table.wait(3000)
    assert (table.mode, table.lit("repair")) == ("playing", {"g7", "h5"})
    table.do("stuck g7 free; stuck h5 free; wait 100")
    assert not table.scene.notices
    assert (tmp_path / "reeds.txt").read_text().count("\n") == 1


def test_pushes_build_a_turn_where_there_are_no_reeds(sit):
    table = sit(WICKET + "at wicket c2", "forest-buttons")
    table.do("push d2; push d2")
    assert (len(table.lit("steps")), table.lit("mover")) == (1, {"d2"})
    table.push("e2")
    assert (table.turn, table.at("wicket"), table.at("wagon")) == (2, "e2", "e2")
    table.do("push a8; press ok")
    assert table.offer["players"][1]["holds"] == []
    table.do("press next; press ok")
    assert (table.turn, table.holds(2)) == (1, ["mushrooms"])


def test_a_wrong_push_is_undone_and_an_illegal_one_ignored(sit):
    table = sit(WICKET, "forest-buttons")
    table.do("push c3; push c1; press undo")
    assert table.lit("put") == {"b2"}
    table.do("push b2; push a2")
    assert (table.turn, table.at("wicket")) == (2, "a2")


def test_real_dice_are_told_by_a_push(sit):
    table = sit(KIWETIN + "dice real", "forest-buttons")
    table.do("push d8; push d8")
    assert (table.turn, table.at("red")) == (2, "4")
