"""A battle that will not be fought: forfeiting or voiding it."""

from collections.abc import Iterator

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.preferences import FactionCommand
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing.update import Update
from engine import forfeits
from engine.audiences import PUBLIC
from engine.contract import Fixture
from engine.fields import Field, Pick
from engine.foresight import foresee
from engine.game import COORDINATOR, FactionId
from engine.names import clean_reason, find
from engine.prompts import Answers, reason_field
from engine.refusal import Ambiguous, Refusal

FORFEITING = "It counts as not turning up, and may give the other side the win. Nothing is refunded."


class Forfeit(FactionCommand, frozen=True):
    battle: str | None = None

    async def apply(self, update: Update) -> str:
        faction = self.subject(update)
        fixture, name = find_fixture(update, self.battle, faction), update.game.name(faction)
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
        fixture, reason = find_fixture(update, self.battle, COORDINATOR), clean_reason(self.reason)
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


def actor_of(update: Update) -> FactionId:
    """Return the caller's faction if it has a battle to fight, and otherwise the coordinator if they are one."""
    faction = update.desk.seats.get(update.caller.user)
    if faction is not None and any(
        faction in fixture.factions for fixture in update.rules.fixtures(update.game, PUBLIC)
    ):
        return faction
    if update.caller.user not in update.desk.coordinators:
        raise Refusal("You have no battle to fight just now.")
    return COORDINATOR


def find_fixture(update: Update, text: str | None, actor: FactionId) -> Fixture:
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
