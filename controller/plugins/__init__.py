"""What a game is to the board: the base class, its cues, words, questions and art, and the registry."""
