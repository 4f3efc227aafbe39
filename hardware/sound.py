"""Finds the speaker among a Linux computer's sound cards."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from userfiles.errors import ReedlightError, quoted
from userfiles.text import fold

ROOT = Path("/")
_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)


class SoundOutput(NamedTuple):
    """Where sound is to be played."""

    title: str
    device: str | None = None
    """As ALSA names it. None leaves the choice to the system."""
    is_speaker: bool = False
    """Somebody named it or plugged it in, so it ought to work."""


class Card(NamedTuple):
    """A sound card, as ALSA lists it."""

    number: str
    name: str
    driver: str
    title: str

    @property
    def is_hdmi(self) -> bool:
        return "hdmi" in fold(self.name + self.title)

    @property
    def is_built_in(self) -> bool:
        return self.is_hdmi or self.driver.startswith("bcm2835")

    def output(self, *, named: bool) -> SoundOutput:
        # HDMI on a Pi takes its samples in a form of its own, which only sysdefault makes.
        device = f"{'sysdefault' if self.is_hdmi else 'plughw'}:CARD={self.name}"
        return SoundOutput(f"{self.name}, {self.title}", device, named or not self.is_built_in)


def cards() -> list[Card]:
    """Those that can play, the likeliest speaker first: USB, an amplifier, the jack, and last HDMI."""
    folder = ROOT / "proc/asound"
    try:
        listed = [Card(*words) for words in _CARD.findall((folder / "cards").read_text(errors="replace"))]
    except OSError:
        return []
    playing = [card for card in listed if any(folder.glob(f"card{card.number}/pcm*p"))]
    return sorted(playing, key=lambda card: (card.driver != "USB-Audio", card.is_built_in, card.is_hdmi))


def find_output(named: str | None) -> SoundOutput:
    """`named` is a card's name or number, a part of its title, or a device such as plughw:1,0."""
    if named and (":" in named or named == "default"):
        return SoundOutput(named, named, is_speaker=True)
    found = cards()
    if named:
        word = fold(named.strip())
        exact = [card for card in found if word in (card.number, fold(card.name))]
        if not (matching := exact or [card for card in found if word in fold(card.title)]):
            raise ReedlightError(f"there is no sound card {quoted(named)}: {how_to_choose()}.")
        return matching[0].output(named=True)
    return (
        found[0].output(named=False) if found and not _owner_has_chosen() else SoundOutput("the usual output")
    )


def how_to_choose() -> str:
    if names := [card.name for card in cards()]:
        return f"plug in a USB speaker, or give --speaker one of {', '.join(names)}"
    return "plug in a USB speaker"


def _owner_has_chosen() -> bool:
    """A desktop's sound server, or a file of ALSA's, already says where sound goes."""
    places = [ROOT / "etc/asound.conf"]
    for variable, name in (("HOME", ".asoundrc"), ("XDG_RUNTIME_DIR", "pulse/native")):
        places += [ROOT / os.environ[variable].lstrip("/") / name] if variable in os.environ else []
    return "PULSE_SERVER" in os.environ or any(map(os.path.exists, places))
