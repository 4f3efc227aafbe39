"""A request is agreed to at the board: in the menu, by one gesture, once, and only in time."""

import pytest

from testkit.table import KIWETIN, WICKET
from userfiles.errors import IllegalError

AGREE = "down ok; wait 1500; down hint; wait 3100; up ok; up hint; wait 100;"


@pytest.fixture
def asked(sit):
    def asked(*record):
        table = sit(*record)
        table.answers = []
        table.shell.on_answer = table.answers.append
        table.do("wait 1000; page request phone; wait 100")
        return table

    return asked


def test_two_buttons_held_in_the_menu_agree_once_and_do_nothing_else(asked):
    table = asked()
    assert table.lit("request") and not table.lit("ok")
    table.do(AGREE)
    assert (table.answers, table.mode, table.lit("request")) == ([True], "menu", set())
    table.do(AGREE)
    assert table.answers == [True]


@pytest.mark.parametrize(
    "script",
    [
        "press ok",
        "press ok 5000",
        "press hint 5000",
        "down ok; down hint; wait 2500; up hint; wait 100; up ok",
        "down ok; down hint; wait 500; down next; wait 5000",
        "down ok; down hint; down next; down undo; down rune; wait 5000",
        "down ok; down hint; wait 2000; page request none; page request update; wait 5000",
    ],
)
def test_nothing_that_a_child_does_agrees(asked, script):
    table = asked()
    table.do(script)
    assert True not in table.answers


def test_a_request_expires_and_keeps_others_out_until_then(asked):
    table = asked()
    with pytest.raises(IllegalError, match="another screen"):
        table.do("page request update")
    table.do("wait 120000;" + AGREE)
    assert table.answers == [False]


@pytest.mark.parametrize("record", [WICKET, KIWETIN])
def test_asking_leaves_a_game_alone_and_cannot_be_agreed_to_in_it(sit, asked, record):
    table, unasked = asked(record), sit(record)
    unasked.do("wait 1100")
    for script in ("", AGREE, "wait 9000"):
        table.do(script)
        unasked.do(script)
        assert table.show() == unasked.show()
    assert table.answers == []
    state = table.state
    table.do("press menu 2200;" + AGREE)
    assert (table.answers, table.state) == ([True], state) and table.mode != "menu"


@pytest.mark.parametrize("begun", ["press next; press ok", "press next; press ok; press ok", "press hint"])
@pytest.mark.parametrize("answer", [AGREE, "press next; press undo;"])
def test_a_set_up_or_a_lesson_goes_on_after_the_visit_to_the_menu(sit, begun, answer):
    table = sit()
    table.do(f"wait 1000; {begun}; wait 1000")
    before = (table.mode, table.scene.prompt())
    table.do(f"page request phone; press menu 2200; wait 100; {answer} wait 1000")
    assert (table.mode, table.scene.prompt()) == before
    assert table.mode != "menu"


@pytest.mark.parametrize("slip", ["press ok", "press hint"])
def test_the_game_goes_on_though_a_child_has_begun_another_on_the_way(asked, slip):
    table = asked(WICKET)
    table.move("b2", "a2")
    state = table.state
    table.do(f"press menu 2200; {slip}; wait 1000; press menu 2200; wait 100; {AGREE}")
    assert (table.answers, table.mode, table.state) == ([True], "playing", state)


def test_holding_menu_once_too_often_offers_no_switching_off(asked):
    table = asked()
    table.do(f"press menu 2200; wait 100; {AGREE}")
    assert table.answers == [True]


@pytest.mark.parametrize("first, second", [("ok", "hint"), ("hint", "ok")])
def test_agreeing_at_a_wrong_moment_begins_no_lesson_and_overrules_no_reed(sit, first, second):
    table = sit()
    gesture = f"wait 1000; down {first}; wait 200; down {second}; wait 3100; up ok; up hint; wait 1000"
    table.do(gesture)
    assert table.mode == "menu"
    table.do(f"press hint; {gesture}")
    assert table.mode == "setup"
    table.do("press ok 1200; wait 1000")
    assert table.mode != "setup"
