"""A pin for each switch, and switches that are normally closed: files, scans, doctor and calibrate."""

from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest

from hardware.panel import load_panel
from hardware.panel_text import panel_text
from hardware.virtual import Model, VirtualBoard
from hardware.virtual.faults import faulty_model
from tests.hardware.rigs import PiRig
from tests.hardware.test_panel import parse
from tests.hardware.workshop import Maker, assert_all_is_where_it_should_be, calibrated, doctored, wired
from tests.pico.rig import PicoRig
from userfiles.errors import ReedlightError

STARTER, LITE = load_panel("starter"), load_panel("forest-lite")
DIRECT = """\
size = "2x2"
[direct]
switches = "a1 *a1 . b1 ok"
normally-closed = "reeds"
[leds]
cells = "a1 b1"
[pi]
pins = [2, 3, 4, 5, 6]
led = 10
[pico]
pins = "GP0 GP1 GP2 GP3 GP4"
led = 22
"""
MATRIX = '''\
size = "3x3"
[matrix]
normally-closed = "reeds"
grid = """
  a3 b3 c3 ok
  a2 b2 c2 next
  a1 b1 c1 undo
"""
[leds]
cells = "a1 b1 c1 c2 b2 a2 a3 b3 c3"
[pi]
rows = [2, 3, 4]
columns = [5, 6, 7, 8]
led = 10
[pico]
rows = [2, 3, 4]
columns = [5, 6, 7, 8]
led = 22
'''
CLOSED = parse(MATRIX)
OPEN = wired(CLOSED, normally_closed=frozenset())


def found_on(panel, *faults, habits=None):
    return doctored(panel, Maker(faulty_model(panel, faults), habits))[0]


@pytest.mark.parametrize("panel", [STARTER, parse(DIRECT), CLOSED], ids=["starter", "direct", "matrix"])
def test_a_panel_reads_back_as_it_is_written(panel):
    assert parse(panel_text(panel)) == panel


def test_the_developers_view_has_each_switch_at_its_bit():
    width = len(STARTER.matrix[0])
    assert {len(row) for row in STARTER.matrix} == {width}
    assert all(STARTER.matrix[bit // width][bit % width] == s for bit, s in STARTER.switches.items())


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("true", "a1 *a1 b1 ok"),
        ('"All"', "a1 *a1 b1 ok"),
        ("false", ""),
        ('["Space-Buttons", "B1"]', "*a1 b1"),
        ('"panel-buttons, *a1"', "*a1 ok"),
    ],
)
def test_the_ways_to_say_which_switches_are_normally_closed(typed, words):
    panel = parse(DIRECT.replace('"reeds"', typed))
    assert set(map(panel.word, panel.wiring.normally_closed)) == set(words.split())
    assert parse(panel_text(panel)) == panel


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("b1 ok", "b1 a1", ":3: a1 is listed twice."),
        ("a1 *a1 . b1 ok", ". .", ":3: direct.switches has no switch in it."),
        ('"reeds"', '"reed"', ":4: unknown switch 'reed'. Did you mean 'reeds'?"),
        ("5, 6]", "5]", ":8: pi.pins lists 4 pins, but direct.switches has 5."),
        ("5, 6]", "5, 2]", ":8: the wire of ok is GPIO 2, which also serves the wire of a1. Free pins: 6,"),
        ("pins = [", "rows = [", ":8: unknown key 'rows'."),
        ("[leds]", '[matrix]\ngrid = "a1"\n[leds]', "are two ways to wire a board. Keep one."),
        ("[direct]", "[drect]", "Did you mean 'direct'?"),
    ],
)
def test_mistakes_in_the_file(old, new, message):
    with pytest.raises(ReedlightError) as refusal:
        parse(DIRECT.replace(old, new))
    assert message in str(refusal.value)


@pytest.mark.parametrize("kind", [VirtualBoard, PiRig, PicoRig])
@pytest.mark.parametrize("text", [DIRECT, MATRIX], ids=["direct", "matrix"])
def test_each_board_reads_a_normally_closed_switch_like_any_other(kind, text):
    with closing(kind(panel := parse(text))) as board:
        clock = count(0, 50)
        assert board.scan(next(clock)) == 0
        for bit, switch in panel.switches.items():
            for down in (True, False):
                board.hold(switch, down)
                board.scan(next(clock))
                assert board.scan(next(clock)) == down << bit


def test_a_script_sticks_a_reed_as_it_reads_and_not_as_it_is_made():
    board = VirtualBoard(CLOSED)
    board.stick("a3", "closed")
    assert board.scan(0) == 1


