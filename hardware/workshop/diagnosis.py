"""From what the survey saw to what is wrong, each fault named by cell and pin."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Set
from typing import ClassVar

from hardware.panel import Panel
from hardware.signals import Switch
from hardware.wiring import Contact
from hardware.workshop.probe import Touch
from hardware.workshop.rest import Rest

CALIBRATE = "run 'reedlight calibrate'"
MOST_STUCK = 3
"""More stuck switches than this have one cause."""
MOST_NAMED = 8
FEWEST_ALIKE = 3
"""This many switches with the same fault have one cause."""

Contacts = Mapping[Switch, Contact]
Touches = Mapping[Switch, Touch]
WireFaults = tuple[list[str], Contacts]
"""What is wrong with whole wires, and where each switch that they spare should answer."""


class Diagnosis(ABC):
    """What holds for any wiring. Each kind of wiring has a subclass for its own faults."""

    UNSTICK: ClassVar[str]
    REVIVE: ClassVar[str]
    SEPARATE: ClassVar[str]

    def __init__(self, panel: Panel, host: str) -> None:
        self._panel, self._host = panel, host
        self._planned = panel.wiring.contacts(panel.pins(host))
        self._at = {frozenset(contact): switch for switch, contact in self._planned.items()}
        self._on_chips = panel.wiring.chip_pins()

    def at_rest(self, rest: Rest) -> Iterator[str]:
        for verb, contacts in (("is stuck closed", rest.closed), ("chatters untouched", rest.chattering)):
            pairs = sorted({tuple(sorted(c)) for c in contacts if not set(c) & set(rest.grounded)})
            switches = [self._at[frozenset(pins)] for pins in pairs if frozenset(pins) in self._at]
            if contacts is rest.closed and len(switches) > MOST_STUCK:
                yield f"{len(switches)} switches are stuck closed: {self._listed(switches)}. {self.UNSTICK}."
            else:
                yield from (f"{self._switch(switch)} {verb}. {self.UNSTICK}." for switch in switches)
            yield from (self._stray(pins) for pins in pairs if frozenset(pins) not in self._at)

    def of_switches(self, touches: Touches, rest: Rest) -> Iterator[str]:
        known = rest.closed | rest.chattering
        left = {s: touch for s, touch in touches.items() if touch.contacts or self._planned[s] not in known}
        told, due = self._of_wires(self._planned, left, touches.keys())
        yield from told
        for switch, touch in left.items():
            if switch in due:
                yield from (
                    f"{self._switch(switch)} {how}." for how in self._faults(switch, touch, due[switch])
                )

    @abstractmethod
    def _of_wires(self, planned: Contacts, touches: Touches, tried: Set[Switch]) -> WireFaults:
        """A fault of a whole wire is told once."""

    @abstractmethod
    def _between(self, contact: Contact) -> str: ...

    @abstractmethod
    def _stray(self, pins: tuple[int, ...]) -> str:
        """A contact where the panel has no switch."""

    def _faults(self, switch: Switch, touch: Touch, due: Contact) -> Iterator[str]:
        if not touch.contacts:
            reach = ", and that the magnet reaches it" if switch.kind == "reed" else ""
            yield f"is dead. {self.REVIVE}{reach}"
            return
        if touch.chatters:
            yield "chatters. Mend its joints, or replace it"
        if touch.stays_closed:
            verb = "open once it has opened" if self._opens(switch) else "closed once it has closed"
            yield f"stays {verb}. Replace it"
        # A piece that is put down may well press the button under it.
        others = touch.contacts - {due, self._planned.get(Switch("push", switch.name))}
        if not touch.contacts & {due, due.backwards()}:
            yield f"answers as {self._places(others or touch.contacts)}. Move its wires, or {CALIBRATE}"
        elif fault := self._of_diode(touch, due):
            yield fault
        elif others:
            yield f"also closes {self._places(others)}. {self.SEPARATE}"

    def _of_diode(self, touch: Touch, due: Contact) -> str | None:
        return None

    def _opens(self, switch: Switch) -> bool:
        return switch in self._panel.wiring.normally_closed

    def _pin(self, pin: int) -> str:
        return self._on_chips.get(pin) or self._panel.pins(self._host).label(self._host, pin)

    def _switch(self, switch: Switch) -> str:
        return f"the {self._panel.describe(switch)} ({self._between(self._planned[switch])})"

    def _listed(self, switches: list[Switch]) -> str:
        names = " ".join(map(self._panel.word, switches[:MOST_NAMED]))
        return f"{names} and more" if len(switches) > MOST_NAMED else names

    def _places(self, contacts: frozenset[Contact]) -> str:
        return " and ".join(map(self._place, sorted(contacts)))

    def _place(self, contact: Contact) -> str:
        switch = self._at.get(frozenset(contact))
        return self._switch(switch) if switch else f"a place with no switch ({self._between(contact)})"
