"""What a game asks through the panel. docs/api.md describes each name."""

from controller.plugins.questions import (
    DICE,
    Choose,
    Conversation,
    Course,
    Join,
    Lay,
    Occasion,
    Option,
    Seating,
    character_of,
)

__all__ = [
    "DICE",
    "Choose",
    "Conversation",
    "Course",
    "Join",
    "Lay",
    "Occasion",
    "Option",
    "Seating",
    "character_of",
]
