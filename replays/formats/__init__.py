"""The record files: text and JSON."""
