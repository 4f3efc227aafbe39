"""What is too large is refused before any work is done on it."""

import json

import pytest

from controller.cli import games
from engine import turns
from testkit.large_layouts import wicket_layout
from testkit.table import WICKET, match_of
from userfiles.errors import IllegalError


@pytest.mark.parametrize(
    ("arms", "refusal"), [(4, ""), (5, "31 steps to choose from; the limit is 30"), (8, "the limit is 30")]
)
def test_a_layout_may_branch_only_so_far(cli, tmp_path, monkeypatch, arms, refusal):
    monkeypatch.setattr(turns, "explore", lambda *_: pytest.fail("a turn was worked out"))
    (file := tmp_path / "box.toml").write_text(wicket_layout(rocks=5, arms=arms))
    status, _, err = cli("check", file)
    assert (status, refusal in err) == (2 * bool(refusal), True)


def test_no_game_can_have_a_turn_worked_out_without_end(monkeypatch):
    monkeypatch.setattr(turns, "MOST_STATES", 100)
    match = match_of(WICKET)
    with pytest.raises(IllegalError, match="more than 100 ways"):
        turns.reaches(match.rules, match.state)


def test_only_the_newest_games_are_read_unless_all_are_asked_for(cli, tmp_path, monkeypatch):
    (tmp_path / "games").mkdir()
    for number in range(1, 31):
        (tmp_path / f"games/{number:04}-wicket.txt").write_text(WICKET)
    read, recover = [], games.recover
    monkeypatch.setattr(games, "recover", lambda path: read.append(path.name) or recover(path))
    out = cli("games", "--data-dir", tmp_path)[1]
    assert (read[0], len(read), "the newest 20 of 30" in out) == ("0011-wicket.txt", 20, True)
    assert cli("games", "--data-dir", tmp_path, "--all")[1].count("-wicket ") == 30
    assert len(cli("games", "--data-dir", tmp_path, "--json")[1].splitlines()) == 30
    assert (
        json.loads(cli("games", "--data-dir", tmp_path, "--json", "--newest", 1)[1])["name"] == "0030-wicket"
    )
