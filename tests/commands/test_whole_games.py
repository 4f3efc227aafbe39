"""Seeded whole games, written as table scripts from the engine's moves, end in the engine's state."""

import json
from random import Random

import pytest

from engine.kiwetin.box import RUNES
from testkit.plans import choose_turn, new_record, wicket_turns
from testkit.table import match_of, open_table
from tests.tiers import usually

pytestmark = pytest.mark.slow

GAMES = {"wicket": usually(4, long=200), "kiwetin": usually(12, long=200)}
BATCHES = 4


def carrying(match, before):
    cells, lines = match.rules.layout.cells, []
    moves = [
        (was, now) for was, now in zip(before, match.rules.places(match.state), strict=True) if was != now
    ]
    for was, now in moves:
        lines += [f"lift {cells[was]}", "wait 200", f"place {cells[now]}", "wait 200"]
    return lines


def wicket_turn(table, match, random):
    """OK and the answer to a question depend on what the board shows, so this converses."""
    before = match.rules.places(match.state)
    for action in choose_turn(
        match.rules, match.state, wicket_turns(match.rules, match.state), random, 0.1
    ).actions:
        match.play(action)
    yield from [*carrying(match, before), "wait 600"]
    if table.state != match.as_json():
        yield "press ok"
    for _ in table.scene.options:
        if table.offer:
            yield "press ok" if table.offer == match.as_json() else "press next"


def kiwetin_turn(table, match, random):
    rules, state = match.rules, match.state
    before, plays = rules.places(state), rules.actions(state)
    if plays and random.random() < 0.1:
        action = random.choice(plays)
        lines = naming(match, plays, action)
    else:
        action = random.choice(rules.throws(state))
        lines = [f"dice {' '.join(action[1:])}", "press ok"]
    match.play(action)
    while match.state.draws:
        match.play(draw := random.choice(list(rules.chances(match.state))))
        lines.insert(-1, f"cards {draw[1]}")
    yield from lines + carrying(match, before)


def naming(match, plays, play):
    state = match.state
    seats = [str((state.turn - 1 + n) % len(state.hands) + 1) for n in range(len(state.hands))]
    questions = [
        [seat for seat in seats if state.hands[int(seat) - 1]],
        [card for card in RUNES if any(other[1:3] == (play[1], card) for other in plays)],
        [other[-1] for other in plays if other[:3] == play[:3]],
    ]
    lines = ["press rune"]
    is_the_only_play = [other for other in plays if other[1] == play[1]] == [play]
    for answer, options in zip(play[1:], questions, strict=False):
        if len(options) > 1 or (is_the_only_play and options is questions[1]):
            lines += ["press next"] * options.index(answer) + ["press ok"]
    return lines


def play(game, seed, **options):
    """Returns the record, the script, the engine's last state, and what the board showed after each turn."""
    random = Random(seed)
    record, script, shown = new_record(game, random), [], []
    match = match_of(record)
    with open_table(record, **options) as table:
        while match.state.winner is None:
            for line in (wicket_turn if game == "wicket" else kiwetin_turn)(table, match, random):
                table.do(line)
                script.append(line)
            assert table.state == match.as_json()
            shown.append(table.show() if options else None)
    return record, script, match.as_json(), shown


@pytest.mark.parametrize("batch", range(BATCHES))
@pytest.mark.parametrize("game", ["wicket", "kiwetin"])
def test_seeded_games_end_as_the_engine_says(game, batch, cli, tmp_path):
    for seed in range(batch, GAMES[game], BATCHES):
        record, script, state, _ = play(game, seed)
    # The batch's last game goes through the command as well.
    (tmp_path / "record.txt").write_text(record)
    (tmp_path / "script.txt").write_text("\n".join(script))
    _, out, _ = cli("sim", "--record", tmp_path / "record.txt", "--script", tmp_path / "script.txt", "--json")
    assert (json.loads(out)["mode"], json.loads(out)["state"]) == ("over", state)


@pytest.mark.parametrize("game", ["wicket", "kiwetin"])
def test_jumping_the_clock_changes_no_result_and_no_light(game):
    assert play(game, 1, jump=True) == play(game, 1, jump=False)
