"""The games, one folder each, and the kit that they are built on."""
