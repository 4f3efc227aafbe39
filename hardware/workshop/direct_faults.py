"""What only switches with a pin each, on the computer or on an expander, can have wrong."""

from collections.abc import Set

from hardware.signals import Switch
from hardware.wiring import GROUND, Contact
from hardware.workshop.diagnosis import CALIBRATE, FEWEST_ALIKE, Contacts, Diagnosis, Touches, WireFaults


class DirectDiagnosis(Diagnosis):
    """Names the faults of switches on the computer's own pins."""

    UNSTICK = "A push button's legs are joined in pairs: turn it by a quarter, or look for a wire on ground"
    REVIVE = "Check its wire to that pin, and its wire to ground"
    SEPARATE = "See that their wires do not share a strip of the breadboard, or try a weaker magnet"
    REGROUND = "Check the wire from a GND pin to their ground rail, and that the rail has no gap"
    RETURN = "Move their wires"

    def _of_wires(self, planned: Contacts, touches: Touches, tried: Set[Switch]) -> WireFaults:
        told, due = [], dict(planned)
        dead = [switch for switch, touch in touches.items() if not touch.contacts]
        moved = [s for s, touch in touches.items() if touch.contacts and due[s] not in touch.contacts]
        if len(dead) >= FEWEST_ALIKE:
            told.append(f"none of {self._listed(dead)} answers. {self.REGROUND}.")
            due = {switch: contact for switch, contact in due.items() if switch not in dead}
        if len(moved) >= FEWEST_ALIKE:
            told.append(f"{self._listed(moved)} are on other switches' pins. {self.RETURN}, or {CALIBRATE}.")
            due |= {switch: min(touches[switch].contacts) for switch in moved}
        return told, due

    def _between(self, contact: Contact) -> str:
        return self._pin(contact.read)

    def _stray(self, pins: tuple[int, ...]) -> str:
        (pin,) = set(pins) - {GROUND}
        return f"{self._pin(pin)} is on ground, and the panel file has no switch there."


class ExpanderDiagnosis(DirectDiagnosis):
    """The same, with the cures that fit an expander."""

    UNSTICK = "Look for a solder bridge to ground, or replace the switch"
    REVIVE = "Check that its wires go to that input (never GPA7 or GPB7) and to ground"
    SEPARATE = "Look for a solder bridge between their inputs, or try a weaker magnet"
    REGROUND = "Check the ground wire that they share, and that it reaches the chips' ground"
    RETURN = "Check each chip's address pins, and move the wires"
