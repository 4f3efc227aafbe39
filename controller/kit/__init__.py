"""The part of the build kit that knows the games and the lights."""
