"""Giving up a seat, losing one, and who coordinates."""

from collections.abc import Iterator
from typing import Literal

from bot.campaigns.commands.base import CampaignCommand, pick_faction
from bot.campaigns.commands.joining import end_absence, require_unseated, seat
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import UserId
from bot.campaigns.writing.update import Update
from engine import roster
from engine.audiences import COORDINATORS, EVERYONE
from engine.fields import Field
from engine.game import SETUP, FactionId
from engine.prompts import Answers
from engine.refusal import NotAllowed, OutOfRange, Refusal
from engine.reports import Report, Span

MOST_COORDINATORS = 10


class Leave(CampaignCommand, frozen=True):
    by = "member"
    after_end = True

    async def apply(self, update: Update) -> str:
        name = update.game.name(update.faction)
        if update.campaign.running:
            last = update.desk.members(update.faction) == [update.caller.user]
            stays = "It stays in the campaign, and you will need consent to come back."
            facts = ("leave", update.faction, last, update.campaign.is_frozen(update.faction))
            update.confirm(f"Leave {name}?", stays, *[_when_empty(update, update.faction)] * last, facts=facts)
        unseat(update, update.caller.user, "has left")
        return f"You have left {name}."


class HandOver(CampaignCommand, frozen=True):
    """Make somebody else the faction's leader, and leave it unless `stay` is set."""

    user: UserId
    name: str
    stay: bool = False

    by = "leader"

    async def apply(self, update: Update) -> str:
        desk, faction, giver = update.desk, update.faction, update.caller.user
        if self.user == giver:
            raise Refusal("You lead it already. Name somebody else.")
        desk.names[self.user] = self.name
        if desk.seats.get(self.user) != faction:
            require_unseated(update, self.user)
            seat(update, self.user, faction)
        name = update.game.name(faction)
        outcome = f"They will lead it, and you will {'stay' if self.stay else 'leave'}."
        update.confirm(f"Hand {name} to {self.name}?", outcome, facts=("hand over", faction))
        desk.seats = {self.user: faction, **desk.seats}
        if not self.stay:
            desk.left[giver] = desk.seats.pop(giver)
        end_absence(update, faction)
        update.proclaim("🤝 A faction changes hands", (update.desk.person(self.user), f" now leads {name}."))
        return f"{self.name} now leads {name}."


class Dismiss(CampaignCommand, frozen=True):
    """Remove a member, as their leader or as the coordinator."""

    user: UserId

    by = "anyone"

    async def apply(self, update: Update) -> str:
        desk, caller = update.desk, update.caller.user
        if self.user not in desk.seats:
            raise Refusal("They are not in a faction of this campaign.")
        if caller not in desk.coordinators and caller != desk.members(desk.seats[self.user])[0]:
            raise NotAllowed("Only their faction's leader, or the coordinator, can remove them.")
        faction = desk.seats[self.user]
        name = update.game.name(faction)
        if update.campaign.running and desk.members(faction) == [self.user]:
            facts = ("dismiss", faction, update.campaign.is_frozen(faction))
            update.confirm(f"Leave {name} with no player?", _when_empty(update, faction), facts=facts)
        unseat(update, self.user, "has been removed from")
        update.write_to(self.user, Report(EVERYONE, desk.name, [f"You have been removed from {name}."]))
        return f"They are out of {name}, and can no longer see its secrets."


class Departed(CampaignCommand, frozen=True):
    """The courier has found that somebody has left the server."""

    user: UserId

    by = "anyone"
    after_end = True

    async def apply(self, update: Update) -> str:
        desk = update.desk
        if self.user in desk.seats:
            unseat(update, self.user, "is no longer in this server, and so has left")
        if self.user in desk.coordinators:
            desk.coordinators.remove(self.user)
            tell_of_lost_coordinator(update, desk.person(self.user), " is no longer in this server.")
        return ""


class Retire(CampaignCommand, frozen=True):
    faction: str

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield pick_faction(campaign)

    async def apply(self, update: Update) -> str:
        faction = update.game.find(self.faction)
        name = update.game.name(faction)
        if update.desk.computers and update.desk.seats.get(update.caller.user) == faction:
            raise Refusal("That is your own faction. To stop practising, use /gm delete.")
        roster.retire(update.rules, update.effects, faction)
        update.confirm(f"Retire {name}?", "It leaves the campaign with all that it owns.", facts=("retire", faction))
        reseat(update)
        update.effects.note(f"{name} retired.")
        update.proclaim("🏳️ A faction retires", f"{name} has left the campaign.")
        return f"{name} has retired."


