import pytest

import reedlight
from controller.games.kiwetin import Kiwetin
from controller.plugins.registry import find_game, game_names
from engine.kiwetin.rules import KiwetinRules

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", game_names())
def test_every_installed_game_follows_the_protocol(name):
    reedlight.check_game(find_game(name), games=4)


def spoilt(**methods):
    rules = type("Spoilt", (KiwetinRules,), {"__module__": KiwetinRules.__module__, **methods})
    return type("SpoiltGame", (Kiwetin,), {"__module__": Kiwetin.__module__, "rules": rules})


def ignoring_what_is_illegal(rules, state, action):
    try:
        return KiwetinRules.play(rules, state, action)
    except reedlight.IllegalError:
        return state, []


@pytest.mark.parametrize(
    ("methods", "complaint"),
    [
        ({"seen_by": lambda rules, state, seat: state}, "can see another's"),
        ({"play": ignoring_what_is_illegal}, "wrongly accepted"),
        ({"actions": lambda rules, state: [("rune", "9", "grip")]}, "is refused"),
        ({"chances": lambda rules, state: dict.fromkeys(KiwetinRules.chances(rules, state), 1)}, "add up"),
    ],
)
def test_a_game_that_breaks_the_protocol_is_caught(methods, complaint):
    with pytest.raises(AssertionError, match=complaint):
        reedlight.check_game(spoilt(**methods), games=6)
