"""What only switches with a pin each can have wrong."""

from collections.abc import Mapping

from hardware.signals import Switch
from hardware.wiring import Contact
from hardware.workshop.diagnosis import CALIBRATE, Diagnosis
from hardware.workshop.probe import Touch

FEWEST_ALIKE = 3
"""This many switches with the same fault have one cause."""


class DirectDiagnosis(Diagnosis):
    UNSTICK = "A push button's legs are joined in pairs: turn it by a quarter, or look for a wire on ground"
    REVIVE = "Check its wire to that pin, and its wire to ground"
    SEPARATE = "See that their wires do not share a strip of the breadboard, or try a weaker magnet"

    def _of_wires(
        self, touches: Mapping[Switch, Touch], tried: frozenset[Switch]
    ) -> tuple[list[str], dict[Switch, Contact]]:
        told, due = [], dict(self._planned)
        dead = [switch for switch, touch in touches.items() if not touch.contacts]
        moved = [s for s, touch in touches.items() if touch.contacts and due[s] not in touch.contacts]
        if len(dead) >= FEWEST_ALIKE:
            fix = "Check the wire from a GND pin to their ground rail, and that the rail has no gap"
            told.append(f"none of {self._listed(dead)} answers. {fix}.")
            due = {switch: contact for switch, contact in due.items() if switch not in dead}
        if len(moved) >= FEWEST_ALIKE:
            told.append(
                f"{self._listed(moved)} are on other switches' pins. Move their wires, or {CALIBRATE}."
            )
            due |= {switch: min(touches[switch].contacts) for switch in moved}
        return told, due

    def _between(self, contact: Contact) -> str:
        return self._pin(contact.read)

    def _stray(self, pins: tuple[int, ...]) -> str:
        return f"{self._pin(min(pins))} is on ground, and the panel file has no switch there."
