from dataclasses import replace

from engine.rulesets import rule_sets
from tests.support.scenes import DAY, to_muster


async def test_an_emergency_look_is_announced_and_freezes_the_coordinators_own_answer_for_the_step(war):
    await war.bob.do("nb bid", bennies=2)
    question = await war.ann.ask("gm look", faction="Bob", reason="He lost his phone")
    assert "bid 2" not in question
    assert "bid 2 Bennies" in await question.tap("Confirm")
    assert war.posts()[-1].splitlines()[1:] == ["Ann has looked at Bob's secrets.", "Reason: He lost his phone"]
    assert "frozen" in await war.ann.refusal("nb invade", target="Bob")
    assert "Cat and Dee to declare" in war.status()
    await war.cat.do("nb pass")
    await war.dee.do("nb pass")
    await war.ann.do("nb attack", target="Bob")


async def test_an_undo_neither_thaws_a_frozen_answer_nor_takes_back_the_notice_of_a_look(war):
    await war.ann.do("gm look", faction="Bob", reason="Test")
    assert "has looked at Bob's secrets" in war.bob.inbox()[-1]
    await war.ann.do("gm resolve")
    for _ in range(3):
        await war.ann.do("gm undo", reason="Test")
        assert "frozen" in await war.ann.refusal("nb invade", target="Bob")
    assert "Bob, Cat and Dee to declare" in war.status()
    assert "Ann" not in war.status().split("Waiting for")[1]
    assert not any("Taken back by" in post for post in war.posts() if "An emergency look" in post)


async def test_seating_into_an_occupied_faction_is_announced_even_before_the_start(cogs):
    await cogs.set_up(players=[cogs.bob])
    await cogs.ann.do("gm people seat", user=cogs.ann, faction="Bob")
    assert "can see its secrets" in cogs.posts()[-1]
    assert "can see its secrets" in cogs.bob.inbox()[-1]


async def test_the_coordinator_answers_for_a_player_for_one_step_and_both_are_told(war):
    panel = await (await war.ann.do("gm answer", faction="Bob", reason="By phone")).tap("Bob's choices")
    assert "may answer for Bob" in war.posts()[-1]
    panel = await panel.tap("Bid", bennies=3)
    assert "You bid 3 Bennies" in war.bob.inbox()[-1]
    assert "Bob answered. (Entered by the coordinator.)" in await war.cat.history()
    await war.ann.do("gm resolve")
    assert "another faction" in await panel.tap("Trade")


async def test_seating_by_order_is_announced_and_freezes_too(war):
    await war.ann.do("gm people seat", user=war.eve, faction="Bob")
    assert "can see its secrets" in war.posts()[-1]
    assert "frozen" in await war.ann.refusal("nb invade", target="Bob")


async def test_a_campaign_begun_on_paper_is_entered_and_carried_on(cogs):
    await cogs.set_up(end_rounds=6)
    await cogs.ann.do("gm start", round=6)
    assert "Paused" in cogs.status()
    await cogs.ann.do("gm adjust", faction="Cat", figure="territories", amount=3, reason="From paper")
    await (await cogs.ann.do("gm correct")).tap("Move the offence", faction="Ann", reason="From paper")
    await cogs.ann.do("gm resume")
    await to_muster(cogs)
    await cogs.ann.do("battle void", reason="Test")
    await cogs.ann.do("gm announce")
    assert "Round 6: the results" in cogs.posts()[-1]
    assert "Cat wins the campaign" in cogs.posts()[-1]


async def test_a_setting_changed_in_mid_campaign_is_announced(war):
    await war.ann.do("gm set", setting="max budget", value="30")
    assert "From round 2, max_budget is 30" in war.posts()[-1]
    assert "max_budget: 20 (30 from next round)" in await war.bob.do("campaign rules")


async def test_a_rule_set_that_crashes_pauses_that_campaign_alone_and_logs_no_secret(war, monkeypatch, caplog):
    def crash(game, effects):
        raise KeyError(str(game.declarations))

    other = war.guild.create_text_channel("other")
    await war.eve.do("gm create", channel=other, ruleset="nb", name="Other")
    await war.ann.do("gm pace", schedule="24h")
    await war.bob.do("nb bid", bennies=2)
    with monkeypatch.context() as broken:
        broken.setitem(rule_sets(), "nb", replace(rule_sets()["nb"], close=crash))
        await war.env.advance_time(30 * DAY)
        assert "Paused" not in await war.eve.do("campaign status", channel=other)
    war.expected_incidents = 1
    incident = caplog.text.split("Incident ")[1][:8]
    assert f"incident {incident}" in war.posts()[-1]
    assert incident in war.ann.inbox()[-1]
    assert "bid=2" not in caplog.text
    assert "Ann, Cat and Dee to declare" in war.status()
    await war.ann.do("gm resume")
    await war.ann.do("gm resolve")
    assert "Bob · 2 Bennies" in war.posts()[-1]


async def test_a_coordinator_who_answers_for_a_player_can_get_back_to_their_choices(war):
    await war.ann.do("gm answer", faction="Bob", reason="No signal")
    assert "Bid" in (await (await war.ann.choices()).tap("Bob's choices")).labels
