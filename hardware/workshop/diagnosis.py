"""From what the survey saw to what is wrong, each fault named by cell and pin."""

from collections.abc import Iterator, Mapping

from hardware.panel import DIODES, Panel
from hardware.pins import header_pin, pin_name
from hardware.signals import Switch
from hardware.workshop.probe import Contact, planned_contacts
from hardware.workshop.survey import Rest, Touch

CALIBRATE = "run 'reedlight calibrate'"


class Diagnosis:
    def __init__(self, panel: Panel, host: str) -> None:
        self._panel, self._host = panel, host
        self._planned = planned_contacts(panel, host)
        self._at = {frozenset(contact): switch for switch, contact in self._planned.items()}
        rows, columns, _ = panel.pins(host)
        self._wires = {pin: f"row {n}" for n, pin in enumerate(rows, 1)}
        self._wires |= {pin: f"column {n}" for n, pin in enumerate(columns, 1)}
        self._band = f"with its band towards the {panel.diodes[3:-1]} wire"

    def at_rest(self, rest: Rest) -> Iterator[str]:
        for pin in rest.grounded:
            yield f"{self._wire(pin)} is shorted to ground. Look for a stray strand, or a plug one pin along."
        for verb, contacts in (("is stuck closed", rest.closed), ("chatters untouched", rest.chattering)):
            for pins in sorted({tuple(sorted(c)) for c in contacts if not set(c) & set(rest.grounded)}):
                if switch := self._at.get(frozenset(pins)):
                    yield f"{self._switch(switch)} {verb}. Look for a solder bridge, or replace the switch."
                else:
                    yield f"{' touches '.join(map(self._wire, pins))}. Look for a solder bridge or bare wire."

    def of_switches(self, touches: Mapping[Switch, Touch], rest: Rest) -> Iterator[str]:
        """A fault of a whole wire is told once, and not again for each switch on it."""
        planned = dict(self._planned)
        known = rest.closed | rest.chattering
        left = {s: touch for s, touch in touches.items() if touch.contacts or planned[s] not in known}
        live = [s for s, touch in left.items() if touch.contacts and not touch.both_ways]
        if len(live) > 1 and all(planned[s].backwards() in left[s].contacts for s in live):
            other = DIODES[self._panel.diodes == DIODES[0]]
            yield f'every diode points the other way. Just put diodes = "{other}" in the panel file.'
            planned = {switch: contact.backwards() for switch, contact in planned.items()}
        moved: dict[int, int] = {}
        dead: set[Switch] = set()
        for pin in self._wires:
            served = [switch for switch, contact in planned.items() if pin in contact]
            tried = [switch for switch in served if switch in left]
            heard = [{c[planned[s].index(pin)] for c in left[s].contacts} for s in tried if left[s].contacts]
            if not heard and len(tried) > 1 and all(switch in touches for switch in served):
                names = " ".join(self._panel.word(switch) for switch in served)
                yield f"{self._wire(pin)} is dead: none of {names} answers. Check that wire at both ends."
                dead.update(served)
            elif len(heard) > 1 and len(found := set.union(*heard)) == 1 and pin not in found:
                moved[pin] = found.pop()
                yield f"{self._wire(pin)} is really on {self._pin(moved[pin])}. Move it, or {CALIBRATE}."
        for switch, touch in left.items():
            if switch not in dead:
                due = Contact(*(moved.get(pin, pin) for pin in planned[switch]))
                yield from (f"{self._switch(switch)} {fault}." for fault in self._faults(switch, touch, due))

    def _faults(self, switch: Switch, touch: Touch, due: Contact) -> Iterator[str]:
        if not touch.contacts:
            reach = ", and that the magnet reaches it" if switch.kind == "reed" else ""
            yield f"is dead. Check its joints and its diode{reach}"
            return
        if touch.chatters:
            yield "chatters. Resolder its joints, or replace it"
        if touch.stays_closed:
            yield "stays closed once it has closed. Replace it"
        # A piece that is put down may well press the button under it.
        others = touch.contacts - {due, self._planned.get(Switch("push", switch.name))}
        if not touch.contacts & {due, due.backwards()}:
            yield f"answers as {self._crossings(others or touch.contacts)}. Move its wires, or {CALIBRATE}"
        elif touch.both_ways:
            yield f"has no diode, or a shorted one. Fit one {self._band}"
        elif due not in touch.contacts:
            yield f"has its diode reversed. Turn it round, {self._band}"
        elif others:
            fix = "Try a weaker magnet, or raise settle-us in the panel file"
            yield f"also closes {self._crossings(others)}. {fix}"

    def _pin(self, pin: int) -> str:
        return f"{pin_name(self._host, pin)}, pin {header_pin(self._host, pin)}"

    def _wire(self, pin: int) -> str:
        return f"{self._wires[pin]} ({self._pin(pin)})"

    def _between(self, contact: Contact) -> str:
        pins = (pin for pin in self._wires if pin in contact)
        return ", ".join(f"{self._wires[pin]} on {pin_name(self._host, pin)}" for pin in pins)

    def _switch(self, switch: Switch) -> str:
        return f"the {self._panel.describe(switch)} ({self._between(self._planned[switch])})"

    def _crossings(self, contacts: frozenset[Contact]) -> str:
        return " and ".join(map(self._crossing, sorted(contacts)))

    def _crossing(self, contact: Contact) -> str:
        switch = self._at.get(frozenset(contact))
        return self._switch(switch) if switch else f"an unused crossing ({self._between(contact)})"
