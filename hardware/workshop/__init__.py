"""Finding faults in a board, and learning its wiring, together with the person who built it."""
