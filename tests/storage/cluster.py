"""A PostgreSQL server of the tests' own, on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

# Debian keeps the server's programs off the PATH.
INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
MISSING = "PostgreSQL is not installed, so its tests are skipped. .ci/run installs it."


class Cluster:
    def __init__(self, folder):
        self.folder, self.password = Path(folder), secrets.token_hex(8)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        # The server refuses to run as root.
        self.owner = "postgres" if os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(folder, self.owner)
        (self.folder / "password").write_text(self.password)
        self._run("initdb", "--no-sync", "--locale=C", "-Eutf8", "-Uwarroom", "-Apassword", "--pwfile=password")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off -c shared_buffers=32MB"
        self._run("pg_ctl", "start", "--log=log", "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", f"--mode={mode}")

    @contextmanager
    def database(self, name=None):
        """Yield the URL of a new, empty database."""
        name = name or f"test_{secrets.token_hex(4)}"
        self._run("createdb", name)
        yield f"postgresql://warroom:{self.password}@127.0.0.1:{self.port}/{name}"
        self._run("dropdb", "--force", name)

    @property
    def environment(self):
        """The variables that lead PostgreSQL's own programs to this server."""
        return {"PGHOST": "127.0.0.1", "PGPORT": str(self.port), "PGUSER": "warroom", "PGPASSWORD": self.password}

    def _run(self, program, *arguments):
        command = [Path(INITDB).resolve().with_name(program), *arguments]
        env = self.environment | {"PGDATA": "data", "PATH": os.defpath}
        done = subprocess.run(command, cwd=self.folder, env=env, user=self.owner, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@contextmanager
def running_cluster():
    if INITDB is None:
        pytest.skip(MISSING)
    with tempfile.TemporaryDirectory(prefix="warroom-postgres-") as folder:
        cluster = Cluster(folder)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()
