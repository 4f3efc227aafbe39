"""The start screen and the settings, in a real browser."""

import pytest
from playwright.sync_api import expect

from controller.storage.saves import recover
from tests.web.people import DESKTOP, PHONE
from tests.web.records import KIWETIN, WICKET

NOSY_NAME = "<img src=x onerror=alert(1)> & $'{0}"
WON = "game kiwetin\nplayer red tin Ada\nplayer blue ki Ben\nat red 38\nroll 1\n"


@pytest.mark.parametrize("panel", ["forest", "forest-buttons", "chessboard"])
def test_from_an_empty_folder_a_child_is_racing_the_computer_in_three_clicks(serve, visit, panel):
    rig = serve(panel=panel)
    child = visit(rig).sees_the_start_screen()
    child.clicks("Kiwetin")
    child.clicks("Start")
    assert child.clicks("Roll")["at"]["red"] != rig.scene.game.layout.cells["0"]
    assert rig.scene.match.bots == {2: "easy"}


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_all_that_the_start_screen_says_is_in_force(serve, visit, device):
    rig = serve()
    ada = visit(rig, device).sees_the_start_screen()
    ada.types("#start [name=name1]", NOSY_NAME)
    ada.clicks("+ A computer")
    ada.clicks("Kiwetin")
    ada.touches("#start [name=piece1]")
    ada.picks("Who plays seat 2", "Person")
    ada.picks("Who plays seat 3", "Computer, h")
    ada.picks("Character of player 1", "TIN")
    ada.picks("Rüne cards", "No")
    ada.picks("Which tiles?", "Shuffled")
    ada.picks("Which dice?", "We")
    assert ada.clicks("Start")["prompt"].startswith(f"{NOSY_NAME}, throw the movement die")
    match = rig.scene.match
    assert match.rules.players == (("yellow", "tin"), ("blue", "we"), ("green", "tin"))
    assert (match.bots, match.dice, match.rules.house["runes"]) == ({3: "hard"}, "real", "off")
    tiles = {int(space): tile for space, tile in match.rules.describe(match.state).markers.items()}
    assert tiles and tiles != match.rules.box.quick_start
    expect(ada.page.locator("#board .marker")).to_have_count(len(tiles))


def test_a_name_stays_with_its_ewok_though_the_game_seats_them_clockwise(serve):
    rig = serve()
    rows = [("paploo", "off", "Pat"), ("wicket", "hard", "Wil"), ("kneesaa", "off", "Kim")]
    rig.line().ask(
        "start",
        "wicket",
        [{"piece": p, "character": "", "level": level, "name": n} for p, level, n in rows],
        {},
    )
    assert [(player["piece"], player["name"]) for player in rig.state["players"]] == [
        ("paploo", "Pat"),
        ("kneesaa", "Kim"),
        ("wicket", "Wil"),
    ]
    assert (rig.scene.mode, rig.scene.match.bots) == ("playing", {3: "hard"})


def test_the_boards_own_buttons_set_up_a_game_too_and_nobody_lays_chips(serve, visit):
    rig = serve()
    ada = visit(rig).sees_the_start_screen()
    ada.clicks("Close")
    ada.clicks("Wicket the Ewok")
    ada.drags("paploo", "h8")
    assert ada.clicks("Play against the computer")["prompt"].startswith("Shall the computer play Wicket?")
    ada.clicks("Yes")
    ada.clicks("Everyone is here")
    assert ada.clicks("Paploo")["prompt"].startswith("Paploo, take three steps")
    assert rig.scene.match.bots == {2: "easy"}


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_typing_a_name_loses_neither_the_next_click_nor_the_name(serve, visit, device):
    rig = serve(KIWETIN, phones=True)
    ada, phone = visit(rig, device), rig.line(rig.line().ask("invite", 3)["link"])
    ada.clicks("Settings")
    ada.types("#settings [name=name2]", "Be")
    phone.ask("name", 3, "Cyril")
    phone.ask("play", "rune 3 swap red")
    expect(ada.page.locator("#settings [name=name3]")).to_have_value("Cyril")
    ada.page.keyboard.type("nno")
    # Leaving the name saves it, and the answer must not take the list from under the pointer.
    ada.touches("#settings [name='Who plays seat 2']")
    expect(ada.page.locator("#settings select:open")).to_have_count(1)
    ada.page.keyboard.press("ArrowDown")
    ada.page.keyboard.press("Enter")
    assert rig.scene.match.bots == {}
    ada.clicks("Change")
    ada.touches("#settings [name=dice]")
    ada.types("#settings [name=name1]", "Adele")
    ada.page.keyboard.press("Escape")
    expect(ada.page.locator("#players bdi")).to_have_text(["Adele", "Benno", "Cyril"])
    assert (rig.scene.match.bots, rig.scene.match.dice) == ({2: "easy"}, "real")


def test_a_refused_name_is_shown_back_as_it_was_and_a_click_outside_closes(serve, visit):
    ada = visit(serve(WICKET))
    ada.clicks("Settings")
    ada.types("#settings [name=name1]", "C# minor\n")
    expect(ada.page.locator("#toast")).to_contain_text("can hold # only")
    expect(ada.page.locator("#settings [name=name1]")).to_have_value("Ada")
    ada.page.mouse.click(2, 300)
    expect(ada.page.locator("#settings")).to_be_hidden()


def test_open_settings_follow_the_voice_and_the_limit_as_they_are_changed_elsewhere(serve, visit):
    ada, other = visit(rig := serve(WICKET)), rig.line()
    ada.clicks("Settings")
    other.ask("voice", "off")
    other.ask("max-volume", "40")
    expect(ada.page.locator("#settings [name=voice]")).to_have_value("off")
    expect(ada.page.locator("#settings [name=max-volume]")).to_have_value("40")


def test_settings_show_the_house_rules_in_force(serve, visit):
    ada = visit(serve(f"{WICKET}rule honey mover-only\n"))
    ada.clicks("Settings")
    expect(ada.page.locator("#settings label", has_text="honey")).to_have_text(
        "Who gets honey as the glider passes itOnly who moves it"
    )


def test_names_typed_after_a_win_are_for_the_next_game(serve, visit, tmp_path):
    rig = serve(WON)
    ada = visit(rig)
    ada.clicks("Settings")
    expect(ada.page.locator("#settings h2").first).to_have_text("The next game")
    ada.types("#settings [name=name1]", "Zoe\n")
    ada.clicks("Close")
    ada.clicks("Play again")
    ada.sees_the_start_screen().clicks("Start")
    assert (recover(tmp_path / "games/0001-kiwetin.txt").match.names[0], rig.scene.match.names[0]) == (
        "Ada",
        "Zoe",
    )
