"""Carrying on after damage, or after the host has restored a backup."""

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.lifecycle import Delete
from bot.campaigns.commands.undo import Undo, deeds, exposure, require_channel
from bot.campaigns.replies import Caller
from bot.campaigns.state import damage
from bot.campaigns.state.campaign import Campaign, Damaged
from bot.campaigns.state.records import Record, decode_record
from bot.campaigns.writing.operations import Rewrite
from bot.campaigns.writing.seeds import replace_seeds
from bot.campaigns.writing.timekeeping import give_time, restart_clock
from bot.campaigns.writing.update import Update
from bot.store.queries import Revision
from engine.game import COORDINATOR, OVER, Command
from engine.names import clean_reason
from engine.refusal import Refusal
from engine.reports import Moment
from engine.waiting import can_close, debtors
from engine.wording import count

OPENINGS_SKIPPED = 1000
"""More than a campaign opens between a backup and its restore. The buttons of those steps must not come alive."""


class Recover(CampaignCommand, frozen=True):
    """What /gm undo means in a damaged campaign. An admin may, since no coordinator can be appointed until then."""

    reason: str

    by = "admin"
    after_end = True

    async def apply(self, update: Update) -> str:
        campaign, desk, game, reason = update.campaign, update.desk, update.game, clean_reason(self.reason)
        if not campaign.lost:
            raise Refusal("The campaign is no longer damaged.")
        if campaign.lost == campaign.number:
            raise Refusal("Nothing of this campaign can be read. Its host may have a backup, or /gm delete clears it.")
        if game.step != OVER:
            await require_channel(update)
        revisions = await update.store.revisions(campaign.id)
        since = [revision for revision in revisions if revision.number > campaign.number - campaign.lost]
        lost = {revision.number: decode_record(revision.record) for revision in reversed(since)}
        extent = f"Damage has cost its last {count(campaign.lost, 'change')}:"
        warnings = exposure(update, game, lost)
        facts = ("recover", campaign.number, campaign.lost, len(warnings))
        update.confirm(
            f"Go back to {game.when}, the last sound revision?", extent, *deeds(game, lost), *warnings, facts=facts
        )

        update.effects.entries += await damage.missing_entries(update.store, campaign, f"Undo: {reason}")
        _catch_up(campaign, since, lost)
        desk.held = campaign.running and can_close(update.rules, game)
        update.operation = Rewrite()
        update.effects.opened = True
        update.effects.undone = sorted(lost)
        update.effects.summary = f"The campaign was damaged, and went back to {game.when}."
        restart_clock(campaign, update.now)

        lines = [f"Reason: {reason}", extent, *deeds(game, lost), "Check /todo, and give any lost answer again."]
        lines += ["Sealed answers have been seen."] * bool(warnings)
        lines += ["The step waits for /gm resolve."] * desk.held
        notice = update.proclaim(f"🩹 {desk.name} was damaged, and is back at {game.when}", *lines)
        # The seed may have been revealed since, and the numbers of those that followed it are taken.
        replace_seeds(campaign, update.effects, notice, skip=sum(bool(record.seeds) for record in lost.values()))
        update.tell_factions(game.factions, notice)
        if warnings:
            update.freeze()
        return f"The campaign is back at {game.when}, and its players are being told."


class Discard(Delete, frozen=True):
    """What /gm delete means in a damaged campaign."""

    @classmethod
    def why_not(cls, campaign: Campaign, caller: Caller) -> Refusal | None:
        stands_in = not campaign.desk.coordinators and caller.admin and caller.guild == campaign.desk.guild
        return None if stands_in else super().why_not(campaign, caller)


class Rewind(CampaignCommand, frozen=True):
    """The host has restored a backup, whose seed may have been revealed since."""

    by = "anyone"

    async def apply(self, update: Update) -> str:
        campaign, desk = update.campaign, update.desk
        _, newest = await anext(update.store.records_back_from(campaign.id, campaign.number))
        desk.opening = desk.undone_at = desk.opening + OPENINGS_SKIPPED
        desk.proxies, desk.given_time = {}, []
        if desk.pace:
            give_time(campaign, [COORDINATOR], update.now)
        notice = update.proclaim(
            f"💾 {desk.name} is restored from a backup",
            (f"It is back at {update.game.when}, as it stood on ", Moment(decode_record(newest).at), "."),
            "Anything done since is lost, and later posts no longer stand. Check /todo, and answer again.",
        )
        replace_seeds(campaign, update.effects, notice)
        update.effects.alerted += debtors(update.rules, update.game)
        return ""


def fit_for(campaign: Campaign, command: Command) -> Command:
    """Return what a command means in a campaign. A damaged one refuses all but two."""
    if not campaign.lost or isinstance(command, Recover | Discard):
        return command
    if isinstance(command, Undo):
        return Recover(command.reason)
    if isinstance(command, Delete):
        return Discard()
    raise Damaged


def _catch_up(campaign: Campaign, since: list[Revision], lost: dict[int, Record]) -> None:
    """Bring the desk, which is never undone, as far as the records allow: no number is used twice, no die rerolled."""
    desk = campaign.desk
    desk.opening = max(desk.opening + campaign.lost, *(record.opening for record in lost.values()))
    desk.serial += campaign.lost
    for revision in since:
        record = lost[revision.number]
        desk.serial = max([desk.serial, *(entry.holder for entry in revision.entries if not entry.of_side)])
        desk.rolled.update({roll.name: roll for roll in record.rolls})
        if campaign.game.closes_on_secrets:
            desk.frozen = list(dict.fromkeys([*desk.frozen, *record.frozen]))
