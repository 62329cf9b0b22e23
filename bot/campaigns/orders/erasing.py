"""Taking every trace of an account out of a campaign. Nothing else rewrites a stored revision."""

import asyncio
from typing import Any

import msgspec

from bot.campaigns.campaign import with_desk_changed
from bot.campaigns.desk import Desk, UserId
from bot.campaigns.orders.base import Order
from bot.campaigns.orders.people import tell_of_empty_seat, tell_of_lost_coordinator
from bot.campaigns.replies import said
from bot.campaigns.sitting import Sitting
from bot.store.queries import Revision
from engine.game import OVER

NOBODY = "Somebody"


class Erase(Order, frozen=True):
    """The caller leaves, and was never here. Their faction stays, with all that it did."""

    by = "anyone"
    after_end = True

    async def apply(self, sitting: Sitting) -> str:
        desk, user = sitting.desk, sitting.caller.user
        if desk.computers and desk.names.keys() == {user}:
            # A practice names its faction after the learner, and would hold its channel with nobody to delete it.
            sitting.farewell = said(f"{desk.name} is deleted: its only player has had their account erased.")
            return ""
        faction, coordinated = desk.seats.get(user), user in desk.coordinators
        _forget(desk, user)
        stored = (await sitting.store.revisions(sitting.campaign.id))[: sitting.campaign.number]
        sitting.revisions = await asyncio.to_thread(lambda: [_without(revision, user) for revision in stored])
        if sitting.game.step == OVER:
            return ""
        if faction is not None:
            name = sitting.game.name(faction)
            sitting.table.note(f"A member left {name}.")
            tell_of_empty_seat(sitting, faction, f"A member of {name} has had their account erased.")
        if coordinated:
            tell_of_lost_coordinator(sitting, "They have had their account erased.")
        return ""


def _forget(desk: Desk, user: UserId) -> None:
    seats = (desk.seats, desk.dormant, desk.left, desk.applications, desk.proxies)
    for known in (*seats, desk.names, desk.alerts, desk.zones):
        known.pop(user, None)
    desk.coordinators = [other for other in desk.coordinators if other != user]
    desk.frozen = [other for other in desk.frozen if other != user]


def _without(revision: Revision, user: UserId) -> Revision:
    entries, record = revision.entries, revision.record
    digits = str(user).encode()
    if entries and digits in entries:
        entries = msgspec.json.encode(_unnamed(msgspec.json.decode(entries), user))
    if digits in record:
        happened = msgspec.json.decode(record)
        if "personal" in happened:
            happened["personal"] = [letter for letter in happened["personal"] if letter[0] != user]
        if "frozen" in happened:
            happened["frozen"] = [other for other in happened["frozen"] if other != user]
        record = msgspec.json.encode(_unnamed(happened, user))
    snapshot = with_desk_changed(revision.snapshot, lambda desk: _forget(desk, user))
    return revision._replace(entries=entries, record=record, snapshot=snapshot)


def _unnamed(data: Any, user: UserId) -> Any:
    """Return part of a record without the Person spans, and the typed @mentions, of one account."""
    match data:
        case {"type": "person", "user": person} if person == user:
            return NOBODY
        case dict():
            return {key: _unnamed(value, user) for key, value in data.items()}
        case list():
            return [_unnamed(value, user) for value in data]
        case str():
            return data.replace(f"<@{user}>", NOBODY).replace(f"<@!{user}>", NOBODY)
    return data
