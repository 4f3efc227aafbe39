"""A tune for each food, and for getting about the forest."""

from reedlight import Notes

TUNES = {
    "berries": [Notes("bubble", "E5>A5 G5>C6 A5>E6", 85, 100, level=0.8)],
    "nuts": [Notes("click", "E5 A5", 110, 60), Notes("wood", "C4 E4", 110, 240, at_ms=220, level=0.9)],
    "pears": [Notes("pluck", "F4 A4 F5", 130, 520, level=0.85)],
    "mushrooms": [Notes("bubble", "C4>G4 - D4>D5", 110, 200, level=0.85)],
    "honey": [Notes("buzz", "G3>C4", ring_ms=380, level=0.5), Notes("bell", "E6", ring_ms=500, at_ms=330)],
    "all-foods": [Notes("bell", "C5 D5 E5 G5 A5 - C6+G5", 95, 650, level=0.9)],
    "board": [Notes("wood", "C4 G4 C5", 75, 200, level=0.8)],
    "alight": [Notes("wood", "D5 A4 D4", 75, 200, level=0.7)],
    "card": [Notes("click", "G4 A4 G4 A4 G4", 70, 80, level=0.9), Notes("wind", "C4>G4", level=0.25)],
}
