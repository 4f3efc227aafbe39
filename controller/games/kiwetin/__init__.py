"""Kiwetin on the board."""

from controller.games.kiwetin.game import Kiwetin

__all__ = ["Kiwetin"]
