"""A tally of games as JSON, or as charts for a terminal."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import ceil
from statistics import mean, median
from typing import TypedDict

from controller.bots.balance.trials import Statistics, interval

BAR_WIDTH = 40
MOST_BINS = 10
EVENTS_A_LINE = 5


class Share(TypedDict):
    """How often one side, seat or pick won, with the bounds of that share."""

    wins: int
    games: int
    share: float
    low: float
    high: float


def _share(wins: int, games: int) -> Share:
    low, high = interval(wins, games)
    return Share(wins=wins, games=games, share=round(wins / games, 4), low=round(low, 4), high=round(high, 4))


def _seats(tally: Statistics) -> dict[str, Share]:
    return {str(seat): _share(tally.wins_by_seat[seat], tally.games) for seat in range(1, tally.seats + 1)}


def _sides(tally: Statistics, wins: Counter[str], order: tuple[str, ...]) -> dict[str, Share]:
    return {side: _share(wins[side], tally.entered[side]) for side in order if tally.entered[side]}


def as_json(tally: Statistics, sides: tuple[str, ...]) -> dict[str, object]:
    return {
        "games": tally.games,
        "unfinished": tally.games - tally.lengths.total(),
        "draws": tally.draws,
        "seats": _seats(tally),
        "characters": _sides(tally, tally.wins_by_side, sides),
        "picked": _sides(tally, tally.wins_by_pick, sides),
        "turns": dict(sorted(tally.lengths.items())),
        "events": dict(sorted(tally.events.items())),
    }


def charts(
    tally: Statistics, sides: tuple[str, ...], label: Callable[[str], str], block: str
) -> Iterator[str]:
    tables = {"seat": {f"Seat {seat}": share for seat, share in _seats(tally).items()}}
    counts = {"character": tally.wins_by_side}
    if tally.wins_by_pick != tally.wins_by_side:
        counts["the character that the winner began with"] = tally.wins_by_pick
    for title, wins in counts.items():
        tables[title] = {label(side): share for side, share in _sides(tally, wins, sides).items()}
    width = max(len(name) for table in tables.values() for name in table)
    most = max(share["share"] for table in tables.values() for share in table.values()) or 1
    for title, table in tables.items():
        yield f"\nWins by {title} (95 % interval; fair is {100 / tally.seats:.1f} %)"
        for name, share in table.items():
            span = f"({100 * share['low']:.1f} to {100 * share['high']:.1f})"
            bar = block * round(BAR_WIDTH * share["share"] / most)
            yield f"  {name:{width}} {100 * share['share']:5.1f} % {span:15} {bar}".rstrip()
    if tally.lengths:
        yield from _histogram(tally.lengths, block)
    if tally.draws:
        yield f"\nDraws: {tally.draws:,}"
    if unfinished := tally.games - tally.lengths.total():
        yield f"\nGames with no winner: {unfinished:,}"
    rates = [f"{kind} {count / tally.games:.1f}" for kind, count in sorted(tally.events.items())]
    yield "\nEvents a game"
    for first in range(0, len(rates), EVENTS_A_LINE):
        yield "  " + "".join(rate.ljust(15) + " " for rate in rates[first : first + EVENTS_A_LINE]).rstrip()


def _histogram(lengths: Counter[int], block: str) -> Iterator[str]:
    turns, least, most = list(lengths.elements()), min(lengths), max(lengths)
    yield f"\nTurns a game (mean {mean(turns):.1f}, median {median(turns):g}, from {least} to {most})"
    step = ceil((most - least + 1) / MOST_BINS)
    bins = Counter((length - least) // step for length in turns)
    for number in range(max(bins) + 1):
        first = least + number * step
        span = f"{first}-{first + step - 1}" if step > 1 else str(first)
        bar = block * ceil(BAR_WIDTH * bins[number] / max(bins.values()))
        yield f"  {span:>7} {bins[number]:7,} {bar}".rstrip()
