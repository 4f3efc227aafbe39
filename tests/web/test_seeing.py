"""The page knows where its pieces are. A whole turn needs no OK, and what is drawn is what is recorded."""

import json
from random import Random

import pytest

from controller.bots.advice import advise
from controller.web.placing import recorded
from testkit.plans import choose_turn, wicket_turns
from testkit.table import KIWETIN, WICKET
from tests.web.test_secrets import cards, expect_no_seat

pytestmark = pytest.mark.slow


@pytest.fixture
def careful(serve):
    def sit(record, *, self_moving=True, **options):
        page = (rig := serve(record.replace(";", "\n"), **options)).line()
        page.ask("hands", True, self_moving)
        return rig, page

    return sit


def drawn(page):
    return {piece: cell for piece, cell in page.sees("pieces")["at"].items() if cell}


def test_a_ride_to_the_honey_counts_at_once(careful):
    rig, page = careful(WICKET + "at wicket c3")
    for piece, cell, paws in (("glider", "d4", 2), ("wicket", "d4", 1), ("glider", "e5", 3)):
        page.move(piece, cell)
        assert list(page.sees("now")["cues"].values()).count("steps") == paws
    assert (rig.state["turn"], rig.state["players"][0]["holds"]) == (2, ["honey"])


def test_a_step_back_is_lit_and_counts(careful):
    rig, page = careful(WICKET)
    page.move("wicket", "b1")
    page.move("wicket", "a1")
    assert page.sees("now")["reach"]["b1"] == "wicket"
    assert page.state["suggestion"]["request"] is None
    page.move("wicket", "b1")
    assert (rig.state["turn"], rig.state["players"][0]["holds"]) == (2, ["berries"])


def test_ok_ends_no_turn_that_has_steps_left(careful):
    rig, page = careful(WICKET)
    page.move("wicket", "b1")
    page.press("ok")
    assert (rig.state["turn"], rig.scene.options) == (1, ())
    assert "Two steps are left" in rig.scene.prompt()


def test_a_tap_on_a_cards_track_fetches_the_card_and_then_climbs_on(careful):
    _, page = careful(WICKET + "at wicket c2")
    assert page.sees("now")["reach"]["d2"] == "wagon"
    page.move("wagon", "d2")
    assert page.sees("now")["reach"]["d2"] == "wicket"


def test_a_card_comes_to_an_ewok_that_is_dropped_on_its_track(careful):
    rig, page = careful(WICKET + "at wicket c1")
    page.move("wicket", "d2")
    assert (drawn(page), rig.state["turn"]) == (rig.state["pieces"], 2)


def test_the_wrong_ewok_of_a_stack_is_not_taken_for_the_mover(careful):
    rig, page = careful(WICKET + "at wicket a3;at latara a3")
    page.move("latara", "c2")
    rig.wait(2500)
    assert (rig.scene.match.lines, rig.scene.put) == ([], {"a3": ["latara"]})


def test_another_pawn_on_the_blinking_space_is_a_mistake(careful):
    rig, page = careful(KIWETIN + "at red 2;at blue 9", self_moving=False)
    page.ask("ok")
    (wanted,) = rig.scene.put
    page.move("blue", wanted)
    assert (rig.scene.mode, rig.scene.sounds[-1].name) == ("fixing", "not-there")


def test_second_thoughts_take_back_every_step_of_the_turn(careful):
    rig, page = careful(WICKET)
    for cell in ("b1", "a1", "a2", "c2"):
        page.move("wicket", cell)
    assert (rig.state["turn"], rig.state["pieces"]["wicket"], rig.state["players"][0]["holds"]) == (
        2,
        "c2",
        [],
    )


def test_no_button_logs_a_real_throw_before_the_pawn_has_moved(careful):
    rig, page = careful("game kiwetin;player red we;player blue we;dice real")
    page.move("red", "c8")
    rig.wait(2000)
    assert page.sees("suggestion")["label"] == "It holds on"
    page.ask("ok")
    page.pause()
    assert (rig.state["turn"], page.sees("suggestion")["request"]) == (2, None)
    played = rig.scene.match.lines
    page.press("ok")
    assert rig.scene.match.lines == played
    page.move("blue", "c8")
    rig.wait(2000)
    assert rig.state["pieces"] == {"red": "3", "blue": "3"}


def test_a_roll_that_would_lead_back_is_a_tap_on_the_pawn_and_not_the_big_button(serve, visit):
    rig = serve("game kiwetin\nplayer red ki\nplayer blue we\ndice real\ntile 4 squall\nat red 2\n")
    ada = visit(rig)
    assert "its own space" in ada.waits()["prompt"]
    assert rig.line().sees("suggestion")["request"] is None
    ada.touches(f"#board [data-cell='{ada.looks()['at']['red']}']")
    ada.clicks("My throw ends here")
    ada.waits()
    assert rig.scene.match.lines == ["dice real", "roll 1"]


def test_a_tap_along_a_waiting_cards_track_offers_the_ride(serve, visit):
    rig = serve(WICKET + "at wicket c2\nat wagon d2\n")
    ada = visit(rig)
    ada.touches("#board [data-cell='f2']")
    assert ada.page.locator("#stack button").all_inner_texts() == ["Move Wicket here", "Move Wagon here"]
    ada.clicks("Move Wicket here")
    ada.waits()
    assert rig.scene.match.lines == ["step wicket d2", "step wagon e2", "step wagon f2"]


def test_whoever_moves_out_of_turn_is_told_whose_turn_it_is(careful):
    rig, page = careful(WICKET)
    page.move("latara", "a8")
    assert rig.scene.prompt().startswith("It is Wicket's turn")
    assert [player["moving"] for player in page.sees("position")["players"]] == [True, False]


