"""Virtual boards with the mistakes that real ones have."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from hardware.panel import ORDERS, Panel
from hardware.signals import Switch
from hardware.virtual.model import SWITCH_FAULTS, Model
from hardware.wiring import GROUND, MatrixWiring
from userfiles.errors import MalformedError
from userfiles.text import fold, one_of, whole_number

_OF_A_MATRIX = ("no-diode", "reversed-diode", "dead-row", "dead-column", "swapped-rows")
_OF_DIRECT_PINS = ("dead-ground", "swapped-pins")
FAULTS = tuple(
    dict.fromkeys(
        (*SWITCH_FAULTS, *_OF_A_MATRIX, *_OF_DIRECT_PINS, "normally-closed", "green-led", "scrambled")
    )
)


def faulty_model(panel: Panel, faults: Sequence[str]) -> Model:
    """Each fault is KIND:WHERE, as in `stuck:a1`, `dead-row:3`, `swapped-rows:2,5` or `scrambled:7`."""
    split = (fold(fault).partition(":") for fault in faults)
    wanted = [(one_of("fault", kind.strip(), FAULTS), where.strip()) for kind, _, where in split]
    impossible = _OF_DIRECT_PINS if isinstance(panel.wiring, MatrixWiring) else _OF_A_MATRIX
    for kind, where in wanted:
        if kind in impossible:
            others = ", ".join(fault for fault in FAULTS if fault not in impossible)
            raise MalformedError(
                f"a board with [{panel.wiring.TABLE}] wiring cannot have {kind}. Try {others}."
            )
        panel = _built_with(panel, kind, where)
    model = Model(panel)
    for kind, where in wanted:
        if kind in SWITCH_FAULTS:
            model.spoil(_switch(panel, where), kind)
        elif kind == "green-led":
            model.first_pulse_is_long = True
        elif kind.startswith("dead-"):
            model.circuit.cut(GROUND if kind == "dead-ground" else _pin(panel, kind, where))
    return model


def scrambled(panel: Panel, seed: int) -> Panel:
    """Every wire on any of the panel's pins, the LEDs in any order, and any kind of strip."""
    random, lines = Random(seed), panel.pins(panel.host).lines
    return replace(
        _on_pins(panel, random.sample(lines, len(lines))),
        leds=tuple(random.sample(panel.leds, len(panel.leds))),
        order=random.choice(ORDERS).upper(),
    )


def _built_with(panel: Panel, kind: str, where: str) -> Panel:
    """Some faults are another way to build the board."""
    if kind == "scrambled":
        return scrambled(panel, whole_number("the seed in scrambled", where or "1", 0, 10**9))
    if kind == "normally-closed":
        chosen = panel.names.chosen(where.replace(",", " ").split() or ["all"], panel.switches.values())
        return replace(panel, wiring=replace(panel.wiring, normally_closed=chosen))
    if kind.startswith("swapped-"):
        first, _, second = where.partition(",")
        a, b = _pin(panel, kind, first), _pin(panel, kind, second)
        return _on_pins(panel, [{a: b, b: a}.get(pin, pin) for pin in panel.pins(panel.host).lines])
    return panel


def _on_pins(panel: Panel, lines: Sequence[int]) -> Panel:
    return replace(panel, hosts={panel.host: panel.pins(panel.host)._replace(lines=tuple(lines))})


def _switch(panel: Panel, word: str) -> Switch:
    """Where a cell has only a button, its name will do without the star."""
    switches = {switch.name: switch for switch in panel.switches.values()}
    switches |= {panel.word(switch): switch for switch in panel.switches.values()}
    return switches[one_of("switch", word.strip(), switches)]


def _pin(panel: Panel, kind: str, word: str) -> int:
    pins, wiring = panel.pins(panel.host), panel.wiring
    if not isinstance(wiring, MatrixWiring):
        return wiring.contacts(pins)[_switch(panel, word)].read
    lines = wiring.split(pins)[kind == "dead-column"]
    return lines[whole_number(f"the wire in {kind}", word.strip(), 1, len(lines)) - 1]
