"""The HTTP API: Litestar routers by resource, what they depend on, and errors with their statuses."""
