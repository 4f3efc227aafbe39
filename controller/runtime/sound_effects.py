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
STALE_SECONDS = 1.5
"""A sound that is this late has missed its lights, and is dropped."""
REST_SECONDS = 0.3
RESTS_PER_WORK = 10
"""Sounds are made ready with the shorter of these rests between, so those that were kept need hardly any."""
CLOSING_SECONDS = 3


class SoundEffects:
    def __init__(self, library: Library, play: Callable[[str, Clip], None], scene: Scene) -> None:
        """It plays those that begin after `scene`."""
        self._library, self._play = library, play
        self._wake = threading.Condition()
        self._waiting: deque[tuple[Game[Any], str, float]] = deque(maxlen=MOST_WAITING)
        self._scene, self._heard = scene, max((sound.number for sound in scene.sounds), default=0)
        self._closing = False
        self._threads = [
            threading.Thread(target=work, name="effects", daemon=True)
            for work in (self._play_each, self._make_ready)
        ]
        for thread in self._threads:
            thread.start()

    def follow(self, scene: Scene) -> None:
        if scene is self._scene:
            return
        earlier, self._scene = self._scene, scene
        if (sounds := scene.sounds_after(self._heard)) or scene.game is not earlier.game:
            with self._wake:
                for sound in sounds:
                    self._heard = sound.number
                    self._waiting.append((scene.game, sound.name, time.monotonic() + STALE_SECONDS))
                self._wake.notify_all()

    def _wait_for(self, work: Callable[[], object], seconds: float | None = None) -> bool:
        """False once it is closed."""
        with self._wake:
            self._wake.wait_for(lambda: self._closing or work(), seconds)
        return not self._closing

    def _play_each(self) -> None:
        while self._wait_for(lambda: self._waiting):
            game, name, stale_at = self._waiting.popleft()
            if (clip := self._library.effect(game, name)) and time.monotonic() < stale_at:
                self._play(name, clip)

    def _make_ready(self) -> None:
        """The sounds of the game on show, so that none is late the first time."""
        game = None

        def has_changed() -> bool:
            return self._scene.game is not game

        while self._wait_for(has_changed):
            game, rest = self._scene.game, REST_SECONDS
            for name in game.all_tunes():
                if not self._wait_for(has_changed, rest) or has_changed():
                    break
                began = time.thread_time()
                self._library.effect(game, name)
                rest = min(REST_SECONDS, RESTS_PER_WORK * (time.thread_time() - began))

    def close(self) -> None:
        """It waits for a sound that is being rendered, which would still write to the data folder."""
        with self._wake:
            self._closing = True
            self._wake.notify_all()
        for thread in self._threads:
            thread.join(CLOSING_SECONDS)
