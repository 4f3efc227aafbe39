"""Hints, computer players, and games between them."""
