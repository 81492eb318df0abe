"""The way to the store: the cache, the write loop, and group commit."""
