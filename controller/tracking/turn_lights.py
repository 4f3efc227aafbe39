"""The lights of a turn that is being made by hand."""

from controller.plugins import cues
from controller.plugins.cues import Cue, Cues
from controller.tracking.evidence import Evidence
from controller.tracking.outcomes import Turn
from controller.tracking.phase import Phase, Picture


def legal_cues(phase: Phase, turn: Turn, new: int, gone: int) -> Cues:
    """Brightest where the mover's whole turn can end. With a piece in the air, only that piece's spaces."""
    outcomes = turn.outcomes
    anyone, own, furthest, _ = outcomes.ends_after(new)
    starts = [outcomes.bit[space] for space in turn.base.reach.places]
    lifted = [n for n, start in enumerate(starts) if start & gone and not outcomes.areas[n] & new]
    in_hand = 0
    for piece in lifted:
        in_hand |= outcomes.areas[piece]
    if in_hand & anyone:
        anyone &= in_hand
        own = furthest = anyone if outcomes.mover not in lifted else own & anyone
        furthest &= outcomes.all_ends.furthest if outcomes.mover in lifted else anyone
    cells, standing = phase.reeds.cells, phase.referee.lights
    lit = dict.fromkeys(cells(anyone & ~own), cues.LEGAL_FOR_OTHER_PIECE)
    lit |= dict.fromkeys(cells(own & ~furthest), cues.LEGAL_ON_THE_WAY)
    lit |= dict.fromkeys(cells(furthest), cues.LEGAL)
    for cell in lit.keys() & standing.keys():
        if standing[cell].meaning == "goal":
            lit[cell] = Cue("legal", cues.see_saw(cues.GREEN, max(standing[cell].look.colours)))
    for piece in lifted:
        colour = phase.game.colour_of(phase.referee.pieces[piece])
        lit[cells(starts[piece])[0]] = Cue("lifted", cues.steady(colour, cues.DIM))
    return lit


def fixing_picture(phase: Phase, evidence: Evidence) -> Picture:
    """Going straight to a legal space is as good as going back, so a lifted piece's spaces stay lit."""
    turn, closed = evidence.turn, phase.reeds.closed
    back, gone = evidence.way_back(closed), turn.gone(closed)
    beneath = legal_cues(phase, turn, 0, gone) if gone.bit_count() == 1 else {}
    wrong, places = turn.mismatch(back, closed), back.reach.places
    if (wrong & closed).bit_count() > (wrong & ~closed).bit_count() and places.count(
        places[turn.outcomes.mover]
    ) > 1:
        wrong |= turn.outcomes.mover_bit(
            back
        )  # The piece too many has most likely come from the mover's crowd.
    return phase.repair_picture(places, wrong, beneath)


def turn_picture(phase: Phase, evidence: Evidence, *, unfinished: bool) -> Picture:
    turn, outcomes, referee, closed = evidence.turn, evidence.turn.outcomes, phase.referee, phase.reeds.closed
    new, gone = turn.new(closed), turn.gone(closed)
    reached = new if outcomes.ends_after(new).touched else 0
    stands = evidence.fits[0] if evidence.fits and (new or unfinished) else outcomes.touching(reached)[0]
    seen_there = stands if outcomes.mover_bit(stands) & new else turn.base
    lit = legal_cues(phase, turn, reached, gone)
    lit |= phase.mover_cue(seen_there.reach.places[outcomes.mover])
    if not outcomes.thrown:
        lit |= phase.game.step_lamps(stands.reach.steps, referee.match)
    if unexplained := gone & ~outcomes.ends_after(reached).touched:
        if evidence.claims(closed):
            lit |= phase.game.lamps({"ok": cues.PRESS_OK})
        return phase.repair_picture(turn.base.reach.places, unexplained, lit)
    may_end = any(o.reach.whole for o in evidence.fits) if evidence.fits else bool(evidence.claims(closed))
    may_end &= not evidence.finished
    if may_end:
        lit |= phase.game.lamps(
            {"ok": cues.PRESS_OK if new or gone or outcomes.thrown else cues.MAY_PRESS_OK}
        )
    if not referee.reads or outcomes.thrown:
        return Picture(lit, referee.prompt_for_dice())
    key = "unfinished" if unfinished else ("go-on" if new or gone else "move") + "-or-ok" * may_end
    return Picture(lit, phase.say(f"prompts.{key}"))
