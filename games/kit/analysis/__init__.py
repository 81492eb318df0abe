"""Winning chances, from a small model that a game trains by playing itself."""
