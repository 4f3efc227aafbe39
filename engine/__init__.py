"""The rules: pure functions on immutable states. Private; the public API is `reedlight`."""
