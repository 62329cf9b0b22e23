"""Posting a dice seed's hash before it is used, and revealing the seed afterwards, in a post's small print."""

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import new_seed
from bot.campaigns.state.records import Seed
from bot.campaigns.writing.effects import RevisionEffects
from engine.dice import hash_of, in_groups
from engine.game import OVER
from engine.reports import Report


def post_seed_hash(campaign: Campaign, effects: RevisionEffects, report: Report) -> None:
    """Post the live seed's hash."""
    desk = campaign.desk
    effects.seeds.append(Seed(desk.seed_number, hash_of(desk.seed)))
    if campaign.rules.rolls_dice:
        report.footer = f"Dice seed {desk.seed_number} has the hash {in_groups(hash_of(desk.seed))}."


def turn_seed(campaign: Campaign, effects: RevisionEffects, report: Report, skip: int = 0) -> None:
    """Reveal the live seed, and post another's hash, skipping some numbers."""
    desk = campaign.desk
    revealed = f"Dice seed {desk.seed_number} was {desk.seed}."
    effects.seeds.append(Seed(desk.seed_number, hash_of(desk.seed), desk.seed))
    desk.seed, desk.seed_number = new_seed(), desk.seed_number + 1 + skip
    post_seed_hash(campaign, effects, report)
    if campaign.rules.rolls_dice:
        report.footer = revealed if campaign.game.step == OVER else f"{revealed} {report.footer}"
