"""Posting a dice seed's hash in small print before it is used, and revealing the seed to exports afterwards."""

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import new_seed
from bot.campaigns.state.records import Seed
from bot.campaigns.writing.effects import RevisionEffects
from engine.audiences import EVERYONE
from engine.dice import hash_of, proof
from engine.game import OVER, SETUP
from engine.reports import Report

CHECK = "To check the dice, run warroom verify on /campaign export."


def post_seed_hash(campaign: Campaign, effects: RevisionEffects, report: Report) -> None:
    """Post the live seed's hash."""
    desk = campaign.desk
    effects.seeds.append(Seed(desk.seed_number, hash_of(desk.seed)))
    if campaign.rules.rolls_dice:
        report.footer = f"Proof of fair dice #{desk.seed_number}: {proof(hash_of(desk.seed))}"


def turn_seed(campaign: Campaign, effects: RevisionEffects, report: Report, skip: int = 0) -> None:
    """Reveal the live seed, and post another's hash, skipping some numbers."""
    desk = campaign.desk
    effects.seeds.append(Seed(desk.seed_number, hash_of(desk.seed), desk.seed))
    desk.seed, desk.seed_number = new_seed(), desk.seed_number + 1 + skip
    post_seed_hash(campaign, effects, report)
    if campaign.rules.rolls_dice and campaign.game.step == OVER:
        report.footer = CHECK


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
    if (new := [seed for seed in effects.seeds if seed.number < 0 and not seed.seed]) and (post := next(posts, None)):
        proofs = (f"Secret dice #{-seed.number}: {proof(seed.hash)}" for seed in new)
        post.footer = "\n".join(filter(None, [post.footer, *proofs]))
