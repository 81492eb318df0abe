"""The log: entries, their hash chain, and the stores that keep them. Nothing here knows a game."""
