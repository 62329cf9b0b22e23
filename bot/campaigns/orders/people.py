"""Giving up a seat, losing one, and who coordinates."""

from collections.abc import Iterator
from typing import Literal

from bot.campaigns.campaign import Campaign
from bot.campaigns.desk import UserId
from bot.campaigns.orders.base import Order, pick_faction
from bot.campaigns.orders.joining import end_absence, require_unseated, seat
from bot.campaigns.replies import Caller
from bot.campaigns.sitting import Sitting
from engine import roster
from engine.audiences import COORDINATORS, EVERYONE
from engine.fields import Field
from engine.game import SETUP, FactionId
from engine.prompts import Answers
from engine.refusal import Refusal
from engine.reports import Report, Span

MOST_COORDINATORS = 10


class Leave(Order, frozen=True):
    by = "member"
    after_end = True

    async def apply(self, sitting: Sitting) -> str:
        name = sitting.game.name(sitting.faction)
        if sitting.campaign.running:
            last = sitting.desk.members(sitting.faction) == [sitting.caller.user]
            stays = "It stays in the campaign, and you will need consent to come back."
            sitting.confirm(f"Leave {name}?", stays, *[_when_empty(sitting, sitting.faction)] * last)
        unseat(sitting, sitting.caller.user, "has left")
        return f"You have left {name}."


class HandOver(Order, frozen=True):
    """Make somebody else the faction's leader, and leave it unless `stay` is set."""

    user: UserId
    name: str
    stay: bool = False

    by = "leader"

    async def apply(self, sitting: Sitting) -> str:
        desk, faction, giver = sitting.desk, sitting.faction, sitting.caller.user
        if self.user == giver:
            raise Refusal("You lead it already. Name somebody else.")
        desk.names[self.user] = self.name
        if desk.seats.get(self.user) != faction:
            require_unseated(sitting, self.user)
            seat(sitting, self.user, faction)
        name = sitting.game.name(faction)
        sitting.confirm(
            f"Hand {name} to {self.name}?", f"They will lead it, and you will {'stay' if self.stay else 'leave'}."
        )
        desk.seats = {self.user: faction, **desk.seats}
        if not self.stay:
            desk.left[giver] = desk.seats.pop(giver)
        end_absence(sitting, faction)
        sitting.proclaim("🤝 A faction changes hands", (sitting.desk.person(self.user), f" now leads {name}."))
        return f"{self.name} now leads {name}."


class Dismiss(Order, frozen=True):
    """Remove a member, as their leader or as the coordinator."""

    user: UserId

    by = "anyone"

    async def apply(self, sitting: Sitting) -> str:
        desk, caller = sitting.desk, sitting.caller.user
        if self.user not in desk.seats:
            raise Refusal("They are not in a faction of this campaign.")
        if caller not in desk.coordinators and caller != desk.members(desk.seats[self.user])[0]:
            raise Refusal("Only their faction's leader, or the coordinator, can remove them.")
        faction = desk.seats[self.user]
        name = sitting.game.name(faction)
        if sitting.campaign.running and desk.members(faction) == [self.user]:
            sitting.confirm(f"Leave {name} with no player?", _when_empty(sitting, faction))
        unseat(sitting, self.user, "has been removed from")
        sitting.write_to(self.user, Report(EVERYONE, desk.name, [f"You have been removed from {name}."]))
        return f"They are out of {name}, and can no longer see its secrets."


class Departed(Order, frozen=True):
    """The courier has found that somebody has left the server."""

    user: UserId

    by = "anyone"
    after_end = True

    async def apply(self, sitting: Sitting) -> str:
        desk = sitting.desk
        if self.user in desk.seats:
            unseat(sitting, self.user, "is no longer in this server, and so has left")
        if self.user in desk.coordinators:
            desk.coordinators.remove(self.user)
            tell_of_lost_coordinator(sitting, desk.person(self.user), " is no longer in this server.")
        return ""


class Retire(Order, frozen=True):
    faction: str

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield pick_faction(campaign)

    async def apply(self, sitting: Sitting) -> str:
        faction = sitting.game.find(self.faction)
        name = sitting.game.name(faction)
        if sitting.desk.computers and sitting.desk.seats.get(sitting.caller.user) == faction:
            raise Refusal("That is your own faction. To stop practising, use /gm delete.")
        roster.retire(sitting.rules, sitting.table, faction)
        sitting.confirm(f"Retire {name}?", "It leaves the campaign with all that it owns.")
        reseat(sitting)
        sitting.table.note(f"{name} retired.")
        sitting.proclaim("🏳️ A faction retires", f"{name} has left the campaign.")
        return f"{name} has retired."