class Appoint(CampaignCommand, frozen=True):
    user: UserId
    name: str
    change: Literal["add", "replace", "remove"] = "add"

    by = "admin"
    after_end = True

    async def apply(self, update: Update) -> str:
        desk = update.desk
        others = [] if self.change == "replace" else [user for user in desk.coordinators if user != self.user]
        coordinators = others if self.change == "remove" else [*others, self.user]
        if not coordinators:
            raise Refusal("A campaign needs a coordinator. Add another first, or replace this one.")
        if len(coordinators) > MOST_COORDINATORS:
            raise OutOfRange(f"A campaign can have {MOST_COORDINATORS} coordinators at most.")
        if set(coordinators) == set(desk.coordinators):
            raise Refusal("That would leave the coordinators as they are.")
        desk.coordinators, desk.names[self.user] = coordinators, self.name
        desk.proxies = {user: factions for user, factions in desk.proxies.items() if user in coordinators}
        sight = ["An umpire sees everything, and can never play in this campaign."] * update.game.has_umpire
        update.proclaim(
            "📋 The campaign is now coordinated by", *((update.desk.person(user),) for user in coordinators), *sight
        )
        return "The coordinators have changed."


def unseat(update: Update, user: UserId, how: str) -> None:
    """Take somebody's seat. During set-up a faction goes with its last member; afterwards it stays."""
    desk, faction = update.desk, update.desk.seats.pop(user)
    name = update.game.name(faction)
    update.effects.note(f"A member left {name}.")
    if update.game.step == SETUP and not desk.members(faction):
        roster.retire(update.rules, update.effects, faction)
        reseat(update)
    elif update.campaign.running:
        desk.left[user] = faction
        tell_of_empty_seat(update, faction, desk.person(user), f" {how} {name}.")


def tell_of_empty_seat(update: Update, faction: FactionId, *news: Span) -> None:
    update.proclaim("🚪 A seat is empty", news)
    if update.desk.members(faction):
        return
    lines = ["Use /gm people seat to give it a player, or /gm people retire."]
    if update.campaign.running:
        lines.insert(0, _when_empty(update, faction))
        if not update.campaign.is_frozen(faction):
            update.rules.withdraw(update.game, faction, update.effects)
            # Whether there was anything to drop is a secret, so this counts as a move either way.
            update.effects.is_move = True
    update.effects.tell(Report(COORDINATORS, f"{update.game.name(faction)} has no members", lines))


def _when_empty(update: Update, faction: FactionId) -> str:
    if update.campaign.is_frozen(faction):
        return "Its frozen answer stands. After that, its defaults apply at once."
    then = "the umpire runs it" if update.game.has_umpire else "its defaults apply at once"
    return f"Any secret answer or open offer of its own is dropped, and {then}."


def tell_of_lost_coordinator(update: Update, *news: Span) -> None:
    advice = "" if update.desk.coordinators else " A server admin can appoint another, with /gm people coordinator."
    update.proclaim("📋 A coordinator has gone", (*news, advice))


def reseat(update: Update) -> None:
    """Make the seats fit the game's factions, after some have gone or come back."""
    desk, factions = update.desk, update.game.factions
    for user, faction in list(desk.seats.items()):
        if faction not in factions:
            desk.dormant[user] = desk.seats.pop(user)
            again = " It enters again when the round is announced." * (user in desk.applications)
            update.write_to(user, Report(EVERYONE, desk.name, [f"Your faction is no longer in the campaign.{again}"]))
    for user, faction in list(desk.dormant.items()):
        if faction in factions and desk.seats.setdefault(user, desk.dormant.pop(user)) == faction:
            update.write_to(
                user, Report(EVERYONE, desk.name, [f"{factions[faction].name} is back, and so is your seat."])
            )
    desk.away = [faction for faction in desk.away if faction in factions]
    desk.applications = {
        user: request for user, request in desk.applications.items() if request.faction in (None, *factions)
    }
