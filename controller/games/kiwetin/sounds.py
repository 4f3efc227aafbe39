"""A tune for each tile and each wind, about as long as its lights. Winds that help rise, and others fall."""

from reedlight import Notes

TUNES = {
    "breeze": [Notes("wind", "C5>C6", ring_ms=600, level=0.6), Notes("bell", "G6", at_ms=250, level=0.3)],
    "zephyr": [
        Notes("wind", "G5>G7", ring_ms=600, level=0.7),
        Notes("flute", "G5 C6 E6", 130, 200, 150, 0.4),
    ],
    "gust": [Notes("wind", "C6>C4", ring_ms=550, level=0.8)],
    "squall": [Notes("wind", "G6>G4 G5>C3", 230, 450), Notes("horn", "D3>A2", ring_ms=600, level=0.35)],
    "web": [Notes("pluck", "B5 F5 B4 F4", 170, 330, level=0.7)],
    "mush": [Notes("spring", "C3>C4 E3>E4 G3>C5", 200, 230, level=0.85)],
    "strong": [
        Notes("wood", "C3+C4", ring_ms=300),
        Notes("horn", "C4+G4", ring_ms=520, at_ms=140, level=0.5),
    ],
    "rotten": [Notes("creak", "A2>D2", ring_ms=450, level=0.6), Notes("click", "G5 - C5 F4", 55, 80, 470)],
    "rune": [Notes("bell", "D6 A5 F6 B5 A6", 110, 600, level=0.7)],
    "whirlwind": [Notes("wind", "C5>C6 C6>E5 E5>G6 G6>G5 G5>C7", 170, 330, level=0.9)],
    "held": [Notes("click", "G4", ring_ms=60, level=0.7), Notes("pluck", "E5 G5+C6", 100, 380, 40, 0.8)],
    "slipped": [Notes("bubble", "E5>E4", ring_ms=340, level=0.65), Notes("wood", "A3", 0, 200, 330, 0.7)],
    "sails": [Notes("wind", "C4>C6", ring_ms=700, level=0.4), Notes("flute", "C5>G5", 0, 450, 250, 0.6)],
    "headwind": [Notes("wind", "E5>E4 D5>D4 C5>G3", 300, 420, level=0.8)],
    "missed": [Notes("pluck", "F4 - F4>E4", 160, 380, level=0.55)],
    "draw": [Notes("wind", "C7>G7", ring_ms=130, level=0.4), Notes("click", "C6", 0, 50, 120, 0.5)],
    "spell": [Notes("bell", "C6 D6 E6 G6 A6 C7", 45, 420, level=0.7)],
}
LIKE = {"pushed": "step", "fall": "step", "snared": "web", "gripped": "held"}
"""The kinds of event that borrow another's sound."""
