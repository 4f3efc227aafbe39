"""A computer's 40 pins: where each lies, and which carry power."""

from hardware.kit.words import say
from hardware.pins import Pins

GROUND_PIN = {"pi": 20, "pico": 28}
"""Of the header's several, the one beside the default data pin."""
THREE_VOLT_PIN = {"pi": 1, "pico": 36}
FIVE_VOLT_PIN = {"pi": 4, "pico": 40}
STICK_GROUND = {"pi": 6, "pico": 38}
BREADBOARD_GROUND = {"pi": 9, "pico": 18}
"""In the row of pin 1, which the picture turns towards the breadboard."""


def ground(host: str, pins: Pins) -> str:
    return say("common.pin-of", name=say("common.ground"), pin="GND" if pins.model else GROUND_PIN[host])


def three_volts(host: str, pins: Pins) -> str:
    return say(
        "common.pin-of", name=say("common.three-volts"), pin="3V3" if pins.model else THREE_VOLT_PIN[host]
    )


def place_of(host: str, pin: int) -> tuple[int, bool]:
    """How far along it is from pin 1, and whether it is in the other row.

    A Pi counts from side to side; a Pico down one side and up the other.
    """
    return ((pin - 1) // 2, pin % 2 == 0) if host == "pi" else (min(pin - 1, 40 - pin), pin > 20)
