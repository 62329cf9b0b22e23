"""Sealing a dice seed before it is used, and revealing it afterwards, in a post's small print."""

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import new_seed
from bot.campaigns.state.records import Seed
from bot.campaigns.writing.effects import RevisionEffects
from engine.dice import in_groups, seal
from engine.game import OVER
from engine.reports import Report


def seal_seed(campaign: Campaign, effects: RevisionEffects, report: Report) -> None:
    """Post the live seed's hash."""
    desk = campaign.desk
    effects.seeds.append(Seed(desk.seed_number, seal(desk.seed)))
    if campaign.rules.rolls_dice:
        report.footer = f"Dice seed {desk.seed_number} is sealed as {in_groups(seal(desk.seed))}."


def turn_seed(campaign: Campaign, effects: RevisionEffects, report: Report, skip: int = 0) -> None:
    """Reveal the live seed, and seal another, skipping some numbers."""
    desk = campaign.desk
    revealed = f"Dice seed {desk.seed_number} was {desk.seed}."
    effects.seeds.append(Seed(desk.seed_number, seal(desk.seed), desk.seed))
    desk.seed, desk.seed_number = new_seed(), desk.seed_number + 1 + skip
    seal_seed(campaign, effects, report)
    if campaign.rules.rolls_dice:
        report.footer = revealed if campaign.game.step == OVER else f"{revealed} {report.footer}"
