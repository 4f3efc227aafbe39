"""What is to be said, before it is put into any language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    """The key of a line in a catalogue, and the values of its placeholders. Its `reason` may be a message."""

    key: str
    fields: dict[str, object]


def message(key: str, /, **fields: object) -> Message:
    return Message(key, fields)
