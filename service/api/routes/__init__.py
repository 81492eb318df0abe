"""One router for each resource. None imports another."""
