"""A cut can leave anything at all behind the last whole line."""

import json
from random import Random

import pytest

from controller.storage import flight_recorder as flight
from controller.storage.saves import recover
from testkit.table import KIWETIN, match_of, open_table
from userfiles.errors import ReedlightError

pytestmark = pytest.mark.slow

SET_UP = "game kiwetin\nformat 1\nlayout forest\nplayer red we Zoë\nplayer blue tin\ntile 9 web\n"
PLAYED = "roll 3\ngrab 2 2\nname 2 Jörg\nroll 1\nundo 1\nroll 1\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games/0001-kiwetin.txt"


@pytest.mark.parametrize("cut", range(len(PLAYED.encode()) + 1))
def test_random_bytes_after_a_cut_at_any_byte(file, cut):
    kept, random = SET_UP.encode() + PLAYED.encode()[:cut], Random(cut)
    whole = match_of(kept[: kept.rindex(b"\n") + 1].decode())
    for _ in range(30):
        # A tail that ends the cut line at once would make it a whole one.
        tail = bytes([random.randrange(128, 256)]) * (not kept.endswith(b"\n")) + random.randbytes(512)
        file.write_bytes(kept + tail)
        found = recover(file)
        assert (found.match.as_json(), found.sound) == (whole.as_json(), False)


@pytest.mark.parametrize("played", ["", PLAYED])
@pytest.mark.parametrize("tail", [b"\x81\n", b"\xff\n", b"xq\n", b"rol\n", b"\n\n\x1b\n", b"A" * 2_000_000])
def test_play_goes_on_in_a_copy_with_the_names_as_they_were(sit, file, played, tail):
    file.write_bytes(data := (SET_UP + played).encode() + tail)
    table = sit(folder=file.parent.parent)
    assert (table.state, "damaged" in table.scene.notices[0]) == (match_of(SET_UP + played).as_json(), True)
    assert (file.parent.parent / "damaged" / file.name).read_bytes() == data


def test_a_save_from_an_old_notepad_is_no_garbage(file):
    file.write_bytes((SET_UP + PLAYED).replace("\n", "\r\n").encode("cp1252"))
    found = recover(file)
    assert (found.match.names, found.damage) == (["Zoë", "Jörg"], None)


@pytest.mark.parametrize("slip", ["tile 5 wbe\n", "plyer green ki\n"])
def test_a_slip_in_the_set_up_is_not_cut_off_as_garbage(file, slip):
    file.write_text(SET_UP + slip + PLAYED, encoding="utf-8")
    with pytest.raises(ReedlightError, match=":7: unknown"):
        recover(file)


@pytest.mark.parametrize("seed", range(5))
def test_a_report_ends_where_the_garbage_begins(cli, tmp_path, seed):
    with open_table(KIWETIN, folder=tmp_path) as table:
        table.roll(3)
    with (tmp_path / flight.LATEST).open("ab") as recording:
        recording.write(b"xq\n" * (seed % 2) + Random(seed).randbytes(512))
    assert cli("report", "--data-dir", tmp_path, "--out", tmp_path / "report.txt")[0] == 0
    assert json.loads(cli("sim", "--script", tmp_path / "report.txt", "--json")[1])["state"] == table.state
