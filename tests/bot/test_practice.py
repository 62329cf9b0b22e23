from random import Random

import pytest

from bot.campaigns.commands.practice import ROUNDS, Autoplay, Practice
from bot.campaigns.commands.progress import Announce, End
from bot.campaigns.commands.undo import Undo
from bot.campaigns.replies import Show
from engine import computer
from engine.audiences import PUBLIC
from engine.game import ANNOUNCEMENT, OVER
from engine.prompts import Prompt
from engine.rulesets import rule_sets
from engine.rulesets.brushwar.commands import Basket
from engine.rulesets.nb import RULES
from engine.selfplay import SelfPlay
from engine.waiting import debts_of
from tests.nb.positions import declare, declaring
from tests.support.scenes import to_announcement
from tests.support.service_harness import GM, text_of

pytestmark = pytest.mark.usefixtures("undrawn")


@pytest.mark.parametrize("key", rule_sets())
async def test_a_practice_campaign_is_played_to_its_end_by_one_person_with_guidance_at_each_step(cogs, key):
    panel = await cogs.ann.do("gm practice", ruleset=key)
    for _ in range(200):
        if "· Over" in panel:
            break
        assert "💡" in panel
        ways_on = [way for way in ("Post the results", "Let the dice decide", "Choose for me") if way in panel.labels]
        assert ways_on, panel
        panel = await panel.tap(ways_on[0])
        assert not panel.refused, panel
    assert "· Over" in cogs.status()
    assert not any(letter.text.startswith("Practice · ") for letter in cogs.ann.inbox()), "only news comes by DM"


@pytest.mark.parametrize("passive", [False, True], ids=["choosing by chance", "passing"])
@pytest.mark.parametrize("seed", ["a", "b", "c"])
@pytest.mark.parametrize("key", rule_sets())
async def test_a_practice_brings_its_learner_to_battle_and_runs_its_length_in_few_taps(
    service, seed_with, key, seed, passive
):
    seed_with(lambda _: seed)
    await service.do(1, Practice(key))
    fought = False
    for _ in range(25):
        campaign = await service.campaign()
        rules, game = campaign.rules, campaign.game
        if game.step == OVER:
            break
        battles = [battle for battle in rules.fixtures(game, PUBLIC) if 1 in battle.factions]
        fought |= any(battle.ready for battle in battles)
        defaults = [prompt.default.command for prompt in debts_of(rules, game, 1) if prompt.default]
        if passive and defaults and not battles:
            await service.do(1, defaults[0], 1)
        else:
            await service.do(1, Announce() if game.step == ANNOUNCEMENT else Autoplay())
    assert (fought, game.step, game.round) == (True, OVER, ROUNDS)


async def test_the_computer_lets_the_learner_report_their_own_battle(cogs):
    panel = await cogs.ann.do("gm practice", ruleset="nb")
    assert "Your move: declare" in panel
    while "Let the dice decide" not in panel.labels:
        if "Invade" in panel.labels:
            panel = await (await panel.tap("Invade", target="Tin Legion")).confirmed()
        elif "Join the battle" in panel.labels:
            panel = await panel.tap("Join the battle", cost=1)
        else:
            panel = await panel.tap("Choose for me")
    await cogs.ann.do("nb result", winner="Ann")
    await cogs.ann.do("nb tally", survivors=1)
    assert "Ann won" in cogs.status()


def test_the_computer_bids_against_a_learner_who_can_bid():
    game = declaring()
    game.give("Bob", bennies=3)
    game.give("Cat", bennies=2)
    game.do(lambda effects: computer.answer(RULES, effects, game.ids["Cat"], [game.ids["Bob"]], Random(1)))
    battle = declare(game, Bob=3).game.battle
    assert (battle.kind, battle.host) == ("Escapade", game.ids["Bob"])


def test_the_computers_stage_no_escapade_that_the_learner_could_not_join():
    game = declaring()
    for name in ("Bob", "Cat"):
        game.give(name, bennies=3)
    game.do(lambda effects: computer.answer(RULES, effects, game.ids["Cat"], [game.ids["Ann"]], Random(1)))
    assert declare(game, Bob=3).game.step == "Offence"


@pytest.mark.parametrize("key", rule_sets())
def test_every_step_has_a_tip(key):
    rules = rule_sets()[key]
    games = (effects.game for seed in range(10) for effects in SelfPlay(rules, seed).moves())
    assert {game.step for game in games if game.step not in rules.steps(game)} <= {"Set-up", "Announcement", "Over"}


