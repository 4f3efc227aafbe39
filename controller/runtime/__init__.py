"""The loop, its workers, start-up and table scripts."""
