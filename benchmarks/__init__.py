"""Measurements. Each is a ratio or a count taken in one run: `python -m benchmarks --help`."""
