"""Stretches of an NB campaign, played through the cogs."""

import re

HOUR, DAY = 3600, 86400


async def to_muster(club):
    """Everyone passes, and Ann attacks Bob."""
    await club.ann.do("gm resolve")
    await club.ann.do("nb attack", target="Bob")


async def to_battle(club):
    await to_muster(club)
    await club.bob.do("nb battlefield", fortification="0")
    await club.ann.do("nb army", cost=10)
    await club.bob.do("nb army", cost=10)
    await club.ann.do("gm resolve")


async def to_announcement(club, winner="Ann"):
    await to_battle(club)
    await club.ann.do("nb result", winner=winner)
    await club.ann.do("nb tally", survivors=5)
    await club.bob.do("nb tally", survivors=1)


def deadline(club):
    """Return the deadline in the status message, in seconds since 1970."""
    match = re.search(r"Deadline: <t:(\d+):f>", club.status())
    return match and int(match[1])


def hours_left(club):
    return deadline(club) and round((deadline(club) - club.env.now().timestamp()) / HOUR, 2)
