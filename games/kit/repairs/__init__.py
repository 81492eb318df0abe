"""Finding the scribe's mistakes that would explain why a recorded move is illegal. It knows no game."""
