"""Finding the slips that would explain why a line of moves does not hold. It knows no game."""
