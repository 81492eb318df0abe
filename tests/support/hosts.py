"""A server that stops and comes back, perhaps from a backup."""

import sqlite3
from contextlib import ExitStack, closing

from tablescribe.service.cli.shared import opened_store
from tablescribe.service.runtime.app import services_for
from tests.support.serving import KEY, running


class Host(ExitStack):
    """A server that can be stopped, and started again at its address on any database."""

    port = 0

    def start(self, db, key=KEY):
        store = self.enter_context(opened_store(str(db), create=True))
        url = self.enter_context(running(store, services=services_for(store, key), port=self.port))
        self.port = int(url.rpartition(":")[2])
        return url


def copied(db, name):
    with closing(sqlite3.connect(db)) as source, closing(sqlite3.connect(db.with_name(name))) as copy:
        source.backup(copy)
    return db.with_name(name)
