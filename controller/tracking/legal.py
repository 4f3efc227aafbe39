"""The lights that say where pieces may go."""

from collections.abc import Sequence

from controller import looks
from controller.looks import Cue, Cues
from controller.tracking.outcomes import Outcome, Turn
from controller.tracking.phase import Phase


def legal_cues(phase: Phase, turn: Turn, still_open: Sequence[Outcome], new: int, gone: int) -> Cues:
    """Brightest where the mover's whole turn can end. With a piece in the air, only that piece's spaces."""
    outcomes = turn.outcomes
    anyone, own, furthest = outcomes.all_ends if still_open is outcomes.all else outcomes.ends_of(still_open)
    starts = [outcomes.bit[space] for space in turn.base.reach.places]
    lifted = [n for n, start in enumerate(starts) if start & gone and not outcomes.areas[n] & new]
    in_hand = 0
    for piece in lifted:
        in_hand |= outcomes.areas[piece]
    if in_hand & anyone:
        anyone &= in_hand
        own = furthest = anyone if outcomes.mover not in lifted else own & anyone
        furthest &= outcomes.all_ends[2] if outcomes.mover in lifted else anyone
    cells, standing = phase.reeds.cells, phase.referee.lights
    cues = dict.fromkeys(cells(anyone & ~own), looks.LEGAL_FOR_OTHER_PIECE)
    cues |= dict.fromkeys(cells(own & ~furthest), looks.LEGAL_ON_THE_WAY)
    cues |= dict.fromkeys(cells(furthest), looks.LEGAL)
    for cell in cues.keys() & standing.keys():
        if standing[cell].meaning == "goal":
            cues[cell] = Cue(
                "legal", looks.see_saw(cues[cell].look.colours[0], max(standing[cell].look.colours))
            )
    for piece in lifted:
        colour = phase.game.colour_of(phase.referee.pieces[piece])
        cues[cells(starts[piece])[0]] = Cue("lifted", looks.steady(colour, looks.DIM))
    return cues
