"""What can go wrong on the way to Discord, and what a coordinator can do about it."""

from collections.abc import Awaitable

import aiohttp
import discord

CANNOT_DM = (50007, 50278)
UNKNOWN_MEMBER, TOO_MANY_EDITS, OPENING_DMS_TOO_FAST = 10007, 30046, 40003
PERMISSIONS = "It needs View Channel, Send Messages (in Threads too), Embed Links and Attach Files there."
TROUBLES = {
    10003: "Its channel is gone. Use /gm move in the channel that should replace it.",
    50001: f"Warroom cannot see its channel. {PERMISSIONS}",
    50013: f"Warroom lacks a permission in its channel. {PERMISSIONS}",
    50083: "Its thread is archived and locked. Unlock it, or use /gm move in another channel.",
    160005: "Its thread is locked. Unlock it, or use /gm move in another channel.",
    200000: "AutoMod blocked a post. Check the server's rules against the campaign's names and stories.",
}
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


def is_permanent(error: discord.HTTPException) -> bool:
    """Tell whether trying again would be futile."""
    return error.status in (400, 403, 404, 413) and error.code != OPENING_DMS_TOO_FAST


async def unless_futile(request: Awaitable[object]) -> None:
    """Make a request that nobody will miss if it can never succeed."""
    try:
        await request
    except discord.HTTPException as error:
        if not is_permanent(error):
            raise


def trouble_of(error: discord.HTTPException) -> str:
    return TROUBLES.get(error.code, f"Discord refused a post (error {error.code}).")
