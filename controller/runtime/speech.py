"""Says what happened and what to do next, through espeak-ng. It never holds up the game."""

import shutil
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress

from controller.display.scene import Line, Scene
from userfiles.errors import ReedlightError

PROMPT_PAUSE_SECONDS = 1.0
"""A prompt is said only once it has stood this long: it changes as pieces are lifted."""
MOST_LESSONS_WAITING = 3
LONGEST_LINE_SECONDS = 30


def espeak(language: str) -> Callable[[str], None]:
    program = shutil.which("espeak-ng")
    if program is None:
        raise ReedlightError(
            "speech needs espeak-ng. Install it (sudo apt install espeak-ng), or leave out --speak."
        )

    def say(text: str) -> None:
        # Through stdin, so that a player's name is never taken for an option; [[ would start phonemes.
        with suppress(OSError, subprocess.TimeoutExpired):
            subprocess.run(
                [program, "-v", language, "-s", "150", "-b", "1", "--stdin"],
                input=text.replace("[", " ").encode(),
                capture_output=True,
                timeout=LONGEST_LINE_SECONDS,
                check=False,
            )

    return say


class Speaker:
    """News replaces older news that has not been said yet. Lessons wait their turn."""

    def __init__(self, say: Callable[[str], None], pause_seconds: float = PROMPT_PAUSE_SECONDS) -> None:
        self._say, self._pause_seconds = say, pause_seconds
        self._wake = threading.Condition()
        self._scene: Scene | None = None
        self._heard = 0
        self._news: list[Line] = []
        self._said = {"prompt": "", "hint": ""}
        self._notices: set[str] = set()
        self._stale = self._closing = False
        self._thread = threading.Thread(target=self._work, name="speech", daemon=True)
        self._thread.start()

    def follow(self, scene: Scene) -> None:
        if scene is self._scene:
            return
        with self._wake:
            if news := [line for line in scene.log if line.number > self._heard]:
                lessons = [line for line in self._news if line.lesson][-MOST_LESSONS_WAITING:]
                # What a resumed game retells is old news.
                self._news, self._heard = lessons + (news if self._scene else news[-1:]), news[-1].number
                self._said["prompt"] = ""
            self._scene, self._stale = scene, True
            self._wake.notify()

    def _next(self) -> str | None:
        while not self._closing:
            if self._news:
                return self._news.pop(0).text
            self._stale, scene = False, self._scene
            if scene and (fresh := [notice for notice in scene.notices if notice not in self._notices]):
                self._notices = {*scene.notices} - {*fresh[1:]}
                return fresh[0]
            if scene and scene.hint != self._said["hint"]:
                self._said["hint"] = scene.hint
                return scene.hint
            unsaid = scene is not None and scene.spoken_prompt() != self._said["prompt"]
            disturbed = self._wake.wait_for(
                lambda: self._stale or self._closing, self._pause_seconds if unsaid else None
            )
            if scene and not disturbed:
                self._said["prompt"] = scene.spoken_prompt()
                return self._said["prompt"]
        return None

    def _work(self) -> None:
        while True:
            with self._wake:
                text = self._next()
            if text is None:
                return
            if text:
                self._say(text)

    def close(self) -> None:
        with self._wake:
            self._closing = True
            self._wake.notify()
