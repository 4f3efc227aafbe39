"""Finding games, and the two that come with reedlight."""
