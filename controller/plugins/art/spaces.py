"""The shape of a space: round, bright, and with an ear that holds its own LED."""

from controller.plugins.art.signs import INK
from hardware.kit.grid import LED_AT, STAND_AT
from hardware.kit.svg import Point, circle, line

SPACE_R = 36
"""Small enough for the way between two spaces to show."""
EAR_R, EDGE = 14, 2
LED: Point = LED_AT[0] - STAND_AT[0], LED_AT[1] - STAND_AT[1]
"""From where a piece stands."""
TAG_AT: Point = (-30, 31)
"""The opposite corner, where neither a base nor a tile hides a space's number."""


def plate(colour: str, *, has_tag: bool = False) -> str:
    """Round the origin. A tag is a second ear, with room for a number."""
    ears = [LED, TAG_AT] if has_tag else [LED]

    def body(fill: str, more: float) -> str:
        return circle(0, 0, SPACE_R + more, fill) + "".join(
            line([(0, 0), ear], fill, 2 * (EAR_R + more)) for ear in ears
        )

    return body(INK, EDGE) + body(colour, 0)
