"""Checks a board against its panel file."""

from hardware.signals import Switch
from hardware.workshop.diagnosis import CALIBRATE, Diagnosis
from hardware.workshop.maker import Quit
from hardware.workshop.probe import Probe
from hardware.workshop.survey import WHITE, Rest, Touch, at_rest, cells_lit, colour_order, no_colours, walk
from userfiles.cells import coordinates


def examine(probe: Probe) -> tuple[list[str], bool]:
    """The faults, and whether every check was made."""
    panel, diagnosis = probe.panel, Diagnosis(probe.panel, probe.host)
    rest = Rest()
    faults: list[str] = []
    touches: dict[Switch, Touch] = {}
    try:
        rest = at_rest(probe)
        faults += diagnosis.at_rest(rest)
        if not rest.shorted:
            led_fault = _check_leds(probe)
            faults += [led_fault] if led_fault else []
            # A light in the wrong place would lead the maker to the wrong switch.
            walk(probe, touches, lambda s: {} if led_fault else cells_lit(panel, [panel.cell_of(s)], WHITE))
    except (Quit, KeyboardInterrupt):
        pass
    faults += diagnosis.of_switches(touches, rest)
    return faults, len(touches) == len(panel.switches)


def _check_leds(probe: Probe) -> str | None:
    panel, order = probe.panel, colour_order(probe)
    if order is None:
        return no_colours(probe)
    edges = [cell for cell in panel.cells if 0 in coordinates(cell)]
    probe.frame = cells_lit(panel, edges, WHITE)
    answer = ""
    while not answer.startswith(("y", "n")):
        probe.scan()
        probe.maker.ask("Are just the bottom row and the left column lit, end to end? (y/n)", "edges")
        answer = probe.line()
    if answer.startswith("n"):
        return f"the LEDs are not where the panel file says. If none is dead, {CALIBRATE}."
    if order != panel.order:
        return f'the LEDs take their colours as {order}. Put order = "{order}" in the panel file.'
    return None
