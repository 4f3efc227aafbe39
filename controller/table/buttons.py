"""Presses become taps and holds. Each button is on its own, so none can block another."""

from enum import StrEnum, auto

from hardware.debounce import WAKING_MS


class Gesture(StrEnum):
    OK = auto()
    NEXT = auto()
    UNDO = auto()
    HINT = auto()
    RUNE = auto()
    MENU = auto()
    HOLD_OK = auto()
    HOLD_MENU = auto()
    HOLD_NEXT = auto()
    VOLUME = auto()
    MUTE = auto()


YES = (Gesture.OK, Gesture.HOLD_OK)
HOLD_MS = {"ok": 1000, "menu": 2000}
"""These act when let go, or once held this long. The others act at once."""
WITH_MENU = {"next": Gesture.VOLUME, "undo": Gesture.MUTE}
"""What these mean while MENU is down. MENU itself then does nothing."""
LONG_NEXT_MS = 1500
"""NEXT acts at once, and again when it is let go after this long. So one that sticks asks nothing."""
STUCK_MS = 20_000


class Buttons:
    def __init__(self) -> None:
        self._down: dict[str, int] = {}
        self._undecided: set[str] = set()
        self._menu_has_shifted = False
        self.stuck: set[str] = set()
        self.deadline: int | None = None

    @property
    def any_down(self) -> bool:
        return bool(self._down.keys() - self.stuck)

    def sense(self, button: str, down: bool, now_ms: int) -> Gesture | None:
        """The gesture that this completes."""
        tapped = button in self._undecided
        if tapped and button == "menu" and "ok" in self.stuck:  # MENU stands in, so that play can go on.
            gesture = Gesture.HOLD_OK if now_ms >= self._down[button] + HOLD_MS["ok"] else Gesture.OK
        elif down and button in WITH_MENU and self._menu_shifts():
            gesture, self._menu_has_shifted = WITH_MENU[button], True
            self._undecided.discard("menu")
        elif button == "next" and not down and self._was_long(button, now_ms):
            gesture, tapped = Gesture.HOLD_NEXT, True
        else:
            gesture = Gesture(button)
        if button == "menu":
            self._menu_has_shifted = False
        self._undecided.discard(button)
        self._down.pop(button, None)
        self.stuck.discard(button)
        if down:
            self._down[button] = now_ms
            tapped = now_ms > WAKING_MS and button not in HOLD_MS
            if now_ms > WAKING_MS and button in HOLD_MS:
                self._undecided.add(button)
        self._plan()
        return gesture if tapped else None

    def _was_long(self, button: str, now_ms: int) -> bool:
        since_ms = self._down.get(button, now_ms)
        is_meant = since_ms > WAKING_MS and button not in self.stuck and not self._menu_has_shifted
        return is_meant and now_ms >= since_ms + LONG_NEXT_MS

    def _menu_shifts(self) -> bool:
        return "menu" in self._undecided or (self._menu_has_shifted and "menu" not in self.stuck)

    def tick(self, now_ms: int) -> list[Gesture]:
        held = sorted(button for button in self._undecided if self._down[button] + HOLD_MS[button] <= now_ms)
        self._undecided.difference_update(held)
        self.stuck = {button for button, since in self._down.items() if since + STUCK_MS <= now_ms}
        self._plan()
        return [Gesture(f"hold_{button}") for button in held]

    def _plan(self) -> None:
        waits = {button: HOLD_MS[button] if button in self._undecided else STUCK_MS for button in self._down}
        self.deadline = min(
            (self._down[b] + wait for b, wait in waits.items() if b not in self.stuck), default=None
        )
