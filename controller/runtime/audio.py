"""Joins the effects and the voice to this computer's speaker. Play goes on whatever becomes of them."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from controller.runtime.shell import Shell
from controller.runtime.sound_effects import SoundEffects
from controller.runtime.speech import Speaker, espeak
from controller.runtime.voice import find_espeak, say_mixed
from controller.sound.library import Library
from controller.sound.loudspeaker import Loudspeaker
from controller.sound.mixer import Mixer
from hardware.aplay import find_aplay


def _noticing(shell: Shell, topic: str) -> Callable[[str | None], bool]:
    """Shows or withdraws a notice, from any thread."""
    return lambda trouble: shell.submit(lambda: shell.notify(topic, trouble and "plain", reason=trouble))


def library_of(shell: Shell) -> Library:
    return Library(shell.saves.folder, _noticing(shell, "recordings"))


@contextmanager
def sounding(
    shell: Shell, library: Library, card: str | None, *, effects: bool, speech: bool
) -> Iterator[bool]:
    """Enter on the scan loop's thread. It gives whether effects are played here, which needs aplay."""
    if speech:
        find_espeak()
    with ExitStack() as stack:
        mixer = None
        if (effects or speech) and (aplay := find_aplay()):
            loudspeaker = Loudspeaker(aplay, card, _noticing(shell, "speaker"), insists=speech)
            mixer = stack.enter_context(closing(loudspeaker)).mixer
            _follow_volume(shell, mixer)
        if mixer and effects:
            player = stack.enter_context(
                closing(SoundEffects(library, lambda _, clip: mixer.play(clip), shell.scene))
            )
            shell.observers.append(lambda: player.follow(shell.scene))

        def say(text: str) -> None:
            settings = (scene := shell.scene).settings
            if settings.mute:
                return
            if mixer:
                say_mixed(text, scene.game, settings.language, library, mixer.speak)
            else:
                espeak(settings.language, card, settings.volume)(scene.game.words.spoken(text))

        if speech:
            speaker = stack.enter_context(closing(Speaker(say, on_trouble=_noticing(shell, "speech"))))
            shell.observers.append(lambda: speaker.follow(shell.scene))
        yield bool(mixer and effects)


def _follow_volume(shell: Shell, mixer: Mixer) -> None:
    def follow() -> None:
        settings = shell.scene.settings
        mixer.volume = 0 if settings.mute else settings.volume

    follow()
    shell.observers.append(follow)
