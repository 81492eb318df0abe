"""Checking that a ruleset keeps to what the kit expects."""
