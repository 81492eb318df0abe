"""Chance: how rules ask for it, the dealer, what is known of a deck, cutting, and guesses at missed cards."""
