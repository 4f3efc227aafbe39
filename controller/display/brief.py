"""Puts a sentence briefly. The line `events.win` has its brief form under `brief-events.win`."""

from collections import Counter
from collections.abc import Iterable, Mapping

from controller.plugins.words import Words
from userfiles.messages import Message, messages_of

BRIEF = "brief-"


def has_brief_lines(words: Words) -> bool:
    return any(key.startswith(BRIEF) and words.speaks(key) for key in words)


def in_own_language(words: Words, text: str) -> str:
    """Less any sentence that the language leaves in English."""
    messages = messages_of(text)
    own = [each for each in messages if words.speaks(each.key)]
    return text if len(own) == len(messages) else " ".join(words.say(m.key, **m.fields) for m in own)


class BriefWording:
    """Where a line has several forms, it takes them in turn."""

    def __init__(self) -> None:
        self._uses = Counter[str]()
        self.pieces: Mapping[object, str] = {}
        """By seat. `Player 2` means nothing to a child, so a player with no name goes by their piece."""

    def _called(self, words: Words, value: object) -> object:
        match messages_of(value):
            case [Message("common.player", {"number": seat})] if seat in self.pieces:
                return words.plain(self.pieces[seat])
        return value

    def line(self, words: Words, message: Message) -> str | None:
        """The form that it asks for, its own, or that for its detail. None if none; an empty one is meant."""
        own = BRIEF + message.key
        keys = (f"{own}-{message.fields.get('form')}", own, f"{own}-{message.fields.get('what')}")
        if not (key := next((key for key in keys if key in words), None)):
            return None
        fields = {name: self._called(words, value) for name, value in message.fields.items()}
        if not (forms := words.variants(key, **fields)):
            return ""
        if not words.speaks(key):
            return words.say(message.key, **message.fields) if words.speaks(message.key) else ""
        self._uses[key] += 1
        return forms[(self._uses[key] - 1) % len(forms)]

    def each(self, words: Words, messages: Iterable[Message]) -> list[str]:
        return list(filter(None, (self.line(words, message) for message in messages)))

    def lines(self, words: Words, text: str, *, or_in_full: bool = True) -> list[str]:
        """One for each message. A plug-in may have no brief form of the first, which is then said in full."""
        messages = messages_of(text)
        lines = [self.line(words, each) for each in messages] or [None]
        if lines[0] is None and or_in_full:
            first = words.say(messages[0].key, **messages[0].fields) if messages else text
            lines[0] = in_own_language(words, first)
        return list(filter(None, lines))
