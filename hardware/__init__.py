"""Pins, LEDs, the serial link, the virtual board and panel files. Private, and knows no game."""
