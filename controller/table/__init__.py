"""The state machine, and what it runs. No I/O."""