class Appoint(Order, frozen=True):
    user: UserId
    name: str
    change: Literal["add", "replace", "remove"] = "add"

    by = "admin"
    after_end = True

    async def apply(self, sitting: Sitting) -> str:
        desk = sitting.desk
        others = [] if self.change == "replace" else [user for user in desk.coordinators if user != self.user]
        coordinators = others if self.change == "remove" else [*others, self.user]
        if not coordinators:
            raise Refusal("A campaign needs a coordinator. Add another first, or replace this one.")
        if len(coordinators) > MOST_COORDINATORS:
            raise Refusal(f"A campaign can have {MOST_COORDINATORS} coordinators at most.")
        if set(coordinators) == set(desk.coordinators):
            raise Refusal("That would leave the coordinators as they are.")
        desk.coordinators, desk.names[self.user] = coordinators, self.name
        desk.proxies = {user: factions for user, factions in desk.proxies.items() if user in coordinators}
        sitting.proclaim(
            "📋 The campaign is now coordinated by", *((sitting.desk.person(user),) for user in coordinators)
        )
        return "The coordinators have changed."


def unseat(sitting: Sitting, user: UserId, how: str) -> None:
    """Take somebody's seat. During set-up a faction goes with its last member; afterwards it stays."""
    desk, faction = sitting.desk, sitting.desk.seats.pop(user)
    name = sitting.game.name(faction)
    sitting.table.note(f"A member left {name}.")
    if sitting.game.step == SETUP and not desk.members(faction):
        roster.retire(sitting.rules, sitting.table, faction)
        reseat(sitting)
    elif sitting.campaign.running:
        desk.left[user] = faction
        tell_of_empty_seat(sitting, faction, desk.person(user), f" {how} {name}.")


def tell_of_empty_seat(sitting: Sitting, faction: FactionId, *news: Span) -> None:
    sitting.proclaim("🚪 A seat is empty", news)
    if sitting.desk.members(faction):
        return
    lines = ["Use /gm people seat to give it a player, or /gm people retire."]
    if sitting.campaign.running:
        lines.insert(0, _when_empty(sitting, faction))
        if not sitting.campaign.is_frozen(faction):
            sitting.rules.withdraw(sitting.game, faction, sitting.table)
            # Whether there was anything to drop is a secret, so this counts as a move either way.
            sitting.moved = True
    sitting.table.tell(Report(COORDINATORS, f"{sitting.game.name(faction)} has no members", lines))


def _when_empty(sitting: Sitting, faction: FactionId) -> str:
    if sitting.campaign.is_frozen(faction):
        return "Its frozen answer stands. After that, its defaults apply at once."
    return "Any secret answer or open offer of its own is dropped, and its defaults apply at once."


def tell_of_lost_coordinator(sitting: Sitting, *news: Span) -> None:
    advice = "" if sitting.desk.coordinators else " A server admin can appoint another, with /gm people coordinator."
    sitting.proclaim("📋 A coordinator has gone", (*news, advice))


def reseat(sitting: Sitting) -> None:
    """Make the seats fit the game's factions, after some have gone or come back."""
    desk, factions = sitting.desk, sitting.game.factions
    for user, faction in list(desk.seats.items()):
        if faction not in factions:
            desk.dormant[user] = desk.seats.pop(user)
            again = " It enters again when the round is announced." * (user in desk.applications)
            sitting.write_to(user, Report(EVERYONE, desk.name, [f"Your faction is no longer in the campaign.{again}"]))
    for user, faction in list(desk.dormant.items()):
        if faction in factions and desk.seats.setdefault(user, desk.dormant.pop(user)) == faction:
            sitting.write_to(
                user, Report(EVERYONE, desk.name, [f"{factions[faction].name} is back, and so is your seat."])
            )
    desk.away = [faction for faction in desk.away if faction in factions]
    desk.applications = {
        user: request for user, request in desk.applications.items() if request.faction in (None, *factions)
    }