def test_the_list_marks_whoever_finishes_the_turn_of_a_pawn_that_has_changed_hands(careful):
    _, page = careful(KIWETIN + "tile 4 whirlwind;roll 2")
    players = page.sees("position")["players"]
    assert [(player["piece"], player["moving"]) for player in players] == [("blue", True), ("red", False)]


def test_a_player_who_leaves_during_the_setting_out_is_asked_off_the_board(sit):
    table = sit()
    table.do("press ok; place b2; wait 100; place b8; wait 100; place h8; wait 100;" + "press ok;" * 7)
    ewoks, cards = "wicket=b2 latara=b8 paploo=h8", "wagon=e2 pony=h5 vine=e8 ox=b5 glider=e5"
    table.do(f"page pieces {ewoks}; page leave 3; page pieces {ewoks} {cards}")
    assert (table.mode, table.scene.prompt().startswith("Take Paploo off")) == ("setup", True)


def test_a_hint_goes_on_as_its_steps_are_made(careful):
    rig, page = careful(WICKET)
    page.press("hint")
    why, (first, *rest) = rig.scene.hint, advise(rig.scene.game, rig.scene.match, 1, "hard").actions
    page.move(*first[1:])
    assert (rig.scene.hint, rig.scene.cues[rest[-1][2]].meaning) == (why, "hint")


def test_a_stuck_reed_or_raw_hands_leave_it_to_the_reeds(careful):
    rig, page = careful(WICKET)
    page.ask("stick", "g7", "closed")
    rig.wait(2500)
    assert page.sees("now")["cues"]["g7"] == "take"
    page.ask("stick", "g7", "free")
    page.ask("hands", False, False)
    page.move("wicket", "b1")
    assert (rig.scene.mode, rig.scene.match.lines) == ("playing", [])
    page.ask("hands", True, True)
    assert rig.scene.match.lines == ["step wicket b1"]


def test_a_game_of_any_legal_steps_needs_no_button_and_its_report_replays(careful, cli, tmp_path):
    rig, page = careful(WICKET + "rule foods 1")
    random, rules = Random(3), rig.scene.match.rules
    while (state := rig.scene.match.state).winner is None:
        turn = choose_turn(rules, state, wicket_turns(rules, state), random, wandering=0.6)
        for _, piece, cell in turn.actions:
            page.move(piece, cell)
            assert drawn(page) == recorded(rig.scene, {})
        assert (rig.scene.match.state, rig.scene.options) == (turn.state, ())
        if not turn.state.winner and random.random() < 0.1:
            page.press("undo")
            assert (drawn(page), rig.scene.match.state) == (recorded(rig.scene, {}), state)
    rig.wait(1000)
    cli("report", "--data-dir", tmp_path, "--out", tmp_path / "report.txt")
    assert json.loads(cli("sim", "--script", tmp_path / "report.txt", "--json")[1])["state"] == rig.state


def test_a_link_dies_with_the_joining_that_it_was_for(serve):
    rig = serve(KIWETIN + "hand 1 tailwind\nhand 2 swap\n", phones=True)
    table, links = rig.line(), []
    table.ask("hands", True, True)
    for name in ("Dan", "Eve"):
        table.pause()
        table.ask("join", "green", "we", "off", name)
        links.append(table.ask("invite", 3)["link"])
        table.press("undo") if name == "Dan" else None
    expect_no_seat(rig.line(links[0]))
    assert len(cards(rig.line(links[1]))) == 3


def test_a_phone_changes_no_seat_but_its_own(serve):
    rig = serve(KIWETIN + "player green ki\n", phones=True)
    phone = rig.line(rig.line().ask("invite", 2)["link"])
    for request in (("leave", 1), ("level", 1, "easy")):
        assert "only its own seat" in phone.answer(*request)["error"]
    phone.ask("leave", 2)
    assert rig.scene.match.lines == ["leave 2"]


def test_play_again_keeps_the_people_and_the_tiles_but_no_head_start_or_hand_over(serve):
    page = (rig := serve()).line()
    page.ask("hands", True, True)
    seats = [
        {"piece": "blue", "character": "ki", "level": "off", "name": "Ada", "ahead": "2"},
        {"piece": "red", "character": "we", "level": "easy", "name": "Robo", "ahead": "0"},
    ]
    page.ask("start", "kiwetin", seats, {"tiles": "shuffled"})
    assert rig.scene.match.names == ["Ada", "Robo"]
    page.ask("level", 1, "hard")
    wicket, kiwetin = page.ask("offers")
    assert kiwetin["seats"] == [seat | {"ahead": "0"} for seat in seats]
    assert {question["topic"]: question["value"] for question in kiwetin["questions"]}["tiles"] == "shuffled"
    assert [(seat["name"], seat["level"]) for seat in wicket["seats"]] == [("Ada", "off"), ("Robo", "easy")]


@pytest.mark.parametrize(("rule", "goal"), [("", "all five foods"), ("rule foods 2\n", "any two different")])
def test_how_to_play_gives_this_games_goal(serve, rule, goal):
    assert goal in serve(WICKET + rule).line().sees("summary")[0]


@pytest.mark.parametrize(
    "record",
    ["tile 1 rune;hand 1 grip;roll 1;grab 2 X;draw swap", "tile 3 rotten;roll 1;grab 6 5"],
    ids=["a Rüne tile", "a Rotten Branch"],
)
def test_the_dice_box_shows_the_grab_that_was_thrown(careful, record):
    _, page = careful(KIWETIN + record)
    assert page.sees("dice")["throws"][1]["faces"] == (["2", "x"] if "rune" in record else ["6", "5"])
