"""What the lights and the buttons mean, for the printed card and the page."""

from controller.plugins import cues

ANY = cues.AMBER
"""Stands for the colour of whichever piece is meant."""

LIGHTS = (
    (cues.breathe(ANY), "A piece's colour, breathing", "It is this piece's turn."),
    (cues.LEGAL.look, "Green, steady", "You may go here. Fainter green is on the way."),
    (cues.LEGAL_FOR_OTHER_PIECE.look, "Faint blue, steady", "You may move a ride card here."),
    (cues.ripple(0), "White, rippling", "The way that the dice send you."),
    (cues.blink(ANY), "A piece's colour, blinking", "Put that piece here."),
    (cues.TAKE.look, "Red, two flashes", "Take the piece off this space."),
    (cues.GOAL.look, "Yellow, twinkling", "Your goal. It sparkles green once you can reach it."),
    (cues.PRESS_OK.look, "Green, blinking on the OK lamp", "Press OK now."),
    (cues.ASK.look, "Two colours by turns", "A question. OK takes this; NEXT shows another."),
    (cues.HINT.look, "Violet, swelling", "A hint: move here, from the swelling white light."),
    (cues.REPAIR.look, "Amber, one slow tick", "This switch needs repair. Play on without it."),
    (cues.NOT_SAVING.look, "Amber on the OK lamp", "This game is not being saved. Play on."),
)
