"""A test uses SQLite. Those of storage, concurrency and search are marked to run on PostgreSQL too."""

import pytest

both_stores = pytest.mark.stores("sqlite", "postgres")
sqlite_only = pytest.mark.stores("sqlite")
postgres_only = pytest.mark.stores("postgres")
