"""Getting a battle fought: its date, and postponing, forfeiting or voiding it."""

from collections.abc import Iterator

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.clock import require_ahead
from bot.campaigns.commands.preferences import FactionCommand
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import BattleDate
from bot.campaigns.writing.timekeeping import restart_clock
from bot.campaigns.writing.update import Update
from bot.times import moments
from engine import forfeits
from engine.audiences import PUBLIC, only
from engine.contract import Fixture
from engine.fields import Field, Pick, Text
from engine.foresight import foresee
from engine.game import COORDINATOR, FactionId
from engine.names import clean_reason, find
from engine.prompts import Answers, reason_field
from engine.refusal import Ambiguous, Refusal
from engine.reports import Moment, Report

FORFEITING = "It counts as not turning up, and may give the other side the win. Nothing is refunded."


class ProposeDate(CampaignCommand, frozen=True):
    when: str
    battle: str | None = None

    by = "anyone"

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        zone = campaign.desk.zones.get(caller.user, campaign.desk.zone)
        hint = (
            f"Sat 2pm, or 15 Jan 19:30. In {zone} unless you say." if zone else "With your zone: Sat 2pm Europe/London"
        )
        yield Text("when", "When shall you fight?", moments.LONGEST_TIME, hint=hint)

    async def apply(self, update: Update) -> str:
        desk, actor = update.desk, _actor(update)
        fixture = _fixture(update, self.battle, actor)
        at = desk.read_moment(self.when, update.caller.user, update.now)
        require_ahead(at, update.now)
        desk.dates[fixture.id] = BattleDate(at, [actor])
        update.effects.note(f"{update.game.name(actor)} proposed a date for {fixture.title}.")
        proposal = (f"{update.game.name(actor)} proposes ", Moment(at), f" for {fixture.title}.")
        for faction in fixture.factions:
            if faction != actor:
                update.effects.tell(Report(only(faction), "📅 A date is proposed", [proposal]))
                update.effects.invite(faction)
        return "Your date has gone to the other side."


class AcceptDate(CampaignCommand, frozen=True):
    """`at` is the date that was seen, so that a button cannot accept a later proposal."""

    battle: str | None = None
    at: int | None = None

    by = "member"

    async def apply(self, update: Update) -> str:
        fixture = _fixture(update, self.battle, update.faction)
        date = update.desk.dates.get(fixture.id)
        if date is None or self.at not in (None, date.at):
            raise Refusal("That date is not on offer. Propose one with /battle date.")
        if update.faction in date.accepted:
            raise Refusal("You have already said yes to that date.")
        date.accepted.append(update.faction)
        update.effects.note(f"{update.game.name(update.faction)} accepted the date for {fixture.title}.")
        if not date.agreed and set(fixture.factions[:2]) <= set(date.accepted):
            date.agreed = True
            update.proclaim("📅 The date is set", (f"{fixture.title}: ", Moment(date.at), "."))
            if fixture.ready and update.desk.pace:
                restart_clock(update.campaign, update.now)
        return "The date is agreed." if date.agreed else "You have said yes to the date."


class Postpone(CampaignCommand, frozen=True):
    """Drop a battle's date, and give its step the full time again."""

    battle: str | None = None

    by = "anyone"

    async def apply(self, update: Update) -> str:
        desk, actor = update.desk, _actor(update)
        fixture = _fixture(update, self.battle, actor)
        # A player can postpone only what was agreed, or one could hold the deadline off for ever.
        date = desk.dates.pop(fixture.id, None)
        if update.caller.user not in desk.coordinators and not (date and date.agreed):
            raise Refusal("No date has been agreed. Propose one with /battle date, or ask the coordinator to postpone.")
        update.effects.alerted += fixture.factions
        if desk.pace:
            restart_clock(update.campaign, update.now)
        news = f"{update.game.name(actor)} has postponed {fixture.title}. Propose a new date with /battle date."
        update.proclaim("📅 Postponed", news)
        return "The battle is postponed."


class Forfeit(FactionCommand, frozen=True):
    battle: str | None = None

    async def apply(self, update: Update) -> str:
        faction = self.subject(update)
        fixture, name = _fixture(update, self.battle, faction), update.game.name(faction)
        rules, lines = update.rules, [FORFEITING]
        is_own = faction in update.desk.factions_of(update.caller.user)
        facts: tuple[object, ...] = ("forfeit", faction, fixture.id, fixture.factions, fixture.reported, is_own)
        if is_own:
            losses = foresee(rules, update.game, faction, lambda trial: forfeits.impose(rules, trial, fixture, faction))
            lines += (loss.text for loss in losses)
            facts += tuple(loss.facts or loss.text for loss in losses)
            account = forfeits.offer(rules, update.effects, fixture, faction)
        else:
            lines += ["What has been reported of it may be discarded."] * fixture.reported
            account = forfeits.impose(rules, update.effects, fixture, faction, ", by order of the coordinator")
        update.confirm(f"{name} forfeits {fixture.title}?", *lines, facts=facts)
        return account


class Void(CampaignCommand, frozen=True):
    reason: str
    battle: str | None = None

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield reason_field()

    async def apply(self, update: Update) -> str:
        fixture, reason = _fixture(update, self.battle, COORDINATOR), clean_reason(self.reason)
        outcome = "It will not be fought, and anything that it cost goes back."
        update.confirm(f"Void {fixture.title}?", outcome, facts=("void", fixture.id, fixture.factions))
        account = f"{fixture.title} is void, and anything that it cost has gone back."
        update.effects.note(account)
        update.proclaim("🚫 A battle is voided", account, f"Reason: {reason}")
        update.rules.void(update.game, fixture, update.effects)
        return account


def pick_battle(campaign: Campaign) -> Pick:
    return Pick(
        "battle", "Which battle?", {fixture.title: "" for fixture in campaign.rules.fixtures(campaign.game, PUBLIC)}
    )


def _actor(update: Update) -> FactionId:
    """Return the caller's faction if it has a battle to fight, and otherwise the coordinator if they are one."""
    faction = update.desk.seats.get(update.caller.user)
    if faction is not None and any(
        faction in fixture.factions for fixture in update.rules.fixtures(update.game, PUBLIC)
    ):
        return faction
    if update.caller.user not in update.desk.coordinators:
        raise Refusal("You have no battle to fight just now.")
    return COORDINATOR


def _fixture(update: Update, text: str | None, actor: FactionId) -> Fixture:
    fixtures = [
        fixture for fixture in update.rules.fixtures(update.game, PUBLIC) if actor in (COORDINATOR, *fixture.factions)
    ]
    if not fixtures:
        raise Refusal(f"{update.game.name(actor)} has no battle waiting to be fought.")
    if text is not None:
        by_id = {fixture.id: fixture for fixture in fixtures}
        return by_id.get(text) or find(text, {fixture.title: fixture for fixture in fixtures}, "battle")
    if len(fixtures) > 1:
        raise Ambiguous(f"There are {len(fixtures)} battles. Say which, with the battle option.")
    return fixtures[0]
