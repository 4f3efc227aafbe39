"""The whole turns that the pieces have stood in earlier. One of them may have been the end of the turn."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from controller.tracking.claims import Claim
from controller.tracking.evidence import Evidence
from controller.tracking.excuses import Excuse, Moment, Needs, moments_since
from controller.tracking.reeds import Cells
from controller.tracking.turns import Turns

KEPT = 8


class EarlierEnds(NamedTuple):
    """The latest of them, by the state that each leads to."""

    latest: Mapping[Any, Claim] = {}
    lasted: Mapping[Any, Claim] = {}
    """Each as it was when it last outlasted a bounce."""

    def with_claims(self, claims: Sequence[Claim]) -> "EarlierEnds":
        if not claims:
            return self
        latest = dict(self.latest)
        for claim in reversed(claims):
            latest.pop(claim.state, None)
            latest[claim.state] = claim
        while len(latest) > KEPT:
            del latest[next(iter(latest))]
        return EarlierEnds(latest, self.lasted)

    def without_bounces(self, flipped: Cells, since_ms: int) -> "EarlierEnds":
        """An end is none if one of its own reeds has changed again at once."""
        if not self.latest:
            return self
        latest, lasted = dict(self.latest), dict(self.lasted)
        for state, end in self.latest.items():
            if end.at_ms <= since_ms:
                lasted[state] = end
            elif flipped & end.may_bounce:
                del latest[state]
                if state in lasted:
                    latest[state] = lasted[state]
        return EarlierEnds(latest, lasted)

    def has_seen(self, claim: Claim) -> bool:
        """Whether the pieces have plainly stood in this end before, with no other hand on the board."""
        seen = self.latest.get(claim.state)
        return seen is not None and seen.needs is Needs.NOTHING and not seen.early

    def likely(self, claims: Sequence[Claim] = (), *, players_start_early: bool = False) -> list[Claim]:
        """Those that a player may have meant, though the pieces have gone on to `claims`."""
        if claims and not (
            players_start_early or claims[0].early or Excuse.LEFT_A_CROWD in claims[0].excuses
        ):
            return []
        ends = [end for end in self.latest.values() if all(end.state != claim.state for claim in claims)]
        if players_start_early or not claims or claims[0].early:
            return ends
        # Two players may have left one crowd, the first of them for another.
        unfelt = (end for end in ends if Excuse.UNFELT_STEP in end.excuses)
        return [end for end in unfelt if not (end.take_back or end.candidate.padded)]


def overtaken(
    turns: Turns, ends: Iterable[Claim], moments: Sequence[Moment], *, by_lifts: bool = False
) -> list[tuple[Claim, Evidence]]:
    """Those of `ends` from which what came after can be the next player's turn; each with its proof."""
    found = []
    for end in reversed(list(ends)):
        since = moments_since(moments, end.at_ms, end.early)
        if len(since) > 1 and (turn := turns.of(end.state)).is_read:
            now = Evidence.of(turn, since, turns)
            # A lift alone is weak proof: the piece may only have been knocked over.
            begun = now.explains_every_reed if now.new else by_lifts and now.gone and now.fits
            begun = begun or now.is_certain or now.is_mid_capture  # A capture closes no new reed.
            between = (Evidence.of(turn, since[:n], turns) for n in range(2, len(since)))
            if proof := now if begun else next((then for then in between if then.is_certain), None):
                found.append((end, proof))
    return sorted(found, key=lambda pair: Excuse.UNFELT_STEP in pair[0].excuses)
