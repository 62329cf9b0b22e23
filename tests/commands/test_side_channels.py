"""A side's own channel."""

import pytest
from msgspec.structs import replace

from bot.campaigns.commands.channels import SetSideChannel
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.replies import Show
from tests.support.cog_harness import Form
from tests.support.service_harness import GM, STRANGER, text_of

pytestmark = pytest.mark.usefixtures("undrawn")


def mention(channel):
    return f"<#{channel.id}>"


@pytest.fixture
async def den(war):
    """The channel of Bob's faction."""
    channel = war.guild.create_text_channel("den")
    await war.ann.do("gm people channel", side="Bob", place=mention(channel))
    return channel


async def is_reached(member, channel):
    return "Brik War" in await member.ask("campaign status", channel=channel)


async def test_commands_reach_the_campaign_and_nothing_is_posted_there(war, den):
    await war.restart()
    receipt = await war.bob.do("nb bid", channel=den, bennies=2)
    assert receipt.message.ephemeral
    spectators = await war.eve.do("todo", channel=den)
    assert not (await spectators.tap("More…")).refused
    assert "bid 2" not in await war.cat.do("todo", channel=den)
    await war.ann.do("gm resolve")
    assert war.messages(den) == []


async def test_a_frontline_side_gets_one_by_buttons_and_a_link(cogs):
    await cogs.set_up("frontline")
    await cogs.ann.do("gm start")
    den = cogs.guild.create_text_channel("red")
    form = await (await cogs.ann.tap("Dates and channels")).tap("A side's channel")
    assert isinstance(form, Form)
    assert [option["value"] for option in form.fields["side"]["options"]] == ["Red", "Blue"]
    await form.fill(side="Red", place=f"https://discord.com/channels/{cogs.guild.id}/{den.id}")
    assert await is_reached(cogs.cat, den)
    await cogs.ann.do("gm people channel", side="Red", place="none")
    assert not await is_reached(cogs.cat, den)


async def test_a_channel_that_cannot_be_a_sides_is_refused_with_the_cause(war, den):
    other = war.guild.create_text_channel("other")
    await war.eve.do("gm create", channel=other, ruleset="nb", name="Second War")
    await war.eve.do("campaign join", channel=other, faction="Eve")
    for channel, why in (
        ("the den", "type # and pick it"),
        (f"<#{2**63}>", "type # and pick it"),
        (f"https://discord.com/channels/1/{den.id}", "another server"),
        (mention(war.channel), "the campaign's own channel"),
        (mention(other), "has a campaign of its own"),
        (mention(den), "is Bob's"),
    ):
        assert why in await war.ann.refusal("gm people channel", side="Cat", place=channel)
    assert "coordinator" in await war.bob.refusal("gm people channel", side="Bob", place="none")

    async def claim():
        return await war.eve.actor.slash(other, "gm people channel", side="Eve", place=mention(den))

    await claim()
    assert await is_reached(war.eve, den)
    await war.ann.do("gm end")
    await claim()
    assert "Second War" in await war.eve.do("todo", channel=den)


async def test_a_campaign_that_is_made_in_it_takes_the_commands_until_it_is_deleted(war, den):
    await war.eve.do("gm create", channel=den, ruleset="nb", name="Second War")
    assert not await is_reached(war.bob, den)
    await war.eve.do("gm delete", channel=den)
    assert await is_reached(war.bob, den)


async def test_it_follows_a_move_and_ends_if_the_campaign_moves_into_it(war, den):
    await war.ann.do("gm move", channel=war.guild.create_text_channel("new"))
    assert await is_reached(war.bob, den)
    question = await war.ann.ask("gm move", channel=den)
    assert "no longer be a side's own" in question
    await question.tap("Confirm")
    await war.ann.do("gm move")
    assert not await is_reached(war.bob, den)


async def test_it_goes_with_a_deletion_and_does_not_come_with_a_restore(war, den):
    export = await (await war.ann.do("gm export")).file()
    await war.ann.do("gm delete")
    assert not await is_reached(war.bob, den)
    assert "name them with /gm people channel" in await war.ann.do("gm restore", file=("campaign.json", export))
    assert not await is_reached(war.bob, den)


async def test_a_thread_under_another_campaign_leads_only_our_own_people_here_and_only_in_this_server(service):
    async def found(user, **where):
        return text_of(await service.campaigns.send(replace(service.caller(user), **where), Show("status")))

    await service.start("nb")
    await service.campaigns.send(replace(service.caller(STRANGER), channel=2), Create("nb", "Next Door"))
    await service.do(GM, SetSideChannel("Amber", "<#30>"))
    assert "Test" in await found(1, channel=30, parent=2)
    assert "Next Door" in await found(STRANGER, channel=30, parent=2)
    assert "Test" in await found(1, channel=31, parent=30)
    assert "no campaign in this channel" in await found(1, channel=30, guild=2)
