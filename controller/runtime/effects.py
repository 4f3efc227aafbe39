"""Plays each sound that the scenes name. The scan loop only leaves word here, and never waits."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from controller.display.scene import Scene
from controller.plugins.game import Game
from controller.sound.clips import Clip
from controller.sound.library import Library

MOST_WAITING = 8
STALE_SECONDS = 1.0
"""A sound that is this late has missed its lights, and is dropped."""
REST_SECONDS = 0.3
"""Between two sounds that are made ready ahead of their use."""


class Effects:
    def __init__(self, library: Library, play: Callable[[str, Clip], None], scene: Scene) -> None:
        """It plays those that begin after `scene`."""
        self._library, self._play = library, play
        self._wake = threading.Condition()
        self._waiting: deque[tuple[Game[Any], str, float]] = deque(maxlen=MOST_WAITING)
        self._unready = list(scene.game.all_tunes())
        self._scene, self._heard = scene, max((sound.number for sound in scene.sounds), default=0)
        self._closing = False
        threading.Thread(target=self._work, name="effects", daemon=True).start()

    def follow(self, scene: Scene) -> None:
        if scene is self._scene:
            return
        with self._wake:
            sounds, is_new_game = scene.sounds_after(self._heard), scene.game is not self._scene.game
            for sound in sounds:
                self._heard = sound.number
                self._waiting.append((scene.game, sound.name, time.monotonic() + STALE_SECONDS))
            if is_new_game:
                self._unready = list(scene.game.all_tunes())
            self._scene = scene
            if sounds or is_new_game:
                self._wake.notify()

    def _next(self) -> tuple[Game[Any], str, float] | None:
        """A sound, and until when it is worth playing. With none to play, it is one to make ready."""
        with self._wake:
            while not self._closing:
                if self._waiting:
                    return self._waiting.popleft()
                was_woken = self._wake.wait(REST_SECONDS if self._unready else None)
                if self._unready and not (was_woken or self._waiting):
                    return self._scene.game, self._unready.pop(0), 0
        return None

    def _work(self) -> None:
        while wanted := self._next():
            game, name, stale_at = wanted
            if (clip := self._library.effect(game, name)) and time.monotonic() < stale_at:
                self._play(name, clip)

    def close(self) -> None:
        with self._wake:
            self._closing = True
            self._wake.notify()
