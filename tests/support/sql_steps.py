"""Measuring SQL's work without a clock."""

from itertools import count


def steps_in(store, work):
    """How many instructions SQLite runs for it."""
    steps, connection = count(), store._db.conn
    connection.set_progress_handler(lambda: next(steps) < 0, 1)
    work()
    connection.set_progress_handler(None, 1)
    return next(steps)
