"""Server-sent events: following a game, a tournament or the whole server."""
