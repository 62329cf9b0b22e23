"""The environment, with .env in the working folder behind it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values, set_key

from bot.privately import keep_private
from engine.refusal import Refusal

ENV_FILE = Path(".env")


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///warroom.db", repr=False)
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    api_url: str = ""
    gateway_url: str = ""
    backup_days: int = 7

    @classmethod
    def load(cls) -> "Settings":
        keep_private(ENV_FILE)
        saved = dotenv_values(ENV_FILE, encoding="utf-8-sig")

        def get(name: str) -> str:
            return (os.environ.get(name) or saved.get(name) or "").strip()

        try:
            count = int(get("SHARD_COUNT")) if get("SHARD_COUNT") else None
            ids = [int(shard) for shard in get("SHARD_IDS").replace(",", " ").split()] or None
        except ValueError as error:
            raise Refusal("SHARD_COUNT must be a number, and SHARD_IDS numbers such as 0,1.") from error
        if (count is not None and count < 1) or not all(0 <= shard < (count or 0) for shard in ids or ()):
            raise Refusal("SHARD_COUNT must be at least 1, and above each of the SHARD_IDS.")
        days = get("BACKUP_DAYS") or str(cls.backup_days)
        if not (days.isdecimal() and len(days) <= 4):
            raise Refusal("BACKUP_DAYS must be a number of days up to 9999, or 0 for no daily backups.")
        database, addresses = (
            get("DATABASE_URL") or cls.database_url,
            (get("DISCORD_API_URL"), get("DISCORD_GATEWAY_URL")),
        )
        return cls(get("DISCORD_TOKEN"), database, count, ids, *addresses, int(days))


def save_token(token: str) -> None:
    """Write the token to .env, which only its owner may read."""
    ENV_FILE.touch(mode=0o600)
    keep_private(ENV_FILE)
    set_key(ENV_FILE, "DISCORD_TOKEN", token)
