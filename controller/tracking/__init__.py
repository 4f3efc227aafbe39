"""What the reeds mean. The position is the truth, and the board asks rather than guesses."""
