"""Pages that need no server: a replay in one file, and a site of them."""
