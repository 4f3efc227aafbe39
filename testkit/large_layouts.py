"""Layouts of any size, as text."""

from itertools import islice

from engine.wicket.board import CARDS, EWOKS, FOODS
from userfiles.cells import MAX_SIDE, cell_at


def _cells():
    cells = (cell_at(x, y) for y in range(MAX_SIDE) for x in range(MAX_SIDE))
    return lambda count: list(islice(cells, count))


def wicket_layout(rocks=1, row=3, arms=0):
    """Four rings of twice `rocks`, joined by four cards on rows of `row`, and the glider. With `arms`,
    every card is a star with that many."""
    take = _cells()
    rings = [take(2 * rocks) for _ in range(4)]
    lines = ['game = "wicket"', "[rings]", *(f'r{n} = "{" ".join(ring)}"' for n, ring in enumerate(rings))]
    lines += ["[doors]", *(f'{e} = "{take(1)[0]} {ring[0]}"' for e, ring in zip(EWOKS, rings, strict=True))]
    lines.append("[cards]")
    for n, card in enumerate(CARDS):
        ends = arms or (4 if card == "glider" else 2)
        docks = " ".join(rings[(n + end) % 4][(n + end // 4 + end) % (2 * rocks)] for end in range(ends))
        if ends > 2:
            middle = take(1)[0]
            lines.append(
                f'{card} = {{ centre = "{middle}", arms = "{" ".join(take(ends))}", docks = "{docks}" }}'
            )
        else:
            lines.append(f'{card} = {{ spaces = "{" ".join(take(row))}", docks = "{docks}" }}')
    places = [*(ring[rocks] for ring in rings), middle]
    return "\n".join([*lines, "[foods]", *(f'{f} = "{c}"' for f, c in zip(FOODS, places, strict=True))])


def kiwetin_layout(spaces):
    dice = '[dice]\nmove = "1 2 3"\ngrab1 = "2 3 4 5 6 x"\ngrab2 = "2 3 4 5 6 x"'
    runes = "[runes]\ntailwind = 6\ncrosswind = 6\ngrip = 3\nswap = 3"
    return f'game = "kiwetin"\ntrack = "{" ".join(_cells()(spaces))}"\n{dice}\n[tiles]\n{runes}'
