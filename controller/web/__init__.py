"""The page: hands and eyes for the virtual board, a live view of a real one, and the players' phones."""
