"""The floor, and timing things against it in alternation so that drift in the machine hits all alike."""

import inspect
import os
import sqlite3
import statistics
import time
from contextlib import asynccontextmanager
from itertools import count

from tests.support.service_harness import open_service

STATE = os.urandom(5000)
WARM_UP = 1000


class Floor:
    """One raw sqlite3 transaction on a 5 KB state: a select, two inserts and an update, in WAL and synced."""

    def __init__(self, folder):
        self.connection = sqlite3.connect(f"{folder}/floor.db", isolation_level=None)
        self.connection.executescript(
            """
            PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
            CREATE TABLE game (id INTEGER PRIMARY KEY, revision INTEGER, state BLOB);
            CREATE TABLE log (id INTEGER PRIMARY KEY, game INTEGER, command TEXT);
            CREATE TABLE outbox (id INTEGER PRIMARY KEY, game INTEGER, notice TEXT);
            INSERT INTO game VALUES (1, 0, '');
            """
        )
        # While its log is still growing, a transaction takes twice as long, which would flatter every ratio.
        for _ in range(WARM_UP):
            self()

    def __call__(self):
        run = self.connection.execute
        run("BEGIN IMMEDIATE")
        revision, _ = run("SELECT revision, state FROM game WHERE id = 1").fetchone()
        run("INSERT INTO log (game, command) VALUES (1, 'bid 3')")
        run("INSERT INTO outbox (game, notice) VALUES (1, 'Bob answered')")
        run("UPDATE game SET revision = ?, state = ? WHERE id = 1", (revision + 1, STATE))
        run("COMMIT")

    def now(self, tries=15):
        """Return its seconds at this moment. The first tries only bring it back into the processor's cache."""
        times = []
        for _ in range(tries):
            start = time.perf_counter()
            self()
            times.append(time.perf_counter() - start)
        return statistics.median(times[tries // 3 :])


async def medians(cases, rounds=20, each=50):
    """Return each case's median seconds. A case is a function, which may return the instant at which to stop timing."""
    times = {name: [] for name in cases}
    for _ in range(rounds):
        for name, case in cases.items():
            for _ in range(each):
                start = time.perf_counter()
                if inspect.isawaitable(result := case()):
                    result = await result
                times[name].append((result if type(result) is float else time.perf_counter()) - start)
    return {name: statistics.median(samples) for name, samples in times.items()}


class Bench:
    """What the cases of one run share. A `tiny` run only shows that they work."""

    def __init__(self, folder, tiny=False):
        self.folder, self.tiny, self.floor = folder, tiny, Floor(folder)
        self.timings = {}
        """All that the surveys have timed, in floors."""
        self._serials = count()

    def size(self, usual, tiny):
        return tiny if self.tiny else usual

    @asynccontextmanager
    async def service(self):
        """Yield the campaigns on a new database, whose log has grown to its full size as the floor's has."""
        async with open_service(f"sqlite:///{self.folder}/{next(self._serials)}.db") as service:
            for size in (5 * 2**20, 0):
                await service.store.save_draft(0, 0, 0, bytes(size))
            yield service
