"""A command does what it says, and disturbs nothing else."""

import pytest

from controller.table.commands import PANEL_COMMANDS, Command, JoinLate
from controller.table.presenter import IDLE_MS
from testkit.table import KIWETIN, WICKET
from userfiles.errors import IllegalError

CARDS = KIWETIN + "hand 1 tailwind;hand 2 swap;"


def test_no_two_commands_share_a_gesture():
    assert {kind for kind in Command.__subclasses__() if kind.GESTURE} == set(PANEL_COMMANDS.values())


@pytest.mark.parametrize(
    ("record", "move", "command"),
    [
        (CARDS + "dice real;at red 10;at blue 20", ("i9", "h7"), "card 1 rune 1 swap"),
        (KIWETIN + "dice real;at red 39", ("d6", "e5"), "leave 2"),
    ],
)
def test_one_that_is_refused_does_not_count_a_resting_turn(sit, record, move, command):
    table = sit(record)
    table.move(*move, rest_ms=100)
    with pytest.raises(IllegalError):
        table.do(f"page {command}")
    table.wait(100)
    assert table.match.history == []


def test_a_rule_that_the_page_sets_outlasts_the_question_about_a_head_start(sit):
    table = sit()
    table.do("press ok; place b2; place b8; wait 100; press rune; page rule wicket honey mover-only")
    table.do("press next; press ok; press ok")
    assert table.scene.settings.rules["wicket"] == {"honey": "mover-only", "foods": "2"}


@pytest.mark.parametrize("command", ["name 2 Bob", "language fr"])
@pytest.mark.parametrize("press", ["rune", "next 1800"])
def test_a_question_on_the_panel_outlasts_a_change_of_words(sit, press, command):
    table = sit(CARDS)
    table.do(f"press {press}; press next")
    before = table.scene
    table.do(f"page {command}")
    assert (table.scene.state, table.scene.chosen) == (before.state, 1)
    assert table.scene.options != before.options or table.scene.prompt() != before.prompt()


@pytest.mark.parametrize("command", ["menu", "name 1 Ada", "volume 20"])
def test_it_wakes_a_dimmed_board(sit, command):
    table = sit(WICKET)
    table.wait(IDLE_MS + 1000)
    assert table.scene.brightness < 1
    table.do(f"page {command}")
    assert table.scene.brightness == 1


def test_a_fault_of_ours_in_the_menu_takes_no_game_off_it(sit):
    table = sit(faulty=True)
    for _ in range(3):
        table.shell.submit(lambda: 1 / 0)
        table.wait(50)
    assert table.scene.options == ["Wicket the Ewok", "Kiwetin"]
    assert "The board has failed" in table.scene.notices[0]


def test_a_computer_joins_under_its_name_and_no_person_inherits_that(sit):
    table = sit(WICKET)
    table.ask(JoinLate(("paploo", "Robo"), "easy"))
    assert ("Robo joins" in " ".join(table.log()), table.match.bots) == (True, {3: "easy"})
    assert "Robo" not in table.scene.settings.names.values()


@pytest.mark.parametrize("command", ["join green ki", "card 1 rune 1 tailwind"])
def test_it_is_taken_while_a_pawn_rests_where_it_draws_a_card(sit, command):
    table = sit(CARDS + "dice real;tile 3 rune")
    table.move("a9", table.match.rules.layout.cells["3"], rest_ms=100)
    table.do(f"page {command}")
    verbs = [played.action[0] for played in table.match.history]
    assert verbs[:3] == ["roll", "draw", "join" if "join" in command else "rune"]
