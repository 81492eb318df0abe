"""Moves as people write them: one notation for all games, and the moves that they may leave out."""
