from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.debounce import DEBOUNCE_MS, SCAN_MS, Debouncer
from hardware.panel import load_panel
from hardware.signals import Switch

LITE = load_panel("forest-lite")
A9, B9 = Switch("reed", "a9"), Switch("reed", "b9")


def changes(scans):
    debouncer = Debouncer(LITE)
    times = enumerate(scans)
    return [(n * SCAN_MS, *change) for n, raw in times for change in debouncer.update(raw, n * SCAN_MS)]


def test_a_clean_change_is_accepted_within_25_ms_of_the_contact():
    assert changes([1] * 9) == [(DEBOUNCE_MS, A9, True)]
    assert SCAN_MS + DEBOUNCE_MS <= 25


def test_bounce_is_one_change_and_a_glitch_none():
    assert changes([1, 0, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1]) == [(35, A9, True)]
    assert changes([0, 1, 0, 0, 0, 0]) == []


def test_a_chattering_switch_does_not_delay_another():
    assert changes([3, 2] * 5) == [(15, B9, True)]


def test_a_piece_that_moves_within_one_scan_is_lifted_before_it_lands():
    assert changes([2] * 4 + [1] * 4)[1:] == [(35, B9, False), (35, A9, True)]


def test_an_unused_crossing_is_ignored():
    assert changes([1 << 3] * 9) == []


def test_a_glitch_before_a_stall_is_not_taken_for_a_change():
    debouncer = Debouncer(LITE)
    assert [*debouncer.update(1, 0), *debouncer.update(0, 500), debouncer.deadline] == [None]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 15), st.integers(1, 6))))
def test_jumping_to_the_deadline_gives_what_scanning_gives(holds):
    scans = [raw for raw, length in holds for _ in range(length)]
    debouncer, jumped = Debouncer(LITE), []
    for n, raw in enumerate(scans):
        if n == 0 or raw != scans[n - 1] or debouncer.deadline == n * SCAN_MS:
            jumped += [(n * SCAN_MS, *change) for change in debouncer.update(raw, n * SCAN_MS)]
    assert jumped == changes(scans)
