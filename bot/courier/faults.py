"""What can go wrong on the way to Discord, and what a coordinator can do about it."""

from collections.abc import Awaitable

import discord

from bot.ui.rejections import UNKNOWN_MESSAGE, log_rejection

CANNOT_DM = (50007, 50278)
UNKNOWN_MEMBER, QUARANTINED, TOO_MANY_EDITS = 10007, 20026, 30046
OUT_OF_REACH = (10003, 50001)
PASSING = (20016, 20028, 20029, 40003, 40004, 40333)
"""Slow mode, a channel's or server's write limit, DMs opened too fast, sending disabled for now, and Cloudflare."""
PERMISSIONS = "It needs View Channel, Send Messages (in Threads too), Embed Links and Attach Files there."
TROUBLES = {
    10003: "Its channel is gone. Use /gm move in the channel that should replace it.",
    50001: f"Warroom cannot see its channel. {PERMISSIONS} In a private thread, mention Warroom to add it.",
    50013: f"Warroom lacks a permission in its channel. {PERMISSIONS}",
    50083: "Its thread is archived and locked. Unlock it, or use /gm move in another channel.",
    160005: "Its thread is locked. Unlock it, or use /gm move in another channel.",
    200000: "AutoMod blocked a post. Check the server's rules against the campaign's names and stories.",
}


def is_permanent(error: discord.HTTPException) -> bool:
    """Tell whether trying again would be futile. A 403 without a code is from something in front of Discord."""
    return error.status in (400, 403, 404, 413) and error.code not in PASSING and (error.status, error.code) != (403, 0)


async def ignore_permanent_failure(request: Awaitable[object], what: str) -> None:
    """Make a request about an old message, which nobody will miss if it can never succeed."""
    try:
        await request
    except discord.HTTPException as error:
        if not is_permanent(error):
            raise
        if error.code != UNKNOWN_MESSAGE:
            log_rejection(what, error)


def trouble_of(error: discord.HTTPException) -> str:
    return TROUBLES.get(error.code, f"Discord refused a post (error {error.code or error.status}).")
