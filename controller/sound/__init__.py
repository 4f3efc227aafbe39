"""Tunes become samples, and a family's recordings take their place."""
