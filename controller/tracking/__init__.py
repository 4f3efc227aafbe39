"""Readings in, a verdict out. Nothing here lights, says or calls anything. Import only these names."""

from controller.tracking.reeds import Doubt, Reeds
from controller.tracking.tracker import Memory, Sensed, Tracker
from controller.tracking.verdicts import (
    Ask,
    Askew,
    Commit,
    Legal,
    Lost,
    PiecesToMove,
    Sight,
    Stage,
    Verdict,
    Wait,
)

__all__ = [
    "Ask",
    "Askew",
    "Commit",
    "Doubt",
    "Legal",
    "Lost",
    "Memory",
    "PiecesToMove",
    "Reeds",
    "Sensed",
    "Sight",
    "Stage",
    "Tracker",
    "Verdict",
    "Wait",
]
