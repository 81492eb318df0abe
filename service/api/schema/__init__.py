"""The OpenAPI document, and the shapes that only it needs."""
