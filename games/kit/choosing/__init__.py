"""Every legal move, step by step."""
