"""Coming and going, head starts, the guided game and the tally, on the page."""

import pytest

from controller.storage.saves import Saves
from controller.web import tally
from testkit.table import KIWETIN, WICKET
from tests.web.people import PHONE

pytestmark = pytest.mark.slow

THREE_EWOKS = f"{WICKET}player paploo Cy\n"
WON = "at wicket b1\nhas wicket berries nuts pears mushrooms honey\nstep wicket b2\n"


def test_a_rider_leaves_a_player_joins_and_the_computer_steps_in_and_undo_takes_each_back(serve, visit):
    rig = serve(f"{THREE_EWOKS}at paploo e8\n")
    person = visit(rig, PHONE, painted=True)
    person.clicks("Someone comes or goes")
    person.pauses()
    person.touches("#company [name=leave3]", times=2)
    assert rig.scene.match.lines == []
    if not person.page.is_visible("#company .sure"):
        person.touches("#company [name=leave3]")
    person.clicks("Yes, leave")
    assert (rig.scene.match.lines, person.waits()["at"]["paploo"]) == (["leave 3"], "")
    assert not person.page.is_visible("#tray")
    assert "has left" in person.page.inner_text("#players")

    person.clicks("Someone comes or goes")
    person.touches("#company [name=kneesaa]")
    person.types("#company [name=late]", "<b>Zoë")
    person.clicks("Join the game")
    assert (person.waits()["at"]["kneesaa"], rig.state["players"][3]["name"]) == ("h2", "<b>Zoë")
    assert "<b>Zoë" in person.page.inner_text("#players")

    person.clicks("Someone comes or goes")
    person.picks("Who plays seat 2", "Computer, hard")
    assert rig.scene.match.bots == {}
    person.clicks("Change")
    assert rig.scene.match.bots == {2: "hard"}

    person.presses("undo", "undo", "undo")
    at = person.waits()["at"]
    assert (rig.scene.match.bots, at["paploo"], at["kneesaa"]) == ({}, "e8", "")
    assert person.waits()["cues"]["b2"] == "mover"


def test_a_new_board_offers_the_guided_game_and_it_can_be_skipped(serve, visit):
    rig = serve()
    person = visit(rig).sees_the_start_screen()
    assert person.page.is_visible(".learn.new")
    person.clicks("Learn to play")
    person.touches("#board [data-cell='b1']")
    assert "food" in person.waits()["prompt"]
    assert "exactly three steps" in person.page.inner_text("#hint")
    person.clicks("Skip the guided game")
    person.sees_the_start_screen()
    person.picks("Length of the game", "Short")
    person.picks("Head start of player 1", "Middling")
    at = person.clicks("Start")["at"]
    assert (rig.scene.match.rules.house["foods"], rig.state["players"][0]["holds"]) == ("2", ["berries"])
    assert at["wicket"] == rig.state["pieces"]["wicket"] != "b2"


def test_the_start_screen_does_not_cover_a_menu_that_the_buttons_have_led_to(serve, visit):
    rig = serve(WICKET)
    page = visit(rig).page
    page.keyboard.down("m")
    page.wait_for_selector("#panel [name=menu].down")
    page.evaluate("import('./link.js').then(({ask}) => ask('ping'))")
    rig.wait(2500)
    page.get_by_text("Which game?").first.wait_for()
    page.keyboard.up("m")
    page.evaluate("import('./link.js').then(({ask}) => ask('offers'))")  # Its own would be answered first.
    assert not page.is_visible("#start")


@pytest.mark.parametrize("game", ["wicket", "kiwetin"])
def test_the_pages_own_hands_can_finish_a_guided_game(serve, game):
    line = (rig := serve()).line()
    line.ask("hands", True, True)
    line.ask("learn", game)
    for action, _ in rig.scene.game.course.steps:
        line.ask("ping")
        line.pause()
        line.move(*action[1:]) if game == "wicket" else line.ask("ok")
        rig.wait(700)
        if game == "wicket" and line.sees("suggestion")["label"] == "That was my turn":
            line.ask("ok")
    assert (rig.state["winner"], line.sees("suggestion")["label"]) == (1, "Play a real game")
    assert line.ask("tally")["rows"] == []


def test_a_review_steps_past_a_joining_and_a_leaving(serve):
    line = serve(f"{KIWETIN}join green ki Cy\nleave 1\n").line()
    line.ask("review", "1")
    players = [line.ask("step", number)["position"]["players"] for number in range(3)]
    assert [[player["left"] for player in some] for some in players] == [
        [False] * 2,
        [False] * 3,
        [True, False, False],
    ]


def save(folder, *records):
    (games := folder / "games").mkdir(exist_ok=True)
    for record in records:
        Saves(folder).next_path("wicket").write_text(record, encoding="utf-8")
    return games


def won_by(winner, loser, more=""):
    return f"game wicket\nplayer wicket {winner}\nplayer latara {loser}\n{more}{WON}"


def test_wins_are_counted_by_name_a_few_games_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(tally, "READ_AT_A_TIME", 4)
    games = save(
        tmp_path,
        won_by("zoe", "Dad"),
        won_by("Dad", "ZOË"),
        won_by("Dad", "Al", "bot 1 easy\n"),
        WICKET,
        "not a record",
        won_by("Zoë", "Dad"),
    )
    counter, saves = tally.Tally(), Saves(tmp_path)
    assert counter.count(saves, "en")["more"]
    counted = counter.count(saves, "en")
    rows = [("Zoë", 2, 3), ("The computer", 1, 1), ("Dad", 1, 3), ("Al", 0, 1)]
    assert ([tuple(row.values()) for row in counted["rows"]], counted["more"]) == (rows, False)
    with (games / "0006-wicket.txt").open("a") as newest:
        newest.write("undo 1\n")
    assert {"name": "ZOË", "wins": 1, "games": 2} in counter.count(saves, "en")["rows"]


def test_the_tally_shows_after_a_win_and_with_the_saved_games(serve, visit, tmp_path):
    save(tmp_path, won_by("Ada", "<i>Bo"))
    person = visit(serve(won_by("Ada", "<i>Bo")))
    person.page.wait_for_selector("#wins li")
    assert " ".join(person.page.inner_text("#wins").split()) == (
        "Wins so far Ada 2 wins in 2 games <i>Bo no wins in 2 games"
    )
    person.clicks("Saved games")
    person.page.wait_for_selector("#saved .tally li")
