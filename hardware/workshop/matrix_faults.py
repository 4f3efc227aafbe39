"""What rows and columns can have wrong: their wires, a matrix's diodes, and a shift register's sensors."""

from collections.abc import Iterator, Set

from hardware.panel import Panel
from hardware.pins import pin_name
from hardware.signals import Switch
from hardware.wiring import Contact, MatrixWiring, RegisterWiring
from hardware.wiring.matrix import DIODES
from hardware.workshop.diagnosis import CALIBRATE, FEWEST_ALIKE, Contacts, Diagnosis, Touches, WireFaults
from hardware.workshop.probe import Touch
from hardware.workshop.rest import Rest


class CrossingDiagnosis(Diagnosis):
    """For any wiring in rows and columns."""

    def __init__(self, panel: Panel, host: str, wiring: MatrixWiring | RegisterWiring) -> None:
        super().__init__(panel, host)
        sides = zip(("row", "column"), wiring.split(panel.pins(host)), strict=True)
        self._wires = {pin: f"{side} {n}" for side, pins in sides for n, pin in enumerate(pins, 1)}

    def at_rest(self, rest: Rest) -> Iterator[str]:
        # A wire on ground takes others with it, through each switch that is closed.
        taken = {c.read for c in self._planned.values() if c.pulled in rest.grounded and rest.by_design}
        for pin in (pin for pin in rest.grounded if pin not in taken):
            yield f"{self._wire(pin)} is shorted to ground. Look for a stray strand, or a plug one pin along."
        if not (rest.by_design and rest.shorted):
            yield from super().at_rest(rest)

    def _of_wires(self, planned: Contacts, touches: Touches, tried: Set[Switch]) -> WireFaults:
        told = []
        moved: dict[int, int] = {}
        dead: set[Switch] = set()
        for pin in self._wires:
            served = [switch for switch, contact in planned.items() if pin in contact]
            held = {switch: touches[switch].contacts for switch in served if switch in touches}
            heard = [{c[planned[s].index(pin)] for c in contacts} for s, contacts in held.items() if contacts]
            if not heard and len(held) > 1 and set(served) <= tried:
                names = " ".join(self._panel.word(switch) for switch in served)
                told.append(
                    f"{self._wire(pin)} is dead: none of {names} answers. Check that wire at both ends."
                )
                dead.update(served)
            elif len(heard) > 1 and len(found := set.union(*heard)) == 1 and pin not in found:
                moved[pin] = found.pop()
                told.append(
                    f"{self._wire(pin)} is really on {self._pin(moved[pin])}. Move it, or {CALIBRATE}."
                )
        return told, {s: Contact(*(moved.get(p, p) for p in c)) for s, c in planned.items() if s not in dead}

    def _stray(self, pins: tuple[int, ...]) -> str:
        return f"{' touches '.join(map(self._wire, pins))}. Look for a solder bridge or bare wire."

    def _wire(self, pin: int) -> str:
        return f"{self._wires[pin]} ({self._pin(pin)})"

    def _between(self, contact: Contact) -> str:
        pins = (pin for pin in self._wires if pin in contact)
        return ", ".join(
            f"{self._wires[pin]} on {self._on_chips.get(pin) or pin_name(self._host, pin)}" for pin in pins
        )


class MatrixDiagnosis(CrossingDiagnosis):
    UNSTICK = "Look for a solder bridge, or replace the switch"
    REVIVE = "Check its joints and its diode"
    SEPARATE = "Try a weaker magnet, or raise settle-us in the panel file"

    def __init__(self, panel: Panel, host: str, wiring: MatrixWiring) -> None:
        super().__init__(panel, host, wiring)
        self._wiring = wiring
        self._band = f"with its band towards the {wiring.diodes[3:-1]} wire"

    def at_rest(self, rest: Rest) -> Iterator[str]:
        yield from super().at_rest(rest)
        if rest.by_design and rest.shorted and not rest.grounded:
            yield self._leak(rest)

    def _leak(self, rest: Rest) -> str:
        """With so many switches closed, one bad diode shows all over the board."""
        pins = tuple(sorted(rest.leaking))
        if switch := self._at.get(frozenset(pins)):
            due = self._planned[switch]
            seen = frozenset(rest.closed & {due, due.backwards()})
            return f"{self._switch(switch)} {self._of_diode(Touch(seen, both_ways=len(seen) > 1), due)}."
        if len(pins) == 2:
            return self._stray(pins)
        wires = ", ".join(name for pin, name in self._wires.items() if pin in pins)
        return (
            f"current flows backwards among {wires}. Check the diodes where those cross, and for bare wire."
        )

    def _of_wires(self, planned: Contacts, touches: Touches, tried: Set[Switch]) -> WireFaults:
        told = []
        live = [s for s, touch in touches.items() if touch.contacts and not touch.both_ways]
        if len(live) > 1 and all(planned[s].backwards() in touches[s].contacts for s in live):
            other = DIODES[self._wiring.diodes == DIODES[0]]
            told.append(f'every diode points the other way. Just put diodes = "{other}" in the panel file.')
            planned = {switch: contact.backwards() for switch, contact in planned.items()}
        of_lines, due = super()._of_wires(planned, touches, tried)
        return told + of_lines, due

    def _of_diode(self, touch: Touch, due: Contact) -> str | None:
        if touch.both_ways:
            return f"has no diode, or a shorted one. Fit one {self._band}"
        return None if due in touch.contacts else f"has its diode reversed. Turn it round, {self._band}"


class RegisterDiagnosis(CrossingDiagnosis):
    UNSTICK = "Look for a magnet or a solder bridge near it, or replace the sensor"
    REVIVE = "Try the magnet's other pole. Check the sensor's three joints, that it is the right way round"
    SEPARATE = "Try a weaker magnet, or raise settle-us in the panel file"

    def __init__(self, panel: Panel, host: str, wiring: RegisterWiring) -> None:
        super().__init__(panel, host, wiring)
        self._rows = set(wiring.chip_pins())
        control = wiring.register(panel.pins(host))._asdict()
        self._control = ", ".join(f"{name} ({self._pin(pin)})" for name, pin in control.items())

    def _of_wires(self, planned: Contacts, touches: Touches, tried: Set[Switch]) -> WireFaults:
        rows = [
            {contact.pulled for contact in touch.contacts} for touch in touches.values() if touch.contacts
        ]
        check = f"Check the register's {self._control}, its 3.3 V and ground, and its pins 10 and 13"
        if not rows and len(touches) >= FEWEST_ALIKE:
            return [f"no sensor answers. Try the magnet's other pole. {check}."], {}
        if rows and len(self._rows) > 1 and all(heard == self._rows for heard in rows):
            return [f"each sensor answers in every row, so the rows are not taking turns. {check}."], {}
        return super()._of_wires(planned, touches, tried)