@pytest.mark.parametrize(
    ("panel", "faults", "finding"),
    [
        (
            STARTER,
            ["stuck:c1"],
            "the button under c1 (GPIO 27, pin 13) is stuck closed. A push button's legs",
        ),
        (STARTER, ["dead:ok"], "the ok button (GPIO 26, pin 37) is dead. Check its wire to that pin"),
        (STARTER, ["chatter:a1"], "the button under a1 (GPIO 4, pin 7) chatters."),
        (STARTER, ["dead-ground"], "none of ok next undo hint menu *a1 *b1 *c1 and more answers."),
        (STARTER, [f"stuck:{s.name}" for s in STARTER.switches.values()], "13 switches are stuck closed"),
        (STARTER, ["normally-closed"], "13 switches are normally closed, which the panel file does not say."),
        (
            STARTER,
            ["green-led"],
            "the first LED stays green, because it misreads the start of each frame. Put",
        ),
        (replace(STARTER, host="pico"), ["green-led"], "of each frame. Try a short data wire"),
        (load_panel("chessboard"), ["normally-closed"], 'Put normally-closed = "all" under [matrix]'),
        (OPEN, ["normally-closed:reeds"], 'Put normally-closed = "reeds" under [matrix]'),
        (CLOSED, ["normally-closed:none"], "9 switches are normally open"),
        (CLOSED, ["normally-closed:a1,b1,c1,a2,b2,c2,a3,b3"], "1 switch is normally open"),
        (CLOSED, ["dead:b2"], "the reed at b2 (row 2 on GPIO 3, column 2 on GPIO 6) is dead."),
        (CLOSED, ["stuck:b2"], "the reed at b2 (row 2 on GPIO 3, column 2 on GPIO 6) is stuck closed."),
        (CLOSED, ["no-diode:b2"], "the reed at b2 (row 2 on GPIO 3, column 2 on GPIO 6) has no diode"),
        (CLOSED, ["reversed-diode:b2"], "b2 (row 2 on GPIO 3, column 2 on GPIO 6) has its diode reversed"),
        (CLOSED, ["no-diode:a1", "no-diode:b2"], "backwards among row 2, row 3, column 1, column 2."),
        (CLOSED, ["dead-row:2"], "row 2 (GPIO 3, pin 5) is dead"),
    ],
)
def test_one_cause_is_one_finding(panel, faults, finding):
    (found,) = found_on(panel, *faults)
    assert finding in found


def test_normally_closed_reeds_are_one_finding_even_if_the_maker_stops_at_once():
    (found,) = found_on(LITE, "normally-closed:reeds", habits={"What colour": "q"})
    assert found.startswith("53 switches are normally closed")


def test_other_faults_are_still_found_among_undeclared_normally_closed_reeds():
    closed, dead = found_on(OPEN, "normally-closed:reeds", "dead:b2")
    assert '"reeds"' in closed and "b2 (row 2 on GPIO 3, column 2 on GPIO 6) is dead" in dead


def test_a_sound_board_of_normally_closed_reeds_raises_no_alarm():
    assert found_on(CLOSED) == found_on(parse(DIRECT)) == []


def test_wires_on_each_others_pins():
    first, _ = found_on(STARTER, "swapped-pins:ok,a1")
    assert first.startswith("the ok button (GPIO 26, pin 37) answers as the button under a1 (GPIO 4, pin 7)")
    pins = STARTER.pins("pi")
    backwards = replace(STARTER, hosts={"pi": pins._replace(lines=pins.lines[::-1])})
    (found,), _ = doctored(STARTER, Maker(Model(backwards)))
    assert "are on other switches' pins" in found


@pytest.mark.parametrize("panel", [STARTER, OPEN], ids=["direct", "matrix"])
def test_calibrate_learns_which_switches_are_normally_closed_on_a_scrambled_board(panel):
    model = faulty_model(
        panel, ["scrambled:4", "normally-closed:reeds" if panel.reeds else "normally-closed"]
    )
    learnt, faults = calibrated(panel, Maker(model))
    assert (learnt.wiring.normally_closed, faults) == (model.built.wiring.normally_closed, [])
    assert_all_is_where_it_should_be(VirtualBoard(learnt, model.built))


def test_a_silent_switch_gets_the_pin_that_is_left():
    model = faulty_model(STARTER, ["swapped-pins:ok,a1", "dead:ok"])
    learnt, (dead, guess) = calibrated(STARTER, Maker(model))
    assert (learnt.pins("pi"), learnt.pins("pico")) == (model.built.pins("pi"), STARTER.pins("pico"))
    assert "ok button (GPIO 4, pin 7) is dead" in dead and "guess for ok" in guess


def test_a_fault_of_the_other_wiring_is_refused():
    with pytest.raises(ReedlightError, match=r"\[direct\] wiring cannot have no-diode"):
        faulty_model(STARTER, ["no-diode:a1"])


def test_a_stuck_button_is_not_learnt_as_normally_closed():
    assert calibrated(STARTER, Maker(faulty_model(STARTER, ["stuck:ok"])))[0] == STARTER


def test_magnets_that_were_left_on_and_are_taken_off_later_are_one_finding():
    model, cells = Model(LITE), ("g9", "h9", "i9", "i8")
    for cell in cells:
        model.place(cell)
    habits = {"Hold the ok": lambda maker: [*map(model.lift, cells), maker._type("")], "Hold the undo": "q"}
    (stuck, skipped), _ = doctored(LITE, Maker(model, habits))
    assert stuck.startswith("4 switches are stuck closed") and skipped.startswith("the ok button")
