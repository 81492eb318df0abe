"""How well a position stands: the model's features and weights, and a simple bot. No rule depends on it."""
