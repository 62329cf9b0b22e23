"""A tap on the status message is answered with the new status, and its receipt follows in private."""

import asyncio

import discord
import pytest

from bot.campaigns.replies import Caller
from bot.courier import redraws
from bot.ui import interactions
from engine.rulesets.nb.commands import Pass
from tests.support.cog_harness import Seen


def counted(cogs, since):
    """Return the requests that Discord's limit of 50 a second covers."""
    return [r for r in cogs.env.http_requests[since:] if not r.path.startswith(("/interactions", "/webhooks"))]


def private(cogs, member):
    messages = cogs.channel.history(viewer=member.actor)
    return [Seen(member.actor, message).text for message in messages if message.flags.ephemeral]


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0)


async def test_an_answer_by_button_or_form_updates_the_status_with_no_request_of_the_bots_own(war):
    since = len(war.env.http_requests)
    passed = await war.cat.status().tap("Pass")
    bid = await war.bob.status().tap("Bid", bennies=2)
    assert "Ann and Dee to declare" in war.status()
    assert counted(war, since) == []
    assert passed.message.ephemeral
    assert bid.message.ephemeral
    assert "You bid 2" in bid
    assert "You bid" not in war.status()


async def test_a_refusal_or_a_changed_secret_leaves_the_status_alone(war):
    await war.bob.status().tap("Bid", bennies=2)
    since = len(war.env.http_requests)
    assert (await war.bob.status().tap("Bid", bennies=99)).refused
    assert "You bid 1" in await war.bob.status().tap("Bid", bennies=1)
    assert [r.path for r in war.env.http_requests[since:] if not r.path.endswith("/callback")] == []


async def test_the_receipt_comes_and_the_status_is_edited_if_discord_refuses_the_redraw(war):
    form = await war.bob.status().tap("Bid")
    war.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    receipt = await form.fill(bennies=2)
    assert "You bid 2" in receipt
    assert receipt.message.ephemeral
    assert "Ann, Cat and Dee to declare" in war.status()


@pytest.mark.parametrize("faults", [1, 2])
async def test_a_redraw_that_arrives_though_the_connection_drops_never_puts_the_receipt_in_public(
    war, monkeypatch, faults
):
    edit, tries = discord.InteractionResponse.edit_message, []

    async def dropping(response, **parts):
        tries.append(parts)
        try:
            await edit(response, **parts)
        finally:
            if len(tries) <= faults:
                response._response_type = None
                raise ConnectionResetError

    monkeypatch.setattr(discord.InteractionResponse, "edit_message", dropping)
    await war.bob.status().tap("Bid", bennies=2)
    assert len(tries) == 2
    assert "You bid 2" in private(war, war.bob)[-1]
    assert "Ann, Cat and Dee to declare" in war.status()
    assert "You bid" not in war.status()


async def test_a_slow_redraw_that_lands_on_a_newer_status_is_put_right(war, monkeypatch):
    async def late(interaction, status):
        await war.env.bot.campaigns.send(Caller(war.dee.id), Pass())
        await until(lambda: "Ann and Bob to declare" in war.status())
        return await interactions.redraw(interaction, status)

    monkeypatch.setattr(redraws.Redraws, "wait", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr(redraws, "redraw", late)
    await war.cat.status().tap("Pass")
    assert "Ann and Bob to declare" in war.status()


async def test_a_slow_edit_that_lands_on_a_newer_redraw_is_put_right(war, monkeypatch):
    bot, edit, edits = war.env.bot, discord.PartialMessage.edit, []
    follow = bot.campaigns.follow

    async def just_after_dee(*tap):
        await bot.campaigns.send(Caller(war.dee.id), Pass())
        await until(lambda: edits)
        return await follow(*tap)

    async def late(message, **parts):
        edits.append(parts)
        await until(lambda: len(edits) > 1 or bot.courier.redraws.unnoted)
        return await edit(message, **parts)

    monkeypatch.setattr(redraws.Redraws, "wait", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr(bot.campaigns, "follow", just_after_dee)
    monkeypatch.setattr(discord.PartialMessage, "edit", late)
    await war.cat.status().tap("Pass")
    assert "Ann and Bob to declare" in war.status()
