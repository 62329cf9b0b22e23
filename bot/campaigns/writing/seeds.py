"""Posting a dice seed's hash before it is used, and revealing the seed afterwards, in a post's small print."""

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import new_seed
from bot.campaigns.state.records import Seed
from bot.campaigns.writing.effects import RevisionEffects
from engine.audiences import EVERYONE
from engine.dice import hash_of, in_groups
from engine.game import OVER, SETUP
from engine.reports import Report

MOST_POSTED = 10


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


def replace_seeds(campaign: Campaign, effects: RevisionEffects, report: Report, skip: int = 0) -> None:
    """Stop using the seeds that somebody may know. A secret one is still not revealed until the end."""
    turn_seed(campaign, effects, report, skip)
    if campaign.desk.secret_seeds:
        effects.new_secret_seed()


def tend_secret_seeds(campaign: Campaign, effects: RevisionEffects) -> None:
    """As a revision ends, post the hash of a new secret seed or, if the campaign is over, reveal them all."""
    desk, game = campaign.desk, campaign.game
    if game.step == OVER:
        effects.seeds += [Seed(number, hash_of(seed), seed) for number, seed in desk.secret_seeds.items()]
        desk.secret_seeds = {}
    elif effects.opened and not desk.secret_seeds and game.step != SETUP and game.hides_dice:
        effects.new_secret_seed()
    posts = (report for report in effects.reports if report.audience == EVERYONE)
    if (secret := [seed for seed in effects.seeds if seed.number < 0]) and (post := next(posts, None)):
        # Small print has little room. The export has every one.
        for seed in secret[-MOST_POSTED:]:
            news = f"was {seed.seed}" if seed.seed else f"has the hash {in_groups(seed.hash)}"
            post.footer = f"{post.footer} {seed.title} {news}.".lstrip()
