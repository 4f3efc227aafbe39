"""A virtual table, and model players to sit at it. The tests and the benchmarks both use these."""
