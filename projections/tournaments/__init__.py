"""Folds over a tournament's log: its players and rounds, standings and statistics."""
