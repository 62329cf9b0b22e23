"""Stretches of an NB campaign, played through the cogs."""

import re

HOUR, DAY = 3600, 86400


async def to_muster(cogs):
    """Everyone passes, and Ann attacks Bob."""
    await cogs.ann.do("gm resolve")
    await cogs.ann.do("nb attack", target="Bob")


async def to_battle(cogs):
    await to_muster(cogs)
    await cogs.bob.do("nb battlefield", fortification="0")
    await cogs.ann.do("nb army", cost=10)
    await cogs.bob.do("nb army", cost=10)
    await cogs.ann.do("gm resolve")


async def to_announcement(cogs, winner="Ann"):
    await to_battle(cogs)
    await cogs.ann.do("nb result", winner=winner)
    await cogs.ann.do("nb tally", survivors=5)
    await cogs.bob.do("nb tally", survivors=1)


def deadline(cogs):
    """Return the deadline in the status message, in seconds since 1970."""
    match = re.search(r"Deadline: <t:(\d+):f>", cogs.status())
    return match and int(match[1])


def hours_left(cogs):
    return deadline(cogs) and round((deadline(cogs) - cogs.env.now().timestamp()) / HOUR, 2)