async def test_help_knows_the_campaign_the_step_and_who_is_asking(war):
    await war.cat.do("nb pass")
    assert "Your faction is Bob. You need to declare" in await war.bob.do("help")
    assert "You owe nothing now" in await war.cat.dm("help")
    assert "Passing is safe" in await war.eve.do("help")
    assert "/campaign join" in await war.eve.do("help")
    assert ["/gm resolve" in await member.do("help") for member in (war.ann, war.bob)] == [True, False]
    assert "/gm practice" in await war.eve.dm("help")


async def test_a_learner_cannot_retire_their_own_faction(cogs):
    await cogs.ann.do("gm practice", ruleset="nb")
    assert "/gm delete" in await cogs.ann.refusal("gm people retire", faction="Ann")


async def test_a_practice_can_be_taken_back_to_its_first_step(cogs):
    panel = await cogs.ann.do("gm practice", ruleset="nb")
    await panel.tap("Choose for me")
    assert "back at Round 1 · Declaration" in await cogs.ann.do("gm undo", reason="Again", to="Round 1")


async def test_an_undo_tells_the_learner_what_was_discarded_and_not_the_computer(service):
    await service.do(1, Practice("brushwar"))
    await service.do(1, Autoplay())
    await service.do(1, Undo("Again", "Round 1"))
    await service.do(1, End())
    history = [line for event in (await service.export(1))["history"] for line in event["lines"]]
    assert [line for line in history if "were taken back" in line] == ["🔒 User 1: ↩️ Your answers were taken back"]


async def test_a_second_practice_says_how_to_clear_the_first_away(cogs):
    await cogs.ann.do("gm practice", ruleset="nb")
    assert "/gm delete" in await cogs.ann.refusal("gm practice", ruleset="numbers")


async def test_chance_buys_a_brush_war_learner_vehicles_that_they_can_have(service):
    await service.do(1, Practice("brushwar"))
    while (game := (await service.campaign()).game).step != OVER:
        receipt = text_of(await service.do(1, Announce() if game.step == ANNOUNCEMENT else Autoplay()))
        if game.step == "Purchases":
            assert "Your list buys 2x" in receipt
            assert "ignored" not in receipt.lower()


async def test_help_tells_a_coordinator_of_two_like_tasks_once(service, monkeypatch):
    await service.start("nb")
    twice = [Prompt("Settle", Announce, owed="settle the result")] * 2
    monkeypatch.setattr("bot.campaigns.screens.guide.debts_of", lambda *_: twice)
    assert "you need to settle the result." in text_of(await service.ask(GM, Show("help")))


async def test_the_answers_of_chance_and_the_computer_are_secret_until_the_end(service):
    async def history():
        return text_of(await service.ask(1, Show("history"))) + text_of(await service.ask(1, Show("history", page=1)))

    await service.do(1, Practice("brushwar"))
    assert "Your list" not in await history()
    await service.do(1, Autoplay())
    assert "🔒 User 1: Your list buys" in await history()
    assert "Tin Legion: Your list" not in await history()
    await service.do(1, End())
    assert "Tin Legion</h4><p>🔒 Your list buys" in await service.chronicle()


async def test_chance_sends_a_list_that_was_begun_and_reports_a_battle_without_the_briefing(service):
    await service.do(1, Practice("brushwar"))
    await service.do(1, Basket(unit="T-62", quantity=1))
    assert "Your list buys 1x T-62, for" in text_of(await service.do(1, Autoplay()))
    assert "Enter more" not in text_of(await service.do(1, Autoplay()))
    battle = (await service.campaign()).game.battle
    assert (battle.filed, battle.briefed) == (True, False)


@pytest.mark.parametrize("seed", "abcdef")
async def test_chance_gives_a_battlefields_learner_a_starting_army(service, seed_with, seed):
    seed_with(lambda _: seed)
    await service.do(1, Practice("battlefields"))
    await service.do(1, Autoplay())
    page = text_of(await service.ask(1, Show("ledger", faction="User 1", figure="budget")))
    assert "Minifig" in page


async def test_help_after_the_end_leads_to_the_chronicle_and_the_next_campaign(war):
    await war.ann.do("gm end")
    page = await war.ann.do("help")
    assert [name in page for name in ("/campaign chronicle", "/gm create", "/gm resolve")] == [True, True, False]
    await war.ann.do("gm create", ruleset="nb", name="The next")


async def test_help_tells_a_coordinator_to_start(cogs):
    await cogs.ann.do("gm create", ruleset="nb", name="War")
    assert "As coordinator, you need to change any settings" in await cogs.ann.do("help")


async def test_help_tells_only_a_coordinator_to_announce(war):
    await to_announcement(war)
    assert ["need to announce" in await member.do("help") for member in (war.ann, war.bob)] == [True, False]
