"""Making and checking a record: append, undo, frames, record files, verify, reproduce. No I/O here."""
