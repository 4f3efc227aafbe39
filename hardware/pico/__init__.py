"""A board wired to a Raspberry Pi Pico on USB. docs/pico.md describes the protocol."""

from hardware.pico.board import PicoBoard

__all__ = ["PicoBoard"]
