"""Wicket the Ewok on the board."""

from controller.games.wicket.game import Wicket

__all__ = ["Wicket"]
