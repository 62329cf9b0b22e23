from random import Random

from bot.campaigns.commands.undo import Undo
from bot.campaigns.replies import Show
from tests.support.cog_harness import CogHarness
from tests.support.service_harness import GM


async def test_the_ledger_explains_a_figure_line_by_line(war):
    await war.ann.do("gm resolve")
    await war.ann.do("nb attack", target="Bob")
    await war.ann.do("gm adjust", faction="Ann", figure="treasury", amount=-12, reason="Pizza")
    ledger = await war.ann.do("campaign ledger", figure="treas")
    assert ledger.text.splitlines()[1:] == [
        "Treasury: now 67",
        "R1 · +80 · Starting treasury → 80",
        "R1 · −1 · Fee to attack → 79",
        "R1 · −12 · Correction: Pizza → 67",
    ]
    assert "Pizza" in await war.bob.do("campaign ledger", faction="Ann")
    assert "Pizza" not in await war.bob.do("campaign ledger")


async def test_the_history_pages_through_everything(war):
    for number in range(25):
        await war.ann.do("gm adjust", faction="Dee", figure="treasury", amount=1, reason=f"No. {number}!")
    whole = await war.bob.history()
    places = [whole.index(f"No. {number}!") for number in range(25)]
    assert places == sorted(places)
    assert whole.index("A new campaign") < places[0]
    assert "No. 0!" not in await war.bob.do("campaign history")
    assert "No. 24" not in await war.bob.do("campaign history", round=0)


async def test_a_player_can_review_their_own_sealed_answer(war):
    await war.bob.do("nb bid", bennies=2)
    assert "Your sealed answer: bid 2 Bennies" in await war.bob.do("todo")
    assert "You bid 2" in str(await (await war.bob.do("campaign export")).json())
    assert "bid 2" not in str(await (await war.ann.do("campaign export")).json())


async def test_views_are_private_unless_posted(war):
    for command in ("campaign status", "campaign standings", "campaign rules", "campaign map", "help", "todo"):
        assert (await war.bob.do(command)).message.ephemeral
    assert not (await war.bob.do("campaign standings", post=True)).message.ephemeral
    rules = await war.eve.do("campaign rules")
    assert "ninja_bait" in rules
    assert "max_budget: 20" in rules


async def test_a_roll_is_public(cogs):
    roll = await cogs.eve.do("roll", dice="3d2*0+7")
    assert not roll.message.ephemeral
    assert roll.text.startswith("🎲 7\n")
    assert (await cogs.eve.do("roll", dice="d2*0+7 morale, **again**")).text.startswith("🎲 7 · morale, **again**\n")


async def test_autocomplete_follows_the_earlier_options_and_the_callers_rights(war):
    assert await war.ann.complete("gm set", "setting", "defence") == ["defence_bonus"]
    assert await war.ann.complete("gm set", "value", setting="defence_bonus") == ["all", "attackers", "fees"]
    assert await war.ann.complete("gm adjust", "figure", "b") == ["bennies"]
    assert await war.bob.complete("gm set", "setting") == []
    assert await war.eve.complete("campaign join", "faction", "d") == ["Dee"]


async def test_adjust_offers_only_the_figures_that_it_can_change_and_the_ledger_offers_all(cogs):
    await cogs.ann.do("gm practice", ruleset="brushwar")
    assert await cogs.ann.complete("gm adjust", "figure") == ["points", "skill points"]
    assert await cogs.ann.complete("campaign ledger", "figure", "obj") == ["objective value"]
    await cogs.ann.do("gm adjust", faction="Ann", figure="skill points", amount=2, reason="A gift")
    assert "+2 · Correction: A gift" in await cogs.ann.do("campaign ledger", figure="skill points")


async def test_a_dm_finds_the_campaign_and_asks_only_if_several_fit(war):
    other = CogHarness(war.env, "Other club")
    bob = other.add("x")
    bob.actor = other.guild.add_member(war.bob.actor.user)
    await other.set_up(name="Second War", players=[other.ann, bob])
    assert "Brik War" in await war.bob.dm("nb pass")
    await other.ann.do("gm start")
    question = await war.bob.dm("nb invade", target="Ann")
    assert question.labels == ["Brik War", "Second War"]
    assert "You invade Ann" in await question.tap("Second War")
    assert "Your sealed answer: pass" in await war.bob.do("todo")


async def test_a_finished_campaign_makes_way_for_a_new_one_and_can_still_be_read_by_dm(war):
    await war.ann.do("gm end")
    await war.eve.do("gm create", ruleset="nb", name="The Sequel")
    assert "The Sequel" in await war.bob.do("campaign status")
    assert "Brik War · Over" in await war.bob.dm("campaign status")


async def test_an_autocompletes_label_or_a_mention_does_for_a_name(war):
    offered = (await war.bob.actor.autocomplete(war.channel, "nb invade", "target", "c"))[0]
    assert offered["name"] == 'Cat · 1 territory · 80 U"'
    for target in (offered["name"], f"<@{war.cat.id}>"):
        assert "You invade Cat" in await war.bob.do("nb invade", target=target)


async def test_one_rounds_history_is_what_the_whole_history_says_of_it_through_undos(service):
    async def told(**show):
        sections, page = [], 0
        while True:
            reply = await service.ask(1, Show("history", page, **show))
            sections = [*reply.reports[0].sections, *sections]
            page += 1
            if not any(button.label == "◀ Older" for button in reply.buttons):
                return [(section.heading, line) for section in sections for line in section.lines]

    random = Random(1)
    await service.start("nb")
    for until, back_to in ((4, "Round 2"), (3, "Round 1"), (3, None)):
        while (await service.campaign()).game.round < until:
            await service.play_on(random, 1)
        await service.do(GM, Undo("A mistake", back_to))
        whole = await told()
        assert any("taken back" in heading for heading, _ in whole)
        for round in range(6):
            name = f"Round {round}" if round else "Set-up"
            assert await told(round=round) == [event for event in whole if event[0].startswith(name)]


async def test_a_page_of_history_has_at_most_twenty_lines_unless_it_is_one_long_event(service):
    await service.start("nb")
    await service.play_on(Random(3), 120)
    events = [event["lines"] for event in (await service.export(1))["history"]]
    lengths = []
    while sections := (await service.ask(1, Show("history", len(lengths)))).reports[0].sections:
        lengths.append(sum(len(section.lines) for section in sections))
    assert sum(lengths) == sum(map(len, events))
    assert sorted(n for n in lengths if n > 20) == sorted(len(lines) for lines in events if len(lines) > 20)
    assert len(lengths) < len(events) / 3


async def test_every_view_that_takes_the_panels_place_leads_back_to_it(war):
    async def more():
        return await (await war.bob.do("todo")).tap("More…")

    for label in ("Standings", "Board", "Ledger", "History", "Rules", "Chart", "Chronicle", "My notices"):
        view = await (await more()).tap(label)
        assert "More…" in (await view.tap("My choices")).labels


async def test_a_view_posted_in_the_channel_has_no_buttons(war):
    assert not (await war.bob.do("campaign standings", post=True)).labels
