from reedlight_snakes import Snakes

import reedlight


def test_it_follows_the_protocol():
    reedlight.check_game(Snakes)


def test_a_ladder_is_climbed():
    state = reedlight.replay("game snakes\nplayer red\nplayer blue\nroll 6")
    assert state["pieces"] == {"red": "14", "blue": "0"}
