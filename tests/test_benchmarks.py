"""The benchmarks still run. Their figures are not judged here: a test must not depend on the time."""

import sys

import pytest

from benchmarks import hands, mistakes, sizes, speed

pytestmark = pytest.mark.slow


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
def test_speed_measures_every_row(capsys, monkeypatch, request):
    monkeypatch.chdir(request.config.rootpath)
    speed.main(["--quick"])
    out = capsys.readouterr().out
    assert len(out.splitlines()) == 19
    assert "| ≤ 30 ms | 30 ms, 30 ms |" in out
    assert "| Frames sent that equal the last | 0 | 0 |" in out


def test_hands_adds_up_its_games(capsys):
    hands.main(["--games", "1"])
    assert capsys.readouterr().out.count("| **all** | 2 |") == 2


def test_mistakes_adds_up_its_games(capsys, monkeypatch):
    """tests/play/test_erring_children.py plays such games on every occasion."""
    monkeypatch.setattr(mistakes, "OCCASIONS", ["Kiwetin", "Kiwetin, after UNDO"])
    mistakes.main(["--games", "1"])
    (total,) = (line for line in capsys.readouterr().out.splitlines() if "**all**" in line)
    assert "| 100.00 % | 0 | 0 | 0 |" in total
    assert "| 2 | 0 |" in total


def test_sizes_measures_every_row(capsys):
    sizes.main(["--rounds", "1"])
    assert len(capsys.readouterr().out.splitlines()) == 7


def test_chess_adds_up_its_games(capsys, chess):
    from benchmarks.chess import main

    main(["--games", "1"])
    games, half_moves, *_, misread, stuck, _, _ = (
        capsys.readouterr().out.splitlines()[-1].strip("| ").split(" | ")
    )
    assert (games, int(half_moves) > 1, misread, stuck) == ("1", True, "0", "0")
