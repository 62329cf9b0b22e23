"""Being away for one round, and reporting for somebody who is."""

from random import Random

import pytest

from bot.campaigns.writing import standing_in
from tests.support.scenes import to_announcement, to_battle
from tests.support.service_harness import GM, text_of

pytestmark = pytest.mark.usefixtures("undrawn")


def awaited(cogs):
    return cogs.status().partition("Waiting for")[2]


@pytest.fixture
async def teams(cogs):
    """A club of two teams, whose players arrange their own games. Ann coordinates, and does not play."""
    await cogs.set_up("club", players=cogs.everyone[1:], teams="Order, Chaos", pairing="free")
    for player, team in zip(cogs.everyone[1:], ("Order", "Order", "Chaos", "Chaos"), strict=True):
        await player.tap("Choose a team", team=team)
    await cogs.ann.do("gm start")
    return cogs


async def test_an_absence_for_one_round_ends_by_itself(war):
    await (await war.dee.tap("My faction")).tap("Away for round 1")
    assert "away for round 2" in await war.cat.do("faction away", round="next")
    assert ("Dee" in awaited(war), "Cat" in awaited(war)) == (False, True)
    await to_announcement(war)
    await war.ann.do("gm announce")
    assert ("Dee" in awaited(war), "Cat" in awaited(war)) == (True, False)
    await (await war.cat.tap("My faction")).tap("I am back")
    assert "away" not in await war.cat.do("campaign status")


async def test_whoever_is_away_for_the_next_round_is_left_out_of_its_pairings(cogs):
    await cogs.set_up("club", pairing="random")
    await cogs.cat.do("faction away", round="this")
    await cogs.dee.do("faction away", round="this")
    await cogs.ann.do("gm start")
    assert "no battle" in await cogs.dee.refusal("battle date", when="in 2 days")
    await cogs.bob.do("club result", opponent="Ann", outcome="win")
    await cogs.ann.do("club agree")
    await cogs.ann.do("gm announce")
    await cogs.dee.do("battle date", when="in 2 days")


async def test_a_team_mate_reports_for_the_absent_and_it_is_labelled_everywhere(teams):
    ann, bob, cat, dee, _ = teams.everyone
    assert "Bob is not away" in await cat.refusal("battle report", faction="Bob")
    await bob.do("faction away", round="this")
    assert "Only a team-mate or the coordinator" in await dee.refusal("battle report", faction="Bob")
    reports = await (await cat.tap("Report for somebody")).tap("For Bob")
    receipt = await reports.tap("Report a win", opponent="Dee")
    assert "Reported for Bob, who is absent: Bob reports: Bob beat Dee" in receipt
    assert "Reported for Bob, who is absent, by a team-mate, Cat." in teams.posts()[-1]
    assert "(Reported for Bob, who is absent, by a team-mate.)" in await ann.history()
    assert any("A team-mate reported for you" in letter for letter in bob.inbox())
    assert not any((await teams.figures("points")).values())
    await dee.do("club agree")
    points = await teams.figures("points")
    assert points["Bob"] > points["Cat"] == 0


async def test_nobody_reports_for_their_own_opponent(teams):
    bob, cat = teams.bob, teams.cat
    await bob.do("faction away")
    before = await teams.revisions()
    form = await (await cat.do("battle report", faction="Bob")).tap("Report a loss")
    assert "whose opponent is your own" in await form.fill(opponent="Cat")
    assert await teams.revisions() == before
    await cat.do("club result", opponent="Bob", outcome="win")
    assert "whose opponent is your own" in await cat.refusal("battle report", faction="Bob")


async def test_a_coordinator_does_not_supply_both_words(teams):
    ann = teams.ann
    early = await (await ann.do("battle report", faction="Dee")).tap("Report a loss")
    await (await ann.do("battle report", faction="Bob")).tap("Report a win", opponent="Dee")
    assert "by the coordinator, Ann" in teams.posts()[-1]
    assert "You have reported for Bob" in await ann.refusal("battle report", faction="Dee")
    assert (await early.fill(opponent="Bob")).refused
    assert not any((await teams.figures("points")).values())


async def test_a_coordinator_who_fought_cannot_report_for_their_opponent(war):
    await to_battle(war)
    await war.ann.do("nb result", winner="Ann")
    assert "whose opponent is your own" in await war.ann.refusal("battle report", faction="Bob")


async def test_a_dispute_is_not_withdrawn_by_anybody_else(teams):
    await teams.dee.do("club result", opponent="Bob", outcome="win")
    await teams.bob.do("club dispute")
    await teams.bob.do("faction away")
    assert "nothing to report" in await teams.cat.refusal("battle report", faction="Bob")


async def test_a_commander_reports_an_absent_allys_result_and_losses_and_the_coordinator_only_the_result(cogs):
    ann, bob, cat, dee, _ = cogs.everyone
    await cogs.set_up("frontline", players=[bob, cat, dee], weather="off")
    await ann.do("gm start")
    for army, place in (("Bob Army", "Glass Plain"), ("Cat Army", "Salt Marsh")):
        await (await ann.do("gm correct")).tap("Move an army", army=army, place=place, reason="A test")
    await bob.do("frontline move", to="Salt Marsh")
    await ann.do("gm resolve")
    await cat.do("frontline result", winner="Blue")
    assert not any("osses" in label for label in (await ann.do("battle report", faction="Bob")).labels)
    reports = await dee.do("battle report", faction="Bob")
    assert any("osses" in label for label in reports.labels)
    assert "Reported for Bob" in await (await reports.tap("Agree")).confirmed()
    assert "Blue wins" in cogs.status()


@pytest.mark.parametrize("ruleset", ["nb", "battlefields", "numbers"])
async def test_a_coordinator_can_report_for_a_player_in_self_play_and_never_for_both(service, ruleset):
    await service.start(ruleset, factions=3)
    random, reported = Random(1), 0
    for _ in range(600):
        if reported >= 2 or not (move := await service.random_move(random)):
            break
        user, command, actor = move
        offered = standing_in.prompts(await service.campaign(), GM, actor) if actor else []
        if any(prompt.command is type(command) for prompt in offered):
            reply = await service.send(GM, command, actor)
            assert "incident" not in text_of(reply)
            reported += "Reported for" in text_of(reply)
            campaign = await service.campaign()
            for fixture in campaign.rules.fixtures(campaign.game, campaign.game.viewer(None)):
                assert len(set(fixture.factions) & set(campaign.desk.stand_ins.get(GM, ()))) <= 1
        else:
            await service.send(user, command, actor)
    assert reported
