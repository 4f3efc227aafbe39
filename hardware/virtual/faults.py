"""Virtual boards with the mistakes that real ones have."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from hardware.panel import ORDERS, Panel
from hardware.pins import Pins
from hardware.virtual.model import SWITCH_FAULTS, Model
from userfiles.text import fold, one_of, whole_number

FAULTS = (*SWITCH_FAULTS, "dead-row", "dead-column", "swapped-rows", "scrambled")


def faulty_model(panel: Panel, faults: Sequence[str]) -> Model:
    """Each fault is KIND:WHERE, as in `stuck:a1`, `dead-row:3`, `swapped-rows:2,5` or `scrambled:7`."""
    split = (fold(fault).partition(":") for fault in faults)
    wanted = [(one_of("fault", kind.strip(), FAULTS), where.strip()) for kind, _, where in split]
    for kind, where in wanted:
        if kind == "scrambled":
            panel = scrambled(panel, whole_number("the seed in scrambled", where or "1", 0, 10**9))
        elif kind == "swapped-rows":
            pins = panel.pins(panel.host)
            first, _, second = where.partition(",")
            a, b = _line(kind, first, pins.rows), _line(kind, second, pins.rows)
            rows = tuple({a: b, b: a}.get(pin, pin) for pin in pins.rows)
            panel = replace(panel, wiring={panel.host: pins._replace(rows=rows)})
    model, pins = Model(panel), panel.pins(panel.host)
    switches = {panel.word(switch): switch for switch in panel.switches.values()}
    switches |= {switch.name: switch for switch in switches.values() if switch.kind == "button"}
    for kind, where in wanted:
        if kind in SWITCH_FAULTS:
            model.spoil(switches[one_of("switch", where, switches)], kind)
        elif kind.startswith("dead-"):
            model.circuit.cut(_line(kind, where, pins.rows if kind == "dead-row" else pins.columns))
    return model


def scrambled(panel: Panel, seed: int) -> Panel:
    """Every wire on any of the panel's pins, the LEDs in any order, and any kind of strip."""
    random = Random(seed)
    rows, columns, led = panel.pins(panel.host)
    pins = tuple(random.sample(rows + columns, len(rows + columns)))
    return replace(
        panel,
        wiring={panel.host: Pins(pins[: len(rows)], pins[len(rows) :], led)},
        leds=tuple(random.sample(panel.leds, len(panel.leds))),
        order=random.choice(ORDERS).upper(),
    )


def _line(kind: str, word: str, pins: tuple[int, ...]) -> int:
    return pins[whole_number(f"the wire in {kind}", word.strip(), 1, len(pins)) - 1]
