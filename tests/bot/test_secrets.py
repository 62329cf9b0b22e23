"""The paired test of secrets, for every rule set, over self-played games."""

from random import Random

import msgspec
import pytest

from bot.campaigns.commands.progress import Adjust, ChangeSetting, End, Resolve
from bot.campaigns.commands.telling import Tell
from bot.campaigns.replies import Show
from bot.campaigns.writing.update import Update
from engine import referee, saves
from engine.dice import Dice
from engine.effects import Effects
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from engine.rulesets.nb.commands import Bid, Invade, Pass, SetOffensive
from engine.selfplay import random_command
from engine.waiting import can_close, debts, prompts_of
from tests.support.service_harness import GM
from tests.support.twins import observe, probe, twin_of, workbook_parts

WITHOUT_SECRETS = ("battlefields", "club", "league")
pytestmark = pytest.mark.usefixtures("undrawn")


def two_secret_answers(campaign, random):
    """Return a faction and two answers between which only a secret differs, if the step offers any."""
    rules, game = campaign.rules, campaign.game
    owner = random.choice(list(game.factions))
    prompts = [
        prompt for prompt in prompts_of(rules, game, owner) if not prompt.aside and prompt.command in rules.plays
    ]
    by_debts = {}
    for _ in range(12 if game.sealed and prompts else 0):
        command = random_command(random.choice(prompts), random)
        effects = Effects(saves.copy(rules, game), Dice("", 0, {}))
        try:
            referee.play(rules, effects, owner, command)
        except Refusal:
            continue
        if not can_close(rules, effects.game):
            # To have answered is public, so only answers that both settle a debt, or both leave it, are a pair.
            games = by_debts.setdefault(owner in debts(rules, effects.game), {})
            games[saves.save(effects.game)] = command
            if len(games) == 2:
                return owner, list(games.values())
    return None


@pytest.mark.parametrize("key", [key for key in rule_sets() if key not in WITHOUT_SECRETS])
@pytest.mark.parametrize("seed", range(6))
async def test_games_that_differ_in_a_sealed_answer_look_the_same_to_everyone_else(service, key, seed):
    random, pairs = Random(seed), 0
    await service.start(key, factions=4)
    if key == "territories":
        # Its one sealed step needs two winners at once, which six rounds may not bring.
        await service.do(GM, ChangeSetting("rounds", "20"))
    while pairs < 4 and (await service.campaign()).running:
        if pair := two_secret_answers(await service.campaign(), random):
            owner, answers = pair
            async with twin_of(service) as one, twin_of(service) as other:
                await one.do(owner, answers[0])
                await other.do(owner, answers[1])
                # A Confirm takes one more of Discord's ids, which name the buttons of later questions.
                one.next_interaction = other.next_interaction = max(one.next_interaction, other.next_interaction)
                for _ in range(3):
                    assert await observe(one, owner) == await observe(other, owner)
                    move = await probe(one, owner, random)
                    replies = [msgspec.to_builtins(await twin.ask(*move)) for twin in (one, other)]
                    if (await one.campaign()).desk.opening != (await service.campaign()).desk.opening:
                        break
                    assert replies[0] == replies[1]
            pairs += 1
            await service.play_on(random, 12)
        await service.play_on(random, 1)
    assert pairs


@pytest.mark.parametrize("lapsed", [Bid(2), Invade("Dune")])
async def test_what_an_invasion_made_lapse_stays_secret_until_the_campaign_ends(service, lapsed):
    await service.start("nb")
    await service.do(GM, SetOffensive("Amber", reason="Test"), 0)
    for bidder in ("Basalt", "Dune"):
        await service.do(GM, Adjust(bidder, "bennies", 2, "Test"))
    await service.do(1, Invade("Cobalt"))
    decoy = Invade("Cobalt") if isinstance(lapsed, Invade) else Pass()
    async with twin_of(service) as one, twin_of(service) as other:
        for twin, answer in ((one, lapsed), (other, decoy)):
            await twin.do(2, answer)
            await twin.do(GM, Resolve())
        assert await observe(one, 2) == await observe(other, 2)
        for twin in (one, other):
            await twin.play_on(Random(1), 25)
        assert await observe(one, 2) == await observe(other, 2)
        await one.do(GM, End())
        history = (await one.ask(3, Show("export"))).files["campaign.json"].decode()
        assert ("Basalt: You bid 2" if isinstance(lapsed, Bid) else "Basalt: You invade Dune") in history


@pytest.mark.parametrize("key", rule_sets())
async def test_nobody_else_can_tell_that_a_faction_was_written_to(service, key):
    await service.start(key, factions=4)
    async with twin_of(service) as one, twin_of(service) as other:
        await one.do(GM, Tell("Basalt", "No tanks.", b"A photo"))
        other.next_interaction = one.next_interaction
        assert await observe(one, 2) == await observe(other, 2)
        assert await one.views(2) != await other.views(2)


@pytest.mark.parametrize("key", ["brushwar", "frontline"])
async def test_a_private_figure_shows_in_no_adjustment_of_everyone_and_no_rivals_workbook(service, key):
    await service.start(key, factions=4)
    campaign = await service.campaign()
    figure = next(figure for figure in campaign.rules.figures(campaign.game) if figure.private)
    async with twin_of(service) as one, twin_of(service) as other:
        for twin, amount in ((one, 1), (other, 900)):
            await give_in_secret(twin, 2, figure, amount)
        assert await workbook_parts(one, 2) != await workbook_parts(other, 2)
        assert await observe(one, 2) == await observe(other, 2)
        replies = [await twin.ask(GM, Adjust("everyone", figure.name, -1_000_000, "Test")) for twin in (one, other)]
        assert replies[0] == replies[1]
        assert await observe(one, 2) == await observe(other, 2)


async def give_in_secret(service, faction, figure, amount):
    """Change a figure with no word to anybody, as a sealed purchase would."""
    campaign = await service.campaign()
    update, listing = Update(campaign, service.caller(GM), service.store, 0), campaign.listing
    update.effects.pay(campaign.game.holder_for(faction, figure), figure, amount, "A gift")
    update.end_move()
    await service.store.append(campaign.id, update.revisions, listing, listing, {})


async def test_the_paired_test_would_notice_a_leak(service, monkeypatch):
    await service.start("nb")
    monkeypatch.setattr("engine.audiences.Viewer.may_know", lambda viewer, audience: True)
    async with twin_of(service) as one, twin_of(service) as other:
        await one.do(2, Invade("Amber"))
        await other.do(2, Pass())
        assert await observe(one, 2) != await observe(other, 2)
