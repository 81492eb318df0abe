"""Checking a record: its log, receipts, audit, reproduction and repair."""
