"""What Discord would not take, put in words that are safe to log."""

from collections.abc import Iterator
from typing import Any

import aiohttp
import discord

from bot.incidents import log

DROPPED = (aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, *DROPPED)
UNKNOWN_MESSAGE = 10008


def describe(error: BaseException) -> str:
    """Name a fault without its message, which may hold a token or quote what was sent."""
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    # discord.py's public text runs each field's path together with its message.
    fields = _faulty_fields(getattr(error, "_errors", None) or {})
    return ", ".join([f"status {error.status}", f"code {error.code}", *fields])


def log_rejection(what: str, error: BaseException) -> None:
    log.warning("Discord did not take %s (%s).", what, describe(error))


def _faulty_fields(errors: dict[str, Any], *path: str) -> Iterator[str]:
    for key, inner in errors.items():
        if key == "_errors":
            yield from (f"{'.'.join(path) or 'body'} {fault.get('code')}" for fault in inner)
        elif isinstance(inner, dict):
            yield from _faulty_fields(inner, *path, key)
