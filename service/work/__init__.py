"""Work apart from any request's own: worker processes, analyses and bots."""
