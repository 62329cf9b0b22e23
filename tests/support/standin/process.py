"""The real `warroom` command as a child process, which can reach nothing but loopback."""

import asyncio
import os
import sys
from pathlib import Path

from tests.support.standin.guard.sitecustomize import ALARM, ON_GUARD
from tests.support.standin.rest import API
from tests.support.standin.world import LONGEST_WAIT, until

WARROOM = Path(sys.executable).with_name("warroom")
GUARD = Path(__file__).with_name("guard")


class Process:
    """One bot, which can be started again and again. With a shard, it runs that one of two."""

    def __init__(self, discord, folder, database_url, shard=None, command=(WARROOM,)):
        self._discord, self._folder, self._command, self._shard = discord, folder, command, shard or 0
        self._log = Path(folder, f"shard-{self._shard}.log")
        self._child = None
        self.environment = {
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(GUARD),
            "DISCORD_TOKEN": discord.token,
            "DISCORD_API_URL": f"http://{discord.address}{API}",
            "DISCORD_GATEWAY_URL": f"ws://{discord.address}/gateway",
            "DATABASE_URL": database_url,
            **({} if shard is None else {"SHARD_COUNT": "2", "SHARD_IDS": str(shard)}),
        }

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    @property
    def pid(self):
        return self._child.pid

    async def launch(self):
        with self._log.open("a") as log:
            self._child = await asyncio.create_subprocess_exec(
                *self._command,
                cwd=self._folder,
                env=self.environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        """Launch it, and wait until it is on the gateway."""
        sessions = self._discord.gateway.sessions
        sessions.pop(self._shard, None)
        await self.launch()
        await until(lambda: self._shard in sessions or self._child.returncode is not None)
        assert self._child.returncode is None, self.log

    def terminate(self):
        self._child.terminate()

    async def exit_status(self):
        return await asyncio.wait_for(self._child.wait(), LONGEST_WAIT)

    async def kill(self):
        if self._child and self._child.returncode is None:
            self._child.kill()
            await self._child.wait()

    def check_log(self):
        assert ON_GUARD in self.log
        for unwanted in (ALARM, self._discord.token, "Incident", "never retrieved"):
            assert unwanted not in self.log, self.log
