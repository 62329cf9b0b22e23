"""Taking every trace of an account out of a campaign. Nothing else rewrites a stored revision."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.namesakes import Namesakes
from bot.campaigns.commands.people import tell_of_empty_seat, tell_of_lost_coordinator
from bot.campaigns.replies import said
from bot.campaigns.state.campaign import Campaign, Damaged, edited
from bot.campaigns.state.desk import Desk, UserId
from bot.campaigns.writing.operations import Remove, Rewrite
from bot.campaigns.writing.update import Update
from bot.store.erasures import mark_of
from bot.store.forgetting import Forgetting
from bot.store.queries import Revision, Store, Stored
from engine import saves
from engine.game import OVER

NOBODY = "Somebody"


class Erase(CampaignCommand, frozen=True):
    """The caller leaves, and was never here. Their faction stays, with all that it did, but not under their name."""

    by = "anyone"
    after_end = True

    async def apply(self, update: Update) -> str:
        desk, user = update.desk, update.caller.user
        if desk.computers and desk.names.keys() == {user}:
            # A practice would hold its channel with nobody to delete it.
            update.operation = Remove(said(f"{desk.name} is deleted: its only player has had their account erased."))
            return ""
        faction, coordinated = desk.seats.get(user), user in desk.coordinators
        history, namesakes = await history_without(update.store, update.campaign, user)
        update.operation = Rewrite(history)
        # Nothing of it can be taken back, so an undo goes on to the action before it.
        update.effects.automatic = True
        if user in desk.umpires and update.game.step != OVER:
            desk.erased_umpires.append(mark_of(user))
        _forget(desk, user, namesakes)
        game = saves.load(
            update.rules, _game_without(saves.save(update.game), user, namesakes), saves.shape(update.rules)
        )
        game.files.update(update.game.files)
        update.replace_game(game)
        if update.game.step == OVER:
            return ""
        if faction is not None:
            name = update.game.name(faction)
            update.effects.note(f"A member left {name}.")
            tell_of_empty_seat(update, faction, f"A member of {name} has had their account erased.")
        if coordinated:
            tell_of_lost_coordinator(update, "They have had their account erased.")
        return ""


async def history_without(store: Store, campaign: Campaign, user: UserId) -> tuple[list[Revision], Namesakes]:
    """Return a campaign's revisions as they would be had it never known somebody, and the names that change."""
    stored = [revision for revision in await store.revisions(campaign.id) if revision.number <= campaign.number]
    namesakes = await asyncio.to_thread(Namesakes, _readable(stored), user)
    for name in namesakes.renamed:
        await Forgetting(store.database).drop_drafts_naming(campaign.id, msgspec.json.encode(name)[1:-1])
    return await asyncio.to_thread(lambda: [_without(revision, user, namesakes) for revision in stored]), namesakes


def _readable(revisions: list[Revision]) -> Iterator[Campaign]:
    for revision in revisions:
        with suppress(Damaged):
            yield Campaign.decode(Stored(0, revision.number, revision.snapshot))


def _forget(desk: Desk, user: UserId, namesakes: Namesakes) -> None:
    seats = (desk.seats, desk.dormant, desk.left, desk.applications, desk.proxies, desk.stand_ins)
    for known in (*seats, desk.names, desk.alerts, desk.zones):
        known.pop(user, None)
    desk.coordinators = [other for other in desk.coordinators if other != user]
    desk.frozen = [other for other in desk.frozen if other != user]
    desk.umpires = [other for other in desk.umpires if other != user]
    desk.lists = {faction: link for faction, link in desk.lists.items() if link.by != user}
    for request in desk.applications.values():
        request.name = namesakes.name(request.name)


def _without(revision: Revision, user: UserId, namesakes: Namesakes) -> Revision:
    def cleared(data: Any) -> Any:
        return _unnamed(namesakes.in_record(data) if namesakes.renamed else data, user)

    happened = msgspec.json.decode(revision.record)
    if "personal" in happened:
        happened["personal"] = [letter for letter in happened["personal"] if letter[0] != user]
    if "frozen" in happened:
        happened["frozen"] = [other for other in happened["frozen"] if other != user]
    # What cannot be read may still hold the name, so it goes.
    snapshot = b""
    if next(_readable([revision]), None):
        snapshot = edited(
            revision.snapshot,
            lambda desk: _forget(desk, user, namesakes),
            lambda game: _game_without(game, user, namesakes),
        )
    entries = [msgspec.structs.replace(entry, reason=cleared(entry.reason)) for entry in revision.entries]
    return revision._replace(entries=entries, record=msgspec.json.encode(cleared(happened)), snapshot=snapshot)


def _game_without(saved: bytes, user: UserId, namesakes: Namesakes) -> bytes:
    """Return a game with the new names, and without the @mentions of an account that house rules may hold."""
    if not namesakes.renamed and f"{user}>".encode() not in saved:
        return saved
    game = msgspec.json.decode(saved)
    if "settings" in game:
        game["settings"] = _unnamed(game["settings"], user)
    return msgspec.json.encode(namesakes.in_game(game) if namesakes.renamed else game)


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
