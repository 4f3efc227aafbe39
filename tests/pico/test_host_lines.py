"""The host's parser and playback, with no Pico."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.debounce import Debouncer
from hardware.panel import load_panel
from hardware.pico.playback import Playback
from hardware.pico.protocol import LONGEST_LINE, LineReader, Session, line

pytestmark = pytest.mark.slow

FOREST = load_panel("forest")
STATE = "state t 00ff 00000000 0,2,0,0,0,0,0,0"
seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@seeded
@given(
    st.lists(st.binary() | st.just(b"#state t 00") | st.just(b"#" + b"x" * 3000)),
    st.sampled_from([7, 64, 4096]),
)
def test_sound_lines_are_found_among_noise_however_it_is_cut(noises, piece):
    data, reader = b"".join(noise + line(STATE) for noise in noises), LineReader()
    found = [
        body for start in range(0, len(data), piece) for body in reader.feed(data[start : start + piece])
    ]
    assert found == [STATE] * len(noises)


def test_no_flipped_bit_passes():
    sound = int.from_bytes(line(STATE)[:-2])
    for bit in range(8 * len(line(STATE)[:-2])):
        assert LineReader().feed((sound ^ 1 << bit).to_bytes(len(STATE) + 10) + b"\r\n") == []


def test_the_longest_line_passes_and_a_longer_one_is_dropped():
    reader, longest = LineReader(), "x" * (LONGEST_LINE - 9)
    data = line(longest + "x") + line(longest)
    assert [body for byte in data for body in reader.feed(bytes([byte]))] == [longest]


@seeded
@given(st.lists(st.text("0123456789abcdef", max_size=5) | st.text(max_size=2), min_size=7, max_size=9))
def test_no_state_names_a_switch_outside_the_matrix(masks):
    state = Session(FOREST, "t").state(f"state t 00ff 00000000 {','.join(masks)}")
    assert state is None or (len(masks) == 8 and 0 <= state.closed < 1 << 112)


def test_a_state_from_an_earlier_set_up_is_not_believed():
    assert Session(FOREST, "t").state(STATE) == (255, 0, 1 << 15, ())
    assert Session(FOREST, "u").state(STATE) is None


@seeded
@given(
    st.lists(st.tuples(st.integers(0, 2), st.sampled_from([5, 5, 10, 15, 20, 25, 60])), max_size=25),
    st.lists(st.sampled_from([5, 5, 7, 16, 50, 400]), min_size=1, max_size=6),
)
def test_a_late_host_accepts_just_what_a_punctual_one_would(flips, gaps):
    timeline, closed, end = {}, 0, 0
    for bit, after_ms in flips:
        closed, end = closed ^ 1 << bit, end + after_ms
        timeline[end] = closed

    punctual, expected, raw = Debouncer(FOREST), [], 0
    for now in range(0, end + 50, 5):
        raw = timeline.get(now, raw)
        expected += punctual.update(raw, now)

    playback, late, accepted, now = Playback(), Debouncer(FOREST), [], 0
    for poll in range(500):
        now += gaps[poll % len(gaps)]
        for when in [when for when in timeline if when <= now]:
            playback.record(timeline.pop(when), when)
        accepted += late.update(playback.reading(now), now)
    # Changes that are accepted in the same scan are sorted, so order is compared switch by switch.
    assert sorted(accepted, key=lambda change: change[0]) == sorted(expected, key=lambda change: change[0])
