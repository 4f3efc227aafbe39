"""Installs systemd/ on a computer. It runs before anything else is there: standard library only."""
