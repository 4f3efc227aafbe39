"""The printable build kit: true-scale sheets, the drill template, the wiring and the parts."""
