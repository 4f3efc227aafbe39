"""What is kept in the data folder: saved games, and the flight recorder."""
