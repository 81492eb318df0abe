"""Folds over the log: the line, the state of a game, the list of games. None of them is the truth."""
