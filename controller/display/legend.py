"""What the lights mean, for the printed card and the page."""

from controller.plugins import cues
from controller.plugins.cues import Look
from controller.plugins.words import Words

ANY = cues.AMBER
"""Stands for the colour of whichever piece is meant."""

LOOKS = {
    "mover": cues.breathe(ANY),
    "legal": cues.LEGAL.look,
    "other-piece": cues.LEGAL_FOR_OTHER_PIECE.look,
    "way": cues.ripple(0),
    "put": cues.blink(ANY),
    "take": cues.TAKE.look,
    "goal": cues.GOAL.look,
    "press-ok": cues.PRESS_OK.look,
    "ask": cues.ASK.look,
    "hint": cues.HINT.look,
    "repair": cues.REPAIR.look,
    "not-saving": cues.NOT_SAVING.look,
}


def lights(words: Words) -> list[tuple[Look, str, str]]:
    """Each look, what is seen of it, and what it means."""
    return [
        (look, words.say(f"lights-seen.{name}"), words.say(f"lights-mean.{name}"))
        for name, look in LOOKS.items()
    ]
