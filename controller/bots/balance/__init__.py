"""Games between programs, and what many of them show about a layout."""
