"""From the menu to the first move, and what the panel can set."""

from controller.table.core import IDLE_MS
from tests.table import WICKET


def kiwetin_joined(sit, **options):
    table = sit(**options)
    table.do("press next; press ok; place c9; wait 50; place b9; wait 50; press ok")
    return table


def test_ewoks_sit_clockwise_from_whoever_starts_and_are_led_through_chips_and_cards(sit):
    table = sit()
    table.do("press ok; place h2; place b2; wait 50; place b8; wait 50; press ok; press next; press ok")
    chips = []
    while table.lit("food"):
        chips += table.lit("food")
        table.press("ok")
    assert chips == ["a1", "i1", "i9", "a9", "e5"]
    assert (table.mode, table.lit("put")) == ("setup", {"e2", "h5", "e8", "b5", "e5"})
    table.do("place e2; place h5; place e8; place b5; place e5; wait 50")
    assert table.mode == "playing"
    assert [player["piece"] for player in table.state["players"]] == ["latara", "kneesaa", "wicket"]


def test_one_piece_is_not_enough_and_undo_goes_back_a_question(sit):
    table = sit()
    table.do("press ok; place b2; wait 50; press ok")
    assert not table.lit("ok")
    table.do("place b8; wait 50; press ok")
    assert table.scene.options == ["Wicket", "Latara"]
    table.do("lift b8; place h8; press undo")
    assert table.lit("joined") == {"b2", "h8"}
    table.do("press undo")
    assert table.mode == "menu"


def test_a_piece_can_join_over_a_dead_reed(sit):
    table = sit(panel="forest-lite")
    table.do("stuck b2 open; press ok; place b2; place b8; wait 50; press next; press ok")
    assert table.lit("joined") == {"b2", "b8"}


def test_pawns_sit_in_the_order_they_join_and_a_quick_start_needs_no_tiles_laid(sit):
    table = kiwetin_joined(sit)
    table.do("press ok; press next; press next; press ok; press ok; press ok; press ok; press ok")
    assert table.match.rules.players == (("blue", "tin"), ("red", "ki"))
    assert table.holds(1) == ["?", "?", "?"]
    assert (table.mode, table.lit("take"), table.lit("put")) == ("setup", {"b9", "c9"}, {"a9"})
    table.do("lift b9; lift c9; wait 50")
    assert (table.mode, len(table.lit("tile"))) == ("playing", 20)


def test_shuffled_tiles_are_laid_one_kind_at_a_time(sit):
    table = kiwetin_joined(sit, has_screen=True)
    table.do("cards swap grip; press ok; press ok; press ok; press next; press ok")
    steps = []
    while table.scene.markers:
        steps.append(set(table.scene.markers.values()))
        laid = table.scene.markers
        table.press("ok")
    assert [len(kinds) for kinds in steps] == list(range(1, len(steps) + 1))
    table.do("press ok; press ok")
    assert table.match.rules.describe(table.match.state).markers == laid
    assert {"swap", "grip"} <= set(table.holds(1))


def test_hint_gives_the_newest_piece_to_the_computer(sit):
    table = sit()
    table.do("press ok; place b2; wait 50; place b8; wait 50; press hint; press hint; press hint")
    assert table.lit("computer") == {"b8"}
    table.do("press ok;" * 7)
    assert table.match.bots == {2: "hard"}


def test_names_computers_and_house_rules_from_the_page_reach_the_next_game(sit):
    table = sit()
    table.do("page name 1 Ada <b>; page bot 2 easy; page rule wicket honey mover-only")
    table.do("press ok; place b2; place b8; wait 50;" + "press ok;" * 7)
    match = table.match
    assert (match.names[0], match.bots, match.rules.house) == (
        "Ada <b>",
        {2: "easy"},
        {"honey": "mover-only"},
    )


def brightest(table):
    return max(table.hands.lights()["a2"])


def test_menu_steps_the_brightness_and_it_is_remembered(sit, tmp_path):
    table = sit(WICKET, folder=tmp_path)
    levels = [brightest(table)]
    for _ in range(2):
        table.press("menu")
        levels.append(brightest(table))
    assert levels[0] > levels[1] > levels[2]
    assert "brightness = 30" in (tmp_path / "settings.toml").read_text()


def test_an_idle_board_dims_and_the_touch_that_wakes_it_counts(sit):
    table = sit(WICKET)
    awake = brightest(table)
    table.wait(IDLE_MS)
    assert brightest(table) < awake / 4
    table.do("lift b2; wait 25")
    assert (brightest(table), table.cue("d2")) == (awake, None)


def test_switching_off_takes_menu_held_in_the_menu_and_then_ok(sit):
    table = sit(WICKET)
    table.do("press menu 9000; press ok; press undo; press menu 2500; press next; press ok; press undo")
    assert not table.shell.table.wants_power_off
    table.do("press menu 2500; press ok")
    assert table.shell.table.wants_power_off
