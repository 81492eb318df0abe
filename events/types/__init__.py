"""The events about a game's record, its rulings, and a tournament. A game's own are in its folder."""
