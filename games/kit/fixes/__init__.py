"""Fixes: recording what happened to the real cards, counters or turn."""
