"""A real PostgreSQL for the tests: a cluster of its own, on a loopback port."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from tests.support.serving import required


class Cluster:
    def __init__(self, parent):
        """Its files go in a new folder in `parent`, or with None in the system's temporary folder."""
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")) or [shutil.which("pg_ctl")]
        self.pg_ctl = required(found[-1], "PostgreSQL (Debian's postgresql package)")
        self.folder = tempfile.mkdtemp(prefix="tablescribe-pg-", dir=parent)
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.control("initdb", "-o", "-U tests -A trust -E UTF8 --no-locale --no-sync")
        self.start()

    def control(self, *arguments):
        subprocess.run([self.pg_ctl, "-D", "data", "-s", *arguments], cwd=self.folder, user=self.user, check=True)

    def start(self):
        # -F syncs nothing to disk. A crash of the server alone still loses nothing.
        self.control("start", "-w", "-l", "log", "-o", f"-F -c autovacuum=off -p {self.port} -h 127.0.0.1 -k ''")

    def crash(self):
        self.control("stop", "-m", "immediate")

    @contextmanager
    def frozen(self):
        """As a paused container or machine: its sockets stay open, and nothing answers."""

        def send(number):
            for pid in stopped:
                with suppress(ProcessLookupError):
                    os.kill(pid, number)

        stopped = [int(Path(self.folder, "data/postmaster.pid").read_text().split()[0])]
        try:
            with psycopg.connect(self.new_url(), autocommit=True) as connection:
                send(signal.SIGSTOP)
                stopped += [pid for [pid] in connection.execute("select pid from pg_stat_activity")]
            send(signal.SIGSTOP)
            yield
        finally:
            send(signal.SIGCONT)

    def new_url(self):
        url, schema = f"postgresql://tests@127.0.0.1:{self.port}/postgres", f"test_{secrets.token_hex(6)}"
        with psycopg.connect(url) as connection:
            connection.execute(f"create schema {schema}")
        return f"{url}?options=-csearch_path%3D{schema}"

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder)
