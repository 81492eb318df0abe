"""The databases that keep the log: SQLite and PostgreSQL, their migrations, and copying between them."""
