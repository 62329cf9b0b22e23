"""A campaign's agreed dates, kept in step as its server's scheduled events.

Discord takes no nonce for an event, and discord.py repeats a request that met a server error. So no event's id is
remembered: the server's events are listed, and a campaign knows its own by their description.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import discord

from bot.campaigns.commands.dates import EVENTS_PERMISSION
from bot.campaigns.screens.mail import NO_EVENTS, Agenda, EventNotes
from bot.courier.delivery import Delivery
from bot.courier.faults import is_permanent
from bot.times.moments import HOUR
from bot.times.pace import A_BATTLE
from bot.ui.embeds import fit
from bot.ui.rejections import log_rejection

LONGEST_NAME = 100
REST = HOUR
"""How long a refusal is left alone, since Discord bans for many."""
UNKNOWN_EVENT, FINISHED_EVENT = 10070, 180000
TROUBLES = {
    50001: EVENTS_PERMISSION,
    50013: EVENTS_PERMISSION,
    30038: "The server has 100 events already, which is Discord's limit.",
}
SCHEDULED, ACTIVE = discord.EventStatus.scheduled.value, discord.EventStatus.active.value


class Events:
    """Follows one delivery, and like it raises what is worth trying again."""

    def __init__(self, client: discord.Client, delivery: Delivery, now: int) -> None:
        self._client = client
        self._delivery = delivery
        self._progress = delivery.mail.progress
        self._now = now

    def is_behind(self) -> bool:
        notes, agenda = self._progress.events, self._delivery.mail.agenda
        if notes is None:
            return bool(agenda.battles)
        return notes.digest != agenda.digest or 0 < notes.retry_at <= self._now

    async def catch_up(self) -> None:
        mail = self._delivery.mail
        notes = self._progress.events = self._progress.events or EventNotes(mail.guild)
        # Saved first, so that whatever is made now is cleared away if the campaign is deleted.
        notes.digest = ""
        await self._delivery.save()
        try:
            await synchronise(self._client, mail.guild, mail.campaign, mail.agenda, self._now)
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise
            log_rejection(f"an event of campaign {mail.campaign}", error)
            if notes.warned != mail.agenda.since:
                trouble = TROUBLES.get(error.code, f"Discord refused one (error {error.code or error.status}).")
                await self._delivery.warn(f"{NO_EVENTS} {trouble}", mail.agenda.since)
            notes.warned, notes.retry_at = mail.agenda.since, self._now + REST
        else:
            notes.warned, notes.retry_at = None, 0
            self._progress.events = notes if mail.agenda.battles else None
        notes.digest = mail.agenda.digest
        await self._delivery.save()


async def synchronise(client: discord.Client, guild: int, campaign: int, agenda: Agenda, now: int) -> None:
    """Make a server's events match an agenda. After making any, look again for a repeat."""
    if await _mend(client, guild, campaign, agenda, now, may_create=True):
        await _mend(client, guild, campaign, agenda, now, may_create=False)


async def _mend(client: discord.Client, guild: int, campaign: int, agenda: Agenda, now: int, may_create: bool) -> bool:
    """Delete, edit and create events. Return whether any was missing."""
    assert client.user
    mark, http = f"Kept in step by Warroom: campaign {campaign}, battle ", client.http
    missing = {mark + battle: _fields(guild, agenda.channel, *entry) for battle, entry in agenda.battles.items()}
    for event in sorted(await http.get_scheduled_events(guild, False), key=lambda event: int(event["id"])):
        description = event.get("description") or ""
        is_ours = int(event.get("creator_id") or 0) == client.user.id and description.startswith(mark)
        if not is_ours or event["status"] not in (SCHEDULED, ACTIVE):
            continue
        changes = _changes(event, missing.get(description, {}))
        # An event that has begun cannot be scheduled again.
        is_kept = description in missing and not (event["status"] == ACTIVE and "scheduled_start_time" in changes)
        try:
            if not is_kept:
                await http.delete_scheduled_event(guild, event["id"])
            elif changes:
                await http.edit_scheduled_event(guild, event["id"], **changes)
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_EVENT, FINISHED_EVENT):
                raise
            is_kept = False
        if is_kept:
            del missing[description]
    missing = {name: fields for name, fields in missing.items() if agenda.battles[name.removeprefix(mark)][1] > now}
    for description, fields in missing.items() if may_create else ():
        await http.create_guild_scheduled_event(
            guild,
            description=description,
            entity_type=discord.EntityType.external.value,
            privacy_level=discord.PrivacyLevel.guild_only.value,
            **fields,
        )
    return bool(missing)


def _fields(guild: int, channel: int, title: str, at: int) -> dict[str, Any]:
    return {
        "name": fit(title, LONGEST_NAME),
        "scheduled_start_time": datetime.fromtimestamp(at, UTC).isoformat(),
        "scheduled_end_time": datetime.fromtimestamp(at + A_BATTLE, UTC).isoformat(),
        "entity_metadata": {"location": f"https://discord.com/channels/{guild}/{channel}"},
    }


def _changes(event: Mapping[str, Any], wanted: Mapping[str, Any]) -> dict[str, Any]:
    def differs(name: str) -> bool:
        if name.endswith("_time"):
            return not event.get(name) or datetime.fromisoformat(event[name]) != datetime.fromisoformat(wanted[name])
        return bool(event.get(name) != wanted[name])

    return {name: value for name, value in wanted.items() if differs(name)}
